package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.CONFLICT;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import org.apache.spark.sql.classic.SparkSession;

/** The cache that a name meant when its statement was bound. Leave to act on it is no leave to act on a successor. */
record Found(CacheStore store, Cache cache) {
    static Found of(SparkSession session, List<String> written) {
        CacheStore store = CacheStore.required(session);
        Name name = WholeName.of(session, written).cache();
        return new Found(store, store.find(name).orElseThrow(() -> absent(name)));
    }

    static CacheException absent(Name name) {
        return new CacheException(NOT_FOUND, "There is no cache " + name + ".");
    }

    Name name() {
        return cache.definition().name();
    }

    Query query() {
        return cache.definition().query();
    }

    Cache now() {
        Cache present = store.find(name()).orElseThrow(() -> absent(name()));
        checkSame(present.definition());
        return present;
    }

    void checkSame(Definition present) {
        if (!present.id().equals(cache.definition().id())) {
            throw new CacheException(
                    CONFLICT, "The cache " + name() + " was replaced while this statement waited. Run it again.");
        }
    }
}
