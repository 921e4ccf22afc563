package dev.roundhouse.spark.cache;

import dev.roundhouse.spark.cache.model.Settings;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.util.Utils;

/** The one Spark of this JVM, with the cache's extension and the Iceberg catalog "lake". All ends with the JVM. */
public final class TestingSpark {
    private static final Path FOLDER = Utils.createTempDir().toPath();
    private static final AtomicInteger SESSIONS = new AtomicInteger();
    private static final SparkSession SPARK = SparkSession.builder()
            .master("local[2, 2]")
            .config(
                    "spark.sql.extensions",
                    "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions,"
                            + CacheExtensions.class.getName())
            .config("spark.sql.warehouse.dir", path("warehouse").toString())
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.cache-enabled", "false")
            .config("spark.sql.catalog.lake.warehouse", path("lake").toString())
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", "2")
            .config("spark.sql.artifact.isolation.enabled", "false")
            .getOrCreate();

    private TestingSpark() {}

    /**
     * An active session with a cache location and a current schema of its own. The schema is in spark_catalog, and
     * "lake" has one of the same name.
     */
    public static SparkSession session() {
        String name = "s" + SESSIONS.incrementAndGet();
        SparkSession session = SPARK.newSession();
        SparkSession.setActiveSession(session);
        session.conf().set(Settings.LOCATION, path("caches-" + name).toString());
        session.sql("CREATE SCHEMA lake." + name);
        session.sql("CREATE SCHEMA " + name);
        session.sql("USE " + name);
        return session;
    }

    /** As {@link #session()}, but in its schema of "lake". */
    public static SparkSession lakeSession() {
        SparkSession session = session();
        session.sql("USE lake." + session.catalog().currentDatabase());
        return session;
    }

    public static Path path(String name) {
        return FOLDER.resolve(name);
    }
}
