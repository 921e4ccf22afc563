package dev.roundhouse.api.live;

/** The properties by which the operator and routers steer a driver's relational cache. */
public final class CacheWiring {
    public static final String LOCATION_PROPERTY = "spark.sql.cache.location";
    public static final String REWRITE_PROPERTY = "spark.sql.cache.queryRewrite";
    public static final String INEXACT_SUMS_PROPERTY = "spark.sql.cache.inexactSums";

    /** The catalog whose S3 settings reach the location. */
    public static final String CATALOG_PROPERTY = SparkWiring.PROPERTY_PREFIX + "cache.catalog";

    private CacheWiring() {}
}
