package dev.roundhouse.spark.offload;

import dev.roundhouse.spark.offload.translate.SharedCatalogs;
import dev.roundhouse.spark.testing.storage.LocalLake;
import dev.roundhouse.trino.testing.TrinoProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.SparkSessionCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.util.Utils;

/** One Iceberg catalog for this JVM, and a Trino that reads it. Both start at first use, and end with the JVM. */
public final class SharedLake {
    private static final int TRINO_VERSION = 476;
    private static final LocalLake LAKE = start();
    private static final TrinoProcess TRINO = TrinoProcess.coordinator(TRINO_VERSION)
            // Without our plugin, nothing clears the cache that the golden files leave in its parser.
            .jvmOption("-Xmx3G")
            .optionalPlugin("iceberg")
            .properties("catalog/" + LocalLake.NAME + ".properties", LAKE.trinoProperties())
            .config("query.max-history", "20")
            .config("query.min-expire-age", "10s")
            .environment("AWS_EC2_METADATA_DISABLED", "true")
            .launch();

    /** All sessions share it, since Spark never closes a catalog's connections. */
    public static final Catalog ICEBERG =
            CatalogUtil.buildIcebergCatalog(LocalLake.NAME, LAKE.icebergProperties(), new Configuration());

    private SharedLake() {}

    /** They give a session the lake under this name, which may be spark_catalog. */
    public static Map<String, String> sparkSettings(String catalog) {
        Class<?> type = catalog.equals("spark_catalog") ? AsSessionCatalog.class : AsCatalog.class;
        String key = "spark.sql.catalog." + catalog;
        return Map.of(key, type.getName(), key + ".cache-enabled", "false");
    }

    public static SharedCatalogs sharedAs(String catalog) {
        return new SharedCatalogs(Map.of(catalog, LocalLake.NAME));
    }

    /** Waits until it has started. */
    public static Trino trino() {
        return new Trino(TRINO.awaitStarted().uri());
    }

    private static LocalLake start() {
        try {
            return LocalLake.start(Utils.createTempDir().toPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static final class AsCatalog extends SparkCatalog {
        @Override
        protected Catalog buildIcebergCatalog(String name, CaseInsensitiveStringMap options) {
            return ICEBERG;
        }
    }

    @SuppressWarnings({"rawtypes", "unchecked"}) // Its parameter has bounds that no class of Spark's meets.
    public static final class AsSessionCatalog extends SparkSessionCatalog {
        @Override
        protected TableCatalog buildSparkCatalog(String name, CaseInsensitiveStringMap options) {
            TableCatalog catalog = new AsCatalog();
            catalog.initialize(name, options);
            return catalog;
        }
    }
}
