package dev.roundhouse.router.table;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What has been observed of a backend. Unlike the rest of a table it changes, and it carries over to the next. */
public final class Coordinator {
    private final String name;
    private final Origin origin;
    private final CompletableFuture<@Nullable Void> firstCheck = new CompletableFuture<>();
    private final Load load = new Load(System::nanoTime);
    private volatile @Nullable String address;
    private volatile boolean healthy;

    Coordinator(String name, Origin origin) {
        this.name = name;
        this.origin = origin;
    }

    public String name() {
        return name;
    }

    public Origin origin() {
        return origin;
    }

    /** The IP address as a URL would have it, absent until the host name has resolved. */
    public @Nullable String address() {
        return address;
    }

    public boolean healthy() {
        return healthy;
    }

    Load load() {
        return load;
    }

    public void resolvedTo(String address) {
        this.address = address;
    }

    public void checked(boolean healthy) {
        this.healthy = healthy;
        firstCheck.complete(null);
    }

    CompletableFuture<@Nullable Void> firstCheck() {
        return firstCheck;
    }
}
