package dev.roundhouse.spark.cache.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/** A cache's whole name, from its catalog on. Case does not matter in it. */
public record Name(List<String> parts) {
    public Name {
        parts = parts.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
    }

    /** As SQL. */
    @Override
    public String toString() {
        return parts.stream().map(QuotingUtils::quoteIfNeeded).collect(joining("."));
    }
}
