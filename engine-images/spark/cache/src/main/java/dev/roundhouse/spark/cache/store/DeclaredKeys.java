package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A location's keys, and the rules that hold between them. Case does not matter in names. */
record DeclaredKeys(List<Key> keys) {
    static final DeclaredKeys NONE = new DeclaredKeys(List.of());

    DeclaredKeys with(Key key) {
        Limits.checkName("A key", key.name());
        checkColumns(key.columns());
        if (named(key.table(), key.name()).isPresent()) {
            throw new CacheException(
                    ALREADY_EXISTS, key.table().sql() + " already has a key named " + key.name() + ".");
        }
        Key.Target target = key.references();
        if (target != null) {
            checkTarget(key, target);
        } else if (primaryKey(key.table()).isPresent()) {
            throw new CacheException(
                    ALREADY_EXISTS,
                    "%s already has a primary key, %s."
                            .formatted(
                                    key.table().sql(),
                                    primaryKey(key.table()).get().name()));
        }
        Limits.checkRoom("keys", keys.size(), Limits.KEYS);
        return new DeclaredKeys(Stream.concat(keys.stream(), Stream.of(key)).toList());
    }

    DeclaredKeys without(Table table, String name) {
        Key dropped = named(table, name)
                .orElseThrow(() -> new CacheException(NOT_FOUND, table.sql() + " has no key named " + name + "."));
        for (Key key : keys) {
            Key.Target target = key.references();
            if (dropped.references() == null
                    && target != null
                    && target.table().id().equals(table.id())) {
                throw new CacheException(
                        INVALID,
                        "The foreign key %s of %s refers to %s. Drop it first."
                                .formatted(key.name(), key.table().sql(), dropped.name()));
            }
        }
        return new DeclaredKeys(
                keys.stream().filter(key -> !key.equals(dropped)).toList());
    }

    private void checkTarget(Key key, Key.Target target) {
        Key primary = primaryKey(target.table())
                .orElseThrow(() -> new CacheException(
                        INVALID, target.table().sql() + " has no primary key to refer to. Declare it first."));
        checkColumns(target.columns());
        if (!folded(primary.columns()).equals(folded(target.columns()))) {
            throw new CacheException(
                    INVALID,
                    "A foreign key must refer to the primary key of %s, which is (%s)."
                            .formatted(target.table().sql(), String.join(", ", primary.columns())));
        }
        if (key.columns().size() != target.columns().size()) {
            throw new CacheException(
                    INVALID,
                    "A foreign key needs as many columns as it refers to: %d, not %d."
                            .formatted(target.columns().size(), key.columns().size()));
        }
    }

    private static void checkColumns(List<String> columns) {
        if (columns.isEmpty() || folded(columns).size() < columns.size()) {
            throw new CacheException(
                    INVALID, "A key needs one or more columns, each once, not (" + String.join(", ", columns) + ").");
        }
    }

    private static Set<String> folded(List<String> columns) {
        return columns.stream().map(column -> column.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    }

    private Optional<Key> named(Table table, String name) {
        return of(table).filter(key -> key.name().equalsIgnoreCase(name)).findAny();
    }

    private Optional<Key> primaryKey(Table table) {
        return of(table).filter(key -> key.references() == null).findAny();
    }

    private Stream<Key> of(Table table) {
        return keys.stream().filter(key -> key.table().id().equals(table.id()));
    }
}
