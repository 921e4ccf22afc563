package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Definition.Refresh;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of a definition that ALTER CACHE can change. */
record Traits(Refresh refresh, boolean rewrite, @Nullable String comment, Map<String, String> properties) {
    static final Traits DEFAULT = new Traits(Refresh.DEMAND, true, null, Map.of());

    static Traits of(Definition definition) {
        return new Traits(definition.refresh(), definition.rewrite(), definition.comment(), definition.properties());
    }

    Definition define(String id, Name name, Query query, Layout layout) {
        return new Definition(id, name, query, refresh, rewrite, layout, comment, properties);
    }

    Traits withRefresh(Refresh changed) {
        return new Traits(changed, rewrite, comment, properties);
    }

    Traits withRewrite(boolean changed) {
        return new Traits(refresh, changed, comment, properties);
    }

    Traits withComment(@Nullable String changed) {
        return new Traits(refresh, rewrite, changed, properties);
    }

    Traits withProperties(Map<String, String> added) {
        Map<String, String> all = new TreeMap<>(properties);
        all.putAll(added);
        return new Traits(refresh, rewrite, comment, all);
    }

    Traits withoutProperties(List<String> removed, boolean ifExists) {
        Map<String, String> kept = new TreeMap<>(properties);
        for (String key : removed) {
            if (kept.remove(key) == null && !ifExists) {
                throw new CacheException(NOT_FOUND, "The cache has no property " + key + ".");
            }
        }
        return new Traits(refresh, rewrite, comment, kept);
    }
}
