package dev.roundhouse.api.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an absent field means. Records call these when they are built, so a list or map is never null. */
public final class Absent {
    private Absent() {}

    public static <T> List<T> asEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : List.copyOf(list);
    }

    public static <V> Map<String, V> asEmpty(@Nullable Map<String, V> map) {
        return map == null ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(map));
    }

    /** Jackson reads an absent tree as a node that stands for null. */
    public static @Nullable JsonNode asNull(@Nullable JsonNode node) {
        return node == null || node.isNull() ? null : node;
    }
}
