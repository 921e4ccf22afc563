package dev.roundhouse.operator.catalog;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.catalog.CatalogProperties;
import dev.roundhouse.api.catalog.CatalogRendering;
import dev.roundhouse.api.catalog.CatalogSpec;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.operator.cluster.Engine;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether both engines read a catalog alike. The typed sections mean the same to both. A further property reaches only
 * one, so it must be known to change no more than how files are reached, written or scanned.
 */
public final class Sharing {
    private static final String STORAGE = "(fs|s3|gcs|azure|adls|dfs)\\..*";

    private static final Pattern HARMLESS_ON_TRINO = anyOf(
            STORAGE,
            "hive\\.(config\\.resources|(hdfs|dfs)[.-].*)",
            "hive\\.metastore\\.(authentication\\.type|(client|service)\\..*|thrift\\.client\\..*)",
            "iceberg\\.jdbc-catalog\\.(schema-version|retryable-status-codes)",
            "iceberg\\.rest-catalog\\.(oauth2\\..*|.*-timeout|signing-name)",
            "(parquet|hive\\.orc)\\.writer\\..*",
            "parquet\\.(max-.*|small-file-threshold|ignore-statistics|use-bloom-filter|use-column-index)",
            "(hive|iceberg)\\.(file-format|storage-format|compression-codec|target-max-file-size|max-partitions-per-.*)",
            "(hive|iceberg)\\.(.*-threads|dynamic-filtering\\..*|.*statistics.*|projection-pushdown-enabled|.*split.*)",
            "(hive|iceberg)\\.query-partition-filter-required.*",
            "hive\\.(non-managed-table-.*|insert-existing-partitions-behavior|immutable-partitions)",
            "iceberg\\.(format-version|unique-table-location|metadata-cache\\.enabled|.*\\.min-retention|.*procedure\\.enabled)");

    private static final Pattern HARMLESS_ON_SPARK = anyOf(
            "(hadoop\\.)?" + STORAGE,
            "clients|io-impl|(io|client|http-client|table-default)\\..*",
            "jdbc\\.(ssl.*|.*Timeout|schema-version|strict-mode)",
            "hive\\.exec\\..*",
            "mapreduce\\.(file)?outputcommitter\\..*");

    private Sharing() {}

    /**
     * The first field for which the engines might read different values.
     *
     * @param sparkConfig the Spark cluster's own, which can add to a catalog's properties
     */
    public static Optional<String> obstacle(Catalog catalog, Map<String, String> sparkConfig) {
        CatalogSpec spec = catalog.getSpec();
        String prefix = spec.hive() == null ? "spark.sql.catalog." + catalog.sqlName() + "." : "spark.hadoop.";
        Stream<String> ofCluster = sparkConfig.keySet().stream()
                .filter(name -> name.startsWith(prefix)
                        && !HARMLESS_ON_SPARK
                                .matcher(name.substring(prefix.length()))
                                .matches())
                .sorted()
                .map(name -> "the SparkCluster's spec.config[" + name + "]");
        return Stream.concat(Stream.concat(onTrino(spec), onSpark(spec)).map(field -> "its " + field), ofCluster)
                .findFirst();
    }

    /**
     * A digest of what the typed sections give Spark, without secrets. It is part of the catalog's version, so Spark's
     * must change only with Spark's properties: any other edit would replace the cluster for nothing.
     */
    public static @Nullable String definition(Catalog catalog, Engine engine) {
        CatalogSpec spec = catalog.getSpec();
        if ((engine == Engine.SPARK ? onSpark(spec) : onTrino(spec)).findAny().isPresent()) {
            return null;
        }
        CatalogSpec typed = new CatalogSpec(
                spec.connector(),
                spec.name(),
                spec.iceberg(),
                spec.hive(),
                spec.storage(),
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                null);
        try {
            return Digests.of(new TreeMap<>(
                    CatalogRendering.forSpark(catalog.sqlName(), typed).plain()));
        } catch (CatalogProperties.UnsupportedException notForSpark) {
            return null;
        }
    }

    private static Stream<String> onTrino(CatalogSpec spec) {
        return Stream.concat(
                unknown("properties", spec.properties(), HARMLESS_ON_TRINO),
                unknown("secretProperties", spec.secretProperties(), HARMLESS_ON_TRINO));
    }

    private static Stream<String> onSpark(CatalogSpec spec) {
        return Stream.concat(
                unknown("sparkProperties", spec.sparkProperties(), HARMLESS_ON_SPARK),
                unknown("sparkSecretProperties", spec.sparkSecretProperties(), HARMLESS_ON_SPARK));
    }

    private static Stream<String> unknown(String field, Map<String, ?> properties, Pattern harmless) {
        return properties.keySet().stream()
                .filter(harmless.asMatchPredicate().negate())
                .sorted()
                .map(name -> "spec." + field + "[" + name + "]");
    }

    private static Pattern anyOf(String... patterns) {
        return Pattern.compile(String.join("|", patterns));
    }
}
