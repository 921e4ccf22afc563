package dev.roundhouse.spark.guard;

import dev.roundhouse.api.catalog.CatalogRendering;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.cache.CacheExtensions;
import dev.roundhouse.spark.catalogs.HiveAlias;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The one Spark of these tests. Its catalogs are hive (the session catalog, in memory), lake (Iceberg) and memory
 * (Iceberg with views, which each session has to itself).
 */
final class GuardedSpark implements AutoCloseable {
    static final String CANARY = "the-canary-sings";

    final Path root;
    final Path open;
    final Path closed;
    /** Stands for any server that SQL might name. */
    final ServerSocketChannel server =
            ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

    final SparkSession unguarded;
    final User user;

    /** A session under one spec. */
    record User(SqlGuard guard, SparkSession session) {
        CheckedStatement check(String sql, Ruling ruling) {
            return guard.check(session, guard.parse(session, sql), ruling, () -> {});
        }

        SparkFacts facts(String sql) {
            return check(sql, Ruling.NOT_NEEDED).facts();
        }

        List<String> run(String sql) {
            return Dataset.ofRows(session, check(sql, Ruling.NOT_NEEDED).plan()).collectAsList().stream()
                    .map((Row row) -> row.mkString("|"))
                    .toList();
        }

        void runAll(String statements) {
            statements.lines().forEach(this::run);
        }
    }

    private GuardedSpark() throws IOException {
        server.configureBlocking(false);
        root = Files.createTempDirectory("guard").toRealPath();
        open = Files.createDirectory(root.resolve("open"));
        closed = Files.createDirectory(root.resolve("open-not"));
        Files.writeString(closed.resolve("secret"), CANARY);
        Files.writeString(open.resolve("note"), "hello");
        Files.createSymbolicLink(Files.createDirectory(open.resolve("linked")).resolve("out"), closed);
        unguarded = SparkSession.builder()
                .master("local[1]")
                .config("spark.sql.shuffle.partitions", "1")
                .config("spark.sql.warehouse.dir", root.resolve("hive").toString())
                .config(
                        "spark.sql.extensions",
                        "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions,"
                                + CacheExtensions.class.getName())
                .config(CatalogRendering.HIVE_ALIAS, "hive")
                .config("spark.sql.catalog.hive", HiveAlias.class.getName())
                .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.lake.type", "hadoop")
                .config("spark.sql.catalog.lake.warehouse", root.resolve("lake").toString())
                .config("spark.sql.catalog.lake.client.region", "as-if-on-s3")
                .config("spark.sql.catalog.lake.credential", CANARY)
                // Iceberg loads tables by path through this one, which would otherwise need a metastore.
                .config("spark.sql.catalog.default_iceberg", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.default_iceberg.catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog")
                .config("spark.sql.catalog.memory", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.memory.catalog-impl", "org.apache.iceberg.inmemory.InMemoryCatalog")
                .config(
                        "spark.sql.catalog.unused.warehouse",
                        "hdfs://127.0.0.1:" + server.socket().getLocalPort() + "/warehouse")
                .getOrCreate();
        user = as(new SqlSpec(false, List.of(open.toString()), List.of()));
        user.runAll("""
                CREATE TABLE lake.hr.pay (id INT, salary_of_the_boss INT) USING iceberg
                CREATE TABLE lake.sales.orders (id INT, total INT) USING iceberg
                ALTER TABLE lake.hr.pay CREATE BRANCH audit
                CREATE SCHEMA web
                CREATE TABLE web.visits (id INT, day INT) USING parquet PARTITIONED BY (day)
                CREATE SCHEMA memory.views
                """);
    }

    User as(SqlSpec spec) {
        SqlGuard guard = new SqlGuard(spec);
        SparkSession session = unguarded.newSession();
        guard.prepare(session);
        return new User(guard, session);
    }

    /** Puts in what OPEN, CLOSED, PORT and CANARY stand for. */
    String fill(String sql) {
        return sql.replace("OPEN", open.toString())
                .replace("CLOSED", closed.toString())
                .replace("PORT", String.valueOf(server.socket().getLocalPort()))
                .replace("CANARY", Canary.class.getName());
    }

    @Override
    public void close() throws IOException {
        unguarded.stop();
        server.close();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == GuardedSpark.class;
        }

        @Override
        public GuardedSpark resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(GuardedSpark.class, _ -> start(), GuardedSpark.class);
        }

        private static GuardedSpark start() {
            try {
                return new GuardedSpark();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
