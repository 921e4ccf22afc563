package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;

/** Goes by the table's name alone, so that the keys of a dropped table can be dropped. */
record DropKey(List<String> table, String name, boolean ifExists, boolean cascade) implements Statement {
    @Override
    public String subject() {
        return WholeName.quoted(table);
    }

    @Override
    public Bound bind(SparkSession session) {
        CacheStore store = CacheStore.required(session);
        Table owner = WholeName.of(session, table).table();
        List<Key> referring = cascade ? referring(store.keys(), owner) : List.of();
        Access access = Access.dropsKeys(
                Stream.concat(Stream.of(owner), referring.stream().map(Key::table))
                        .map(concerned -> WholeName.selectAll(session, concerned.sql()))
                        .toList());
        return Bound.withoutRows(access, () -> {
            referring.forEach(key -> drop(store, key.table(), key.name(), true));
            drop(store, owner, name, ifExists);
        });
    }

    private List<Key> referring(List<Key> keys, Table owner) {
        boolean isPrimary = keys.stream()
                .anyMatch(key -> key.references() == null
                        && key.table().id().equals(owner.id())
                        && key.name().equalsIgnoreCase(name));
        return keys.stream()
                .filter(key -> isPrimary
                        && key.references() != null
                        && key.references().table().id().equals(owner.id()))
                .toList();
    }

    private static void drop(CacheStore store, Table table, String name, boolean mayBeAbsent) {
        try {
            store.dropKey(table, name);
        } catch (CacheException e) {
            if (!mayBeAbsent || e.kind() != NOT_FOUND) {
                throw e;
            }
        }
    }
}
