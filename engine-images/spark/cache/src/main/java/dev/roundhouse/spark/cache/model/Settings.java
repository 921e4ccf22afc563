package dev.roundhouse.spark.cache.model;

import java.util.Optional;
import org.apache.spark.sql.internal.SQLConf;

/** The cache's properties in a session. */
public record Settings(SQLConf conf) {
    public static final String LOCATION = "spark.sql.cache.location";
    public static final String RETENTION = "spark.sql.cache.retention";
    public static final String QUERY_REWRITE = "spark.sql.cache.queryRewrite";
    public static final String INEXACT_SUMS = "spark.sql.cache.inexactSums";
    /** Marks the sessions in which the cache does its own work, which is no part of the history. */
    public static final String INTERNAL = "spark.sql.cache.internal";

    public Optional<String> location() {
        return Optional.of(conf.getConfString(LOCATION, "").strip()).filter(location -> !location.isEmpty());
    }

    public boolean queryRewrite() {
        return Boolean.parseBoolean(conf.getConfString(QUERY_REWRITE, "true").strip());
    }

    public boolean inexactSums() {
        return Boolean.parseBoolean(conf.getConfString(INEXACT_SUMS, "false").strip());
    }

    public boolean internal() {
        return conf.contains(INTERNAL);
    }
}
