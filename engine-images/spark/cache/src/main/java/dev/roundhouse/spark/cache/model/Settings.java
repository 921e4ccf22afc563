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

    public static final String DEFAULT_RETENTION = "24h";
    private static final String DEFAULT_SMALL_SCAN_ROWS = "16000000";

    /** Has Spark refuse bad values, and list the properties in SET -v. */
    public static synchronized void register() {
        if (SQLConf.isStaticConfigKey(RETENTION)) {
            return;
        }
        SQLConf.buildStaticConf(RETENTION)
                .doc("How long a relational cache's unused files are kept, from 5min to 3650d.")
                .stringConf()
                .createWithDefault(DEFAULT_RETENTION);
        SQLConf.buildConf(LOCATION)
                .doc("Where relational caches and keys are stored. Without it, they are off.")
                .stringConf()
                .createOptional();
        SQLConf.buildConf(QUERY_REWRITE)
                .doc("Whether queries are answered from relational caches.")
                .booleanConf()
                .createWithDefault(true);
        SQLConf.buildConf(INEXACT_SUMS)
                .doc("Whether relational caches serve sums and averages of FLOAT and DOUBLE.")
                .booleanConf()
                .createWithDefault(false);
        SQLConf.buildConf(SMALL_SCAN_ROWS)
                .doc("Up to how many rows a relational cache is read as a small scan.")
                .longConf()
                .checkValue(rows -> (Long) rows >= 0, "It must be a number of rows.")
                .createWithDefaultString(DEFAULT_SMALL_SCAN_ROWS);
    }

    public Optional<String> location() {
        return Optional.of(value(LOCATION, "")).filter(location -> !location.isEmpty());
    }

    public boolean queryRewrite() {
        return Boolean.parseBoolean(value(QUERY_REWRITE, "true"));
    }

    public boolean inexactSums() {
        return Boolean.parseBoolean(value(INEXACT_SUMS, "false"));
    }

    public long smallScanRows() {
        return Long.parseLong(value(SMALL_SCAN_ROWS, DEFAULT_SMALL_SCAN_ROWS));
    }

    public boolean internal() {
        return conf.contains(INTERNAL);
    }

    private String value(String name, String otherwise) {
        return conf.getConfString(name, otherwise).strip();
    }
}
