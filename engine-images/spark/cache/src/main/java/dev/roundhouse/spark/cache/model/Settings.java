package dev.roundhouse.spark.cache.model;

import java.util.Optional;
import org.apache.spark.sql.internal.SQLConf;

/** The cache's properties in a session. */
public record Settings(SQLConf conf) {
    public static final String LOCATION = "spark.sql.cache.location";
    public static final String RETENTION = "spark.sql.cache.retention";
    public static final String QUERY_REWRITE = "spark.sql.cache.queryRewrite";
    public static final String INEXACT_SUMS = "spark.sql.cache.inexactSums";
    public static final String SMALL_SCAN_ROWS = "spark.sql.cache.smallScanRows";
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

    public long smallScanRows() {
        String rows = conf.getConfString(SMALL_SCAN_ROWS, "16000000").strip();
        if (!rows.matches("[0-9]{1,18}")) {
            throw new CacheException(
                    CacheException.Kind.INVALID, SMALL_SCAN_ROWS + " must be a number of rows, not '" + rows + "'.");
        }
        return Long.parseLong(rows);
    }

    public boolean internal() {
        return conf.contains(INTERNAL);
    }
}
