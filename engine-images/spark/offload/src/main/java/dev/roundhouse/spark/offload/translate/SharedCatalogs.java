package dev.roundhouse.spark.offload.translate;

import java.util.Map;
import java.util.Optional;

/**
 * The catalogs that both engines see.
 *
 * @param names Trino's name of each, by the name that it has in Spark's plans
 */
public record SharedCatalogs(Map<String, String> names) {
    public Optional<String> trinoName(String sparkName) {
        return Optional.ofNullable(names.get(sparkName));
    }
}
