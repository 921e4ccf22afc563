package dev.roundhouse.spark.endpoint.cache;

import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.sql.CacheCommand;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import dev.roundhouse.spark.guard.BorrowedBucket;
import dev.roundhouse.spark.guard.CacheFolder;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Whether the cluster has a relational cache.
 *
 * @param fault why the location that it was given is not used
 */
public record CacheLocation(boolean inUse, Optional<String> fault) {
    /** Takes a location that must not be used out of the properties, so that queries run without caches. */
    public static CacheLocation settle(SparkConf conf) {
        if (!conf.contains(Settings.LOCATION)) {
            return new CacheLocation(false, Optional.empty());
        }
        Optional<String> fault = faultOf(conf.get(Settings.LOCATION), conf);
        fault.ifPresent(found -> conf.remove(Settings.LOCATION));
        return new CacheLocation(fault.isEmpty(), fault);
    }

    private static Optional<String> faultOf(String location, SparkConf conf) {
        if (CacheFolder.overlapsAWarehouse(location, conf)) {
            return Optional.of(
                    "spec.cache.location, " + location
                            + ", holds or lies in a catalog's warehouse, where SQL could reach it as a table. Choose a folder beside it.");
        }
        String catalog = conf.get(CacheWiring.CATALOG_PROPERTY, "");
        return catalog.isEmpty() || BorrowedBucket.hasS3(conf, catalog)
                ? Optional.empty()
                : Optional.of("spec.cache.catalog names " + catalog
                        + ", but the cluster has no Iceberg catalog of that name with storage.s3.");
    }

    /** The cache's own error would tell the user to set a property that no user may. */
    public void requireFor(LogicalPlan parsed) {
        if (!inUse && parsed instanceof CacheCommand) {
            throw new StatementException(
                    ErrorCode.NOT_SUPPORTED,
                    "This cluster has no relational cache: "
                            + fault.orElse("the SparkCluster's spec.cache.location turns it on."));
        }
    }
}
