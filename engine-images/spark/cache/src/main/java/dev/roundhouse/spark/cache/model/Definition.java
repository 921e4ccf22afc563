package dev.roundhouse.spark.cache.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A cache as it was declared.
 *
 * @param id tells it from an earlier or later cache of the same name. Its query and layout never change
 */
public record Definition(
        String id,
        Name name,
        Query query,
        Refresh refresh,
        boolean rewrite,
        Layout layout,
        @Nullable String comment,
        Map<String, String> properties) {
    public enum Refresh {
        DEMAND,
        COMMIT
    }
}
