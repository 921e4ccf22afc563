package dev.roundhouse.spark.guard;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedNamespace;
import org.apache.spark.sql.catalyst.analysis.ResolvedProcedure;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** The bucket for which Hadoop has an Iceberg catalog's keys. They are for the relational cache, and open nothing to SQL. */
public final class BorrowedBucket {
    private static final String PROPERTY = "roundhouse.cache.borrowedBucket";

    private final SparkContext context;
    private @Nullable String place;

    BorrowedBucket(SparkContext context) {
        this.context = context;
    }

    public static void set(Configuration hadoop, String bucket) {
        hadoop.set(PROPERTY, bucket);
    }

    public static Optional<String> in(Configuration hadoop) {
        return Optional.ofNullable(hadoop.get(PROPERTY));
    }

    /** Whether it is an Iceberg catalog with a client for S3 of its own. */
    public static boolean hasS3(SparkConf conf, String catalog) {
        return conf.contains("spark.sql.catalog." + catalog + ".client.region");
    }

    /** For a path that Hadoop would open. */
    void check(String path) {
        if (holds(path)) {
            throw refusal(path);
        }
    }

    /** For where a table or schema is to be. Whose keys would open it shows only in the analysed plan. */
    void notePlace(String path) {
        if (holds(path)) {
            place = path;
        }
    }

    void checkPlaces(LogicalPlan analysed) {
        if (place == null) {
            return;
        }
        Set<String> catalogs = new HashSet<>();
        Scala.walk(analysed, value -> {
            if (value instanceof ResolvedIdentifier name) {
                catalogs.add(name.catalog().name());
            } else if (value instanceof ResolvedTable table) {
                catalogs.add(table.catalog().name());
            } else if (value instanceof ResolvedNamespace schema) {
                catalogs.add(schema.catalog().name());
            } else if (value instanceof ResolvedProcedure procedure) {
                catalogs.add(procedure.catalog().name());
            }
            return true;
        });
        if (catalogs.isEmpty() || !catalogs.stream().allMatch(catalog -> hasS3(context.conf(), catalog))) {
            throw refusal(place);
        }
    }

    private boolean holds(String path) {
        return Words.lowerCase(path).startsWith("s3")
                && in(context.hadoopConfiguration())
                        .flatMap(bucket -> Folder.of("s3://" + bucket))
                        .flatMap(bucket -> Folder.of(path).filter(bucket::overlaps))
                        .isPresent();
    }

    private RefusedException refusal(String path) {
        return new RefusedException(
                RefusedException.Code.PERMISSION_DENIED,
                ("SQL may not use the path %s: the keys to its bucket are an Iceberg catalog's, lent for the relational cache only."
                                + " spark.hadoop.fs.s3a.bucket.%s.aws.credentials.provider in the SparkCluster's spec.config can allow it.")
                        .formatted(path, in(context.hadoopConfiguration()).orElseThrow()));
    }
}
