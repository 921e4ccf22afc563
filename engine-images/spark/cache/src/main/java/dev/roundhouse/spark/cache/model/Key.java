package dev.roundhouse.spark.cache.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A declared primary key, or a foreign key if it refers to another. Nothing enforces it. */
public record Key(
        String name,
        Table table,
        List<String> columns,
        @Nullable Target references) {
    public record Target(Table table, List<String> columns) {}
}
