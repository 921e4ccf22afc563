package dev.roundhouse.e2e;

import org.junit.jupiter.api.Tag;

@Tag("smoke")
class Trino476E2e extends Lifecycle {
    Trino476E2e() {
        super("476");
    }
}
