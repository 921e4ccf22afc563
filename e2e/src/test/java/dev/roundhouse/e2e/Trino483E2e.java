package dev.roundhouse.e2e;

class Trino483E2e extends Lifecycle {
    Trino483E2e() {
        super("483");
    }
}
