package dev.roundhouse.spark.cache.refresh;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Meters;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.spark.sql.classic.SparkSession;

/** Brings a cache up to date with its sources. */
public final class Refresher {
    private static final int ATTEMPTS = 3;
    private static final LoadingCache<String, Lock> LOCKS =
            CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock(true)));

    private Refresher() {}

    /** Waits for any other refresh of the cache in this JVM. Its jobs run in the caller's job group. */
    public static Refreshed refresh(SparkSession session, CacheStore store, Definition definition, Scope scope) {
        Build.Outcome outcome = alone(session, store, definition, scope);
        Background.followUp(session, store, outcome.cache());
        return outcome.refreshed();
    }

    static Build.Outcome alone(SparkSession session, CacheStore store, Definition definition, Scope scope) {
        Lock lock = LOCKS.getUnchecked(definition.id());
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CacheException(
                    CacheException.Kind.CONFLICT, "Stopped while waiting for another refresh of " + definition.name());
        }
        try {
            Build.Outcome outcome = retried(session, store, definition, scope);
            Meters.of(definition).refreshEnded(true);
            Background.forgetFailure(definition);
            return outcome;
        } catch (Exception e) {
            if (!Queries.wasCancelled(e)) {
                Meters.of(definition).refreshEnded(false);
            }
            throw e;
        } finally {
            lock.unlock();
        }
    }

    private static Build.Outcome retried(SparkSession session, CacheStore store, Definition definition, Scope scope) {
        for (int attempt = 1; ; attempt++) {
            try {
                return Build.run(session, store, definition, scope);
            } catch (CacheException e) {
                if (e.kind() != CacheException.Kind.CONFLICT || attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
