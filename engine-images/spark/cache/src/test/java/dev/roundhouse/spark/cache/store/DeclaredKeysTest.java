package dev.roundhouse.spark.cache.store;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;
import static dev.roundhouse.spark.cache.store.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeclaredKeysTest {
    private static final Table ORDERS = new Table("orders-id", "orders");
    private static final Table SHOPS = new Table("shops-id", "shops");
    private static final Key PRIMARY = new Key("shop ../\n`key`", SHOPS, List.of("land", "number"), null);

    private final TestingStorage storage;
    private final CacheStore store;

    DeclaredKeysTest(@TempDir Path folder) {
        storage = new TestingStorage(folder);
        store = storage.driver();
    }

    private static Key foreign(List<String> columns, String... referred) {
        return new Key("shop", ORDERS, columns, new Key.Target(SHOPS, List.of(referred)));
    }

    @Test
    void aForeignKeyRefersToADeclaredPrimaryKeyInAnyOrder() {
        Key key = foreign(List.of("a", "b"), "NUMBER", "land");
        assertRefused(() -> store.addKey(key), INVALID, "shops has no primary key");

        store.addKey(PRIMARY);
        assertRefused(() -> store.addKey(foreign(List.of("a"), "land")), INVALID, "which is (land, number)");
        assertRefused(() -> store.addKey(foreign(List.of("a"), "land", "number")), INVALID, "2, not 1");
        assertRefused(() -> store.addKey(foreign(List.of("a", "A"), "land", "number")), INVALID, "each once");
        store.addKey(key);

        assertThat(storage.driver().keys()).containsExactly(PRIMARY, key);
    }

    @Test
    void aTableHasOnePrimaryKeyAndEachNameOnce() {
        store.addKey(new Key("key", SHOPS, List.of("id"), null));
        Table respelled = new Table(SHOPS.id(), "lake.shops");

        assertRefused(
                () -> store.addKey(new Key("other", respelled, List.of("id"), null)),
                ALREADY_EXISTS,
                "primary key, key");
        assertRefused(
                () -> store.addKey(new Key("KEY", SHOPS, List.of("parent"), new Key.Target(SHOPS, List.of("id")))),
                ALREADY_EXISTS,
                "a key named KEY");
        store.addKey(new Key("key", ORDERS, List.of("id"), null));
        assertThat(store.keys()).hasSize(2);
    }

    @Test
    void aPrimaryKeyStaysWhileItIsReferredTo() {
        store.addKey(PRIMARY);
        store.addKey(foreign(List.of("a", "b"), "land", "number"));

        assertRefused(() -> store.dropKey(SHOPS, PRIMARY.name()), INVALID, "foreign key shop of orders");
        assertRefused(() -> store.dropKey(SHOPS, "shop"), NOT_FOUND, "shops has no key named shop");
        store.dropKey(ORDERS, "SHOP");
        store.dropKey(SHOPS, PRIMARY.name());

        assertThat(storage.driver().keys()).isEmpty();
    }

    @Test
    void limitsAreEnforced() {
        assertRefused(() -> store.addKey(new Key("", SHOPS, List.of("id"), null)), INVALID, "1 to 1000 characters");
        assertRefused(() -> store.addKey(new Key("key", SHOPS, List.of(), null)), INVALID, "one or more columns");
        DeclaredKeys full = new DeclaredKeys(IntStream.range(0, Limits.KEYS)
                .mapToObj(i -> new Key("key", new Table("t" + i, "t"), List.of("id"), null))
                .toList());
        assertRefused(() -> full.with(PRIMARY), INVALID, "at most 10000 keys");
    }
}
