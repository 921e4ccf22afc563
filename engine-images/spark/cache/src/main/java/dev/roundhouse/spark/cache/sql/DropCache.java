package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.classic.SparkSession;

record DropCache(List<String> name, boolean ifExists) implements Statement {
    @Override
    public String subject() {
        return WholeName.quoted(name);
    }

    @Override
    public Bound bind(SparkSession session) {
        CacheStore store = CacheStore.required(session);
        Name whole = WholeName.of(session, name).cache();
        Optional<Definition> found = store.find(whole).map(Cache::definition);
        if (found.isEmpty() && !ifExists) {
            throw Found.absent(whole);
        }
        return Bound.withoutRows(
                Access.changes(whole, found.map(Definition::query).stream().toList()),
                () -> found.ifPresent(definition -> drop(store, definition)));
    }

    private void drop(CacheStore store, Definition definition) {
        try {
            store.drop(definition);
        } catch (CacheException e) {
            if (!ifExists || e.kind() != NOT_FOUND) {
                throw e;
            }
        }
    }
}
