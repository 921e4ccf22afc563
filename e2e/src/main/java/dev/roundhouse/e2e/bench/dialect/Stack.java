package dev.roundhouse.e2e.bench.dialect;

import com.google.common.io.Closer;
import dev.roundhouse.api.audit.HistoryRequest;
import dev.roundhouse.api.audit.QueryFilter;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.testing.Folders;
import dev.roundhouse.spark.testing.ManagedRouter;
import dev.roundhouse.spark.testing.SparkProcess;
import dev.roundhouse.spark.testing.storage.LocalLake;
import dev.roundhouse.trino.testing.TrinoProcess;
import io.trino.jdbc.TrinoDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** A router, a Spark driver and the Trino that it offloads to, each a process, and the catalog that they share. */
record Stack(LocalLake lake, TrinoProcess trino, SparkProcess driver, ManagedRouter router) {
    private static final int TRINO_VERSION = 476;
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final String HEAP = "4g";
    private static final String USER = "bench";

    /** The closer stops it. */
    static Stack start(Path folder, Closer closer) throws IOException {
        LocalLake lake = LocalLake.start(Files.createDirectories(folder));
        closer.register(lake::close);
        TrinoProcess trino = launchTrino(lake);
        closer.register(trino::close);
        SparkProcess driver = launchDriver(lake);
        closer.register(driver::close);
        Path scratch = Folders.create("roundhouse-dialect-");
        closer.register(() -> Folders.delete(scratch));
        int livePort = SparkProcess.freePort();
        ManagedRouter router = new ManagedRouter(
                scratch,
                ManagedRouter.Table.offloading(
                        driver.awaitStarted(), trino.awaitStarted().uri(), Map.of(LocalLake.NAME, LocalLake.NAME)),
                livePort,
                livePort);
        closer.register(router::close);
        return new Stack(lake, trino, driver, router.awaitStarted());
    }

    private static TrinoProcess launchTrino(LocalLake lake) {
        return TrinoProcess.coordinator(TRINO_VERSION)
                .fullSpeed()
                .jvmOption("-Xmx" + HEAP)
                .config("query.max-memory-per-node", "2.5GB")
                .config("http-server.process-forwarded", "true")
                .environment("AWS_EC2_METADATA_DISABLED", "true")
                .optionalPlugin("iceberg")
                .optionalPlugin("tpcds")
                .properties("catalog/" + LocalLake.NAME + ".properties", lake.trinoProperties())
                .catalog("tpcds", "tpcds")
                .catalog("tpch", "tpch")
                .properties(
                        "catalog/tpch.properties",
                        Map.of("tpch.column-naming", "STANDARD", "tpch.double-type-mapping", "DECIMAL"))
                .launch();
    }

    private static SparkProcess launchDriver(LocalLake lake) {
        return SparkProcess.builder()
                .fullSpeed()
                .master("local[" + CORES + "]")
                .heap(HEAP)
                .property("spark.sql.shuffle.partitions", String.valueOf(2 * CORES))
                .settings(new SparkSettings(
                        1, List.of(lake.sparkSettings()), List.of(), SqlSpec.DEFAULT, false, AuditSettings.NONE))
                .launch();
    }

    /** For Spark SQL, through the router. */
    Connection connect(String schema, String engine) throws SQLException {
        Connection connection =
                router.connect(Map.of("user", USER, "timezone", "UTC", "sessionProperties", "engine:" + engine));
        connection.setCatalog(LocalLake.NAME);
        connection.setSchema(schema);
        return connection;
    }

    Connection connectToTrino() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", USER);
        return new TrinoDriver().connect("jdbc:trino://" + trino.uri().getAuthority(), properties);
    }

    /** From its audit record, since JDBC shows no headers. */
    QueryRecord.Route route(Result result) {
        QueryFilter filter = new QueryFilter(result.queryId(), null, false, null, null, Set.of(), null, null, 1, false);
        return driver.history(new HistoryRequest(filter, null)).getFirst().route();
    }
}
