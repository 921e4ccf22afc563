package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;

import dev.roundhouse.spark.cache.layout.Layouts;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.refresh.Refreshed;
import dev.roundhouse.spark.cache.refresh.Refresher;
import dev.roundhouse.spark.cache.refresh.Scope;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** @param sql absent for a cache of the table or view that has the name */
record CreateCache(
        List<String> name,
        boolean lazy,
        boolean ifNotExists,
        Traits traits,
        Layout layout,
        @Nullable String sql) implements Statement {
    @Override
    public String subject() {
        return WholeName.quoted(name);
    }

    @Override
    public StructType columns() {
        return Outcome.COLUMNS;
    }

    @Override
    public Bound bind(SparkSession session) {
        CacheStore store = CacheStore.required(session);
        Name whole = WholeName.of(session, name).cache();
        Query query = sql == null ? WholeName.selectAll(session, subject()) : Analysis.capture(session, sql);
        return new Bound(
                lazy ? Access.defines(whole, query) : Access.builds(whole, query),
                () -> run(session, store, traits.define(UUID.randomUUID().toString(), whole, query, layout)));
    }

    private List<Row> run(SparkSession session, CacheStore store, Definition definition) {
        if (ifNotExists && store.find(definition.name()).isPresent()) {
            return Outcome.of(definition.name(), "exists");
        }
        Layouts.check(Analysis.of(session, definition.query()).shape(), definition);
        try {
            store.create(definition);
        } catch (CacheException e) {
            if (ifNotExists && e.kind() == ALREADY_EXISTS) {
                return Outcome.of(definition.name(), "exists");
            }
            throw e;
        }
        return lazy
                ? Outcome.of(definition.name(), "defined")
                : Outcome.of(definition.name(), "built", buildOrDrop(session, store, definition));
    }

    private static Refreshed buildOrDrop(SparkSession session, CacheStore store, Definition definition) {
        try {
            return Refresher.refresh(session, store, definition, Scope.CHANGED);
        } catch (Throwable failure) {
            // A cancel interrupts the thread, which would fail the store's calls too.
            boolean interrupted = Thread.interrupted();
            try {
                store.drop(definition);
            } catch (RuntimeException e) {
                failure.addSuppressed(e);
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
            throw failure;
        }
    }
}
