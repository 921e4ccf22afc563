package dev.roundhouse.trino.plugin.client;

import java.io.IOException;

/** The statement was not run: Trino runs none, not even DDL, until it has an active worker. */
public final class NoWorkerException extends IOException {
    NoWorkerException() {
        super("There is no active worker");
    }
}
