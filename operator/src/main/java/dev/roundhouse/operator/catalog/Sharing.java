package dev.roundhouse.operator.catalog;

import dev.roundhouse.api.catalog.CatalogSpec;
import dev.roundhouse.api.live.Digests;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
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
            "hive\\.exec\\..*");

    private Sharing() {}

    /** The first field for which the engines might read different values. */
    public static Optional<String> obstacle(CatalogSpec spec) {
        return Stream.of(
                        unknown("properties", spec.properties(), HARMLESS_ON_TRINO),
                        unknown("secretProperties", spec.secretProperties(), HARMLESS_ON_TRINO),
                        unknown("sparkProperties", spec.sparkProperties(), HARMLESS_ON_SPARK),
                        unknown("sparkSecretProperties", spec.sparkSecretProperties(), HARMLESS_ON_SPARK))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** It has no secret's value, so a rotation does not interrupt offload. */
    public static @Nullable String definition(CatalogSpec spec) {
        return (spec.iceberg() == null && spec.hive() == null) || obstacle(spec).isPresent()
                ? null
                : Digests.of(Arrays.asList(spec.iceberg(), spec.hive(), spec.storage()));
    }

    private static Optional<String> unknown(String field, Map<String, ?> properties, Pattern harmless) {
        return properties.keySet().stream()
                .filter(harmless.asMatchPredicate().negate())
                .sorted()
                .findFirst()
                .map(name -> "spec." + field + "[" + name + "]");
    }

    private static Pattern anyOf(String... patterns) {
        return Pattern.compile(String.join("|", patterns));
    }
}
