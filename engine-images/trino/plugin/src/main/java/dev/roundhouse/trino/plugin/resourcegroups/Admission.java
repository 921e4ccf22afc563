package dev.roundhouse.trino.plugin.resourcegroups;

import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import java.util.concurrent.atomic.AtomicLong;

/** The door that every query of a user passes. It is shut until the first settings are in force. */
public final class Admission {
    private final AtomicLong admitted = new AtomicLong();
    private volatile boolean open;

    public void open() {
        open = true;
    }

    public boolean isOpen() {
        return open;
    }

    /** How many queries have passed. */
    public long admitted() {
        return admitted.get();
    }

    void admit() {
        if (!open) {
            throw new TrinoException(
                    StandardErrorCode.SERVER_STARTING_UP, "Trino is starting: its settings are not yet in force");
        }
        admitted.incrementAndGet();
    }
}
