package dev.roundhouse.trino.standin;

import io.trino.server.Server;

public final class Trino483 {
    private Trino483() {}

    public static void main(String[] arguments) {
        new Server().start("483");
    }
}
