package dev.roundhouse.spark.guard;

import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.cache.model.Settings;
import java.util.Map;
import java.util.Set;

/** Which of Spark's properties a user may set and see. */
final class SettableProperties {
    /** What the limits rest on, in every session. */
    static final Map<String, String> FIXED =
            Map.of("spark.sql.variable.substitute", "false", "spark.sql.runSQLOnFiles", "false");

    /** They put a variant's keys, or the paths that a query asks of it, into a schema that Hadoop would fill in. */
    static final Set<String> OFF_WITHOUT_CODE =
            Words.of("spark.sql.variant.writeShredding.enabled spark.sql.variant.pushVariantIntoScan");

    private static final Set<String> HARMLESS = Words.of("""
            spark.sql.session.timeZone spark.sql.caseSensitive spark.sql.timestampType spark.sql.storeAssignmentPolicy
            spark.sql.ansi.enabled spark.sql.ansi.doubleQuotedIdentifiers spark.sql.ansi.enforceReservedKeywords
            spark.sql.legacy.timeParserPolicy spark.sql.mapKeyDedupPolicy spark.sql.groupByAliases
            spark.sql.groupByOrdinal spark.sql.orderByOrdinal spark.sql.crossJoin.enabled
            spark.sql.decimalOperations.allowPrecisionLoss spark.sql.parser.escapedStringLiterals
            spark.sql.parser.quotedRegexColumnNames spark.sql.cteRecursionLevelLimit spark.sql.cteRecursionRowLimit
            spark.sql.shuffle.partitions spark.sql.autoBroadcastJoinThreshold spark.sql.broadcastTimeout
            spark.sql.join.preferSortMergeJoin spark.sql.codegen.wholeStage spark.sql.leafNodeDefaultParallelism
            spark.sql.adaptive.enabled spark.sql.adaptive.advisoryPartitionSizeInBytes
            spark.sql.adaptive.autoBroadcastJoinThreshold spark.sql.adaptive.coalescePartitions.*
            spark.sql.adaptive.skewJoin.* spark.sql.adaptive.forceOptimizeSkewedJoin
            spark.sql.adaptive.localShuffleReader.enabled spark.sql.cbo.*
            spark.sql.optimizer.dynamicPartitionPruning.enabled spark.sql.optimizer.runtime.bloomFilter.enabled
            spark.sql.optimizer.nestedSchemaPruning.enabled spark.sql.sources.v2.bucketing.*
            spark.sql.sources.partitionOverwriteMode spark.sql.files.maxPartitionBytes spark.sql.files.openCostInBytes
            spark.sql.files.minPartitionNum spark.sql.files.maxPartitionNum spark.sql.files.maxRecordsPerFile
            spark.sql.files.ignoreCorruptFiles spark.sql.files.ignoreMissingFiles
            spark.sql.parquet.compression.codec spark.sql.parquet.mergeSchema spark.sql.parquet.filterPushdown
            spark.sql.parquet.outputTimestampType spark.sql.parquet.enableVectorizedReader
            spark.sql.parquet.datetimeRebaseModeInRead spark.sql.parquet.datetimeRebaseModeInWrite
            spark.sql.parquet.int96RebaseModeInRead spark.sql.parquet.int96RebaseModeInWrite
            spark.sql.orc.compression.codec spark.sql.orc.mergeSchema spark.sql.orc.filterPushdown
            hive.exec.dynamic.partition hive.exec.dynamic.partition.mode
            spark.wap.id spark.wap.branch spark.sql.iceberg.distribution-mode spark.sql.iceberg.merge-schema
            spark.sql.iceberg.compression-codec spark.sql.iceberg.compression-level
            spark.sql.iceberg.advisory-partition-size spark.sql.iceberg.vectorization.enabled
            spark.sql.iceberg.aggregate-push-down.enabled spark.sql.iceberg.planning.preserve-data-grouping
            spark.roundhouse.generatorPruning.enabled spark.comet.enabled spark.gluten.enabled
            spark.sql.ndp.enabled spark.sql.ndp.filter.selectivity.enable spark.sql.ndp.filter.selectivity
            spark.sql.ndp.table.size.threshold spark.sql.ndp.alive.omnidata spark.roundhouse.pushdown.sampleTimeout
            """);

    /**
     * They hold secrets, name classes or say where pushdown's token goes, so that a wide pattern in the spec does not
     * reach them by mistake.
     */
    private static final Set<String> SENSITIVE = Words.of(
            "spark.sql.catalog.* spark.hadoop.* fs.* spark.sql.ndp.zookeeper.* spark.roundhouse.pushdown.folder");

    private static final Set<String> CACHE_SWITCHES = Set.of(Settings.QUERY_REWRITE, Settings.INEXACT_SUMS);
    private static final String CACHE_PREFIX = "spark.sql.cache.";

    private final SqlSpec spec;

    SettableProperties(SqlSpec spec) {
        this.spec = spec;
    }

    void checkSettable(String name, String value) {
        if (isTheCachesOwn(name)) {
            throw new RefusedException(
                    RefusedException.Code.PERMISSION_DENIED,
                    "SQL may not set " + name + ": all users share the relational cache.");
        }
        if (!isListed(name)) {
            throw RefusedException.needs("settableProperties", "set " + name);
        }
        if (!spec.allowCode() && isSensitive(name)) {
            throw RefusedException.needs("allowCode", "set " + name + ", though it is listed as settable");
        }
        if (!spec.allowCode() && Words.hasVariable(value)) {
            throw RefusedException.needs(
                    "allowCode", "set " + name + " to a value with ${...}, which Spark would fill in");
        }
    }

    boolean mayShow(String name) {
        return isListed(name) && !isTheCachesOwn(name) && (spec.allowCode() || !isSensitive(name));
    }

    private boolean isListed(String name) {
        return Words.anyMatches(HARMLESS, name)
                || CACHE_SWITCHES.contains(name)
                || Words.anyMatches(spec.settableProperties(), name);
    }

    private static boolean isTheCachesOwn(String name) {
        return name.startsWith(CACHE_PREFIX) && !CACHE_SWITCHES.contains(name);
    }

    private static boolean isSensitive(String name) {
        return FIXED.containsKey(name) || OFF_WITHOUT_CODE.contains(name) || Words.anyMatches(SENSITIVE, name);
    }
}
