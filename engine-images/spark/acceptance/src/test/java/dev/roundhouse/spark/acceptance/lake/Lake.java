package dev.roundhouse.spark.acceptance.lake;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.roundhouse.api.catalog.CatalogProperties;
import dev.roundhouse.api.catalog.CatalogRendering;
import dev.roundhouse.api.catalog.CatalogSpec;
import dev.roundhouse.api.catalog.SecretKey;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.testing.ManagedRouter;
import dev.roundhouse.spark.testing.SparkProcess;
import dev.roundhouse.spark.testing.storage.PostgresServer;
import dev.roundhouse.spark.testing.storage.S3Server;
import dev.roundhouse.trino.testing.TrinoProcess;
import io.trino.jdbc.TrinoDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/** One Spark and one Trino, both given the same Catalogs as the operator renders them. */
final class Lake implements AutoCloseable {
    /** Whether there are also a REST catalog and HDFS, whose jars the Maven profile of that property fetches. */
    static final boolean WHOLE = System.getProperty("roundhouse.wholeLake") != null;

    private static final int TRINO_VERSION = 476;
    private static final String HDFS_FILE = "hdfs-site.xml";
    private static final ObjectMapper SPECS = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .build();

    private final Servers servers = new Servers();
    private final Path scratch;
    private final Map<String, CatalogSpec> catalogs = new LinkedHashMap<>();
    private final Map<SecretKey, String> secrets = new HashMap<>();
    private PostgresServer database;
    private SparkProcess spark;
    private TrinoProcess trino;
    private ManagedRouter router;

    Lake(Path scratch) {
        this.scratch = scratch;
    }

    void start() throws IOException {
        database = servers.postgres();
        S3Server first = servers.s3("first");
        S3Server second = servers.s3("second");
        List<String> nameNodes = WHOLE ? servers.hdfs() : List.of();
        Map<String, String> nameService = WHOLE ? nameService(nameNodes) : Map.of();
        String metastore =
                "metastore: {uris: ['%s']}".formatted(servers.metastore("s3://second/warehouse", second, nameService));
        String login = "user: %s, password: %s".formatted(secret(PostgresServer.USER), secret(database.password()));
        String jdbc = "jdbc: {url: '%s', %s}".formatted(database.url("postgres"), login);

        iceberg("in_database", "warehouse: 's3://first/warehouse', " + jdbc, storage(s3(first)));
        iceberg("in_metastore", "warehouse: 's3a://second/warehouse', " + metastore, storage(s3(second)));
        iceberg(
                "re-named",
                "warehouse: 's3://first/prepared', jdbc: {url: '%s', %s, catalogName: 'old'}"
                        .formatted(database.url("prepared"), login),
                storage(s3(first)));
        String hiveStorage = storage(s3(second));
        if (WHOLE) {
            String token = UUID.randomUUID().toString();
            String server = servers.restCatalog(token, "s3://first/rest", first, database);
            iceberg("over_rest", "rest: {uri: '%s', token: %s}".formatted(server, secret(token)), storage(s3(first)));
            String hdfs = "hdfs: {nameServices: [{name: 'pair', nameNodes: ['%s']}]}"
                    .formatted(String.join("', '", nameNodes));
            String file = ", properties: {'hive.config.resources': '%s'}".formatted(hadoopFile(nameService));
            iceberg("on_hdfs", "warehouse: 'hdfs://pair/iceberg', " + jdbc, storage(hdfs) + file);
            hiveStorage = storage(s3(second) + ", " + hdfs) + file;
        }
        add(
                "hive",
                "{connector: 'hive', hive: {warehouse: 's3://second/warehouse', %s}, %s}"
                        .formatted(metastore, hiveStorage));

        trino = launchTrino();
        spark = launchSpark();
        servers.awaitAll();
        spark.awaitStarted();
        trino.awaitStarted();
        int livePort = SparkProcess.freePort();
        Map<String, String> shared = Map.of("spark_catalog", "hive", "in_metastore", "in_metastore");
        router = new ManagedRouter(
                scratch, ManagedRouter.Table.offloading(spark, trino.uri(), shared), livePort, livePort);
    }

    PostgresServer database() {
        return database;
    }

    /** All but the database's user, whose name is too common to search for. */
    List<String> secretValues() {
        return secrets.values().stream()
                .filter(value -> !value.equals(PostgresServer.USER))
                .toList();
    }

    Connection spark() throws SQLException {
        return spark.connect("ana", Map.of("timezone", "UTC"));
    }

    /** To Spark through a router, which lets it offload. */
    Connection routed() throws SQLException {
        return router.awaitStarted().connect(Map.of("user", "ana", "timezone", "UTC"));
    }

    Connection trino() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("user", "ana", "timezone", "UTC"));
        return new TrinoDriver().connect("jdbc:trino://" + trino.uri().getAuthority(), properties);
    }

    @Override
    public void close() {
        if (router != null) {
            router.close();
        }
        if (spark != null) {
            spark.close();
        }
        if (trino != null) {
            trino.close();
        }
        servers.close();
    }

    private TrinoProcess launchTrino() {
        TrinoProcess.Builder builder = TrinoProcess.coordinator(TRINO_VERSION)
                .optionalPlugin("iceberg")
                .optionalPlugin("hive")
                .config("http-server.process-forwarded", "true")
                .environment("AWS_EC2_METADATA_DISABLED", "true");
        catalogs.forEach((name, spec) -> {
            CatalogProperties properties = CatalogRendering.forTrino(name, spec, TRINO_VERSION);
            String file = "catalog/" + name + ".properties";
            builder.catalog(name, spec.connector())
                    .properties(file, properties.plain())
                    .properties(file, resolve(properties));
        });
        return builder.launch();
    }

    private SparkProcess launchSpark() {
        List<CatalogSettings> settings = new ArrayList<>();
        catalogs.forEach((name, spec) -> {
            CatalogProperties properties = CatalogRendering.forSpark(name, spec);
            settings.add(new CatalogSettings(name, "1", spec.connector(), properties.plain(), resolve(properties)));
        });
        return SparkProcess.builder()
                .settings(new SparkSettings(1, settings, List.of(), SqlSpec.DEFAULT, false, AuditSettings.NONE))
                .property("spark.roundhouse.catalogs.allowInMemory", "false")
                .property(CacheWiring.LOCATION_PROPERTY, "s3://first/cache")
                .launch();
    }

    private Map<String, String> resolve(CatalogProperties properties) {
        return properties.secret().entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey, entry -> secrets.get(entry.getValue().key())));
    }

    private void iceberg(String name, String section, String rest) throws IOException {
        add(name, "{connector: 'iceberg', iceberg: {%s}, %s}".formatted(section, rest));
    }

    private void add(String name, String spec) throws IOException {
        catalogs.put(name, SPECS.readValue(spec, CatalogSpec.class));
    }

    private static String storage(String sections) {
        return "storage: {" + sections + "}";
    }

    private String s3(S3Server store) {
        return "s3: {region: 'us-east-1', endpoint: '%s', pathStyle: true, accessKey: %s, secretKey: %s}"
                .formatted(store.endpoint(), secret(store.accessKey()), secret(store.secretKey()));
    }

    private String secret(String value) {
        SecretKey key = new SecretKey("lake", "key" + secrets.size());
        secrets.put(key, value);
        return "{name: '%s', key: '%s'}".formatted(key.name(), key.key());
    }

    private static Map<String, String> nameService(List<String> nameNodes) {
        return Map.of(
                "dfs.nameservices", "pair",
                "dfs.ha.namenodes.pair", "a,b",
                "dfs.namenode.rpc-address.pair.a", nameNodes.getFirst(),
                "dfs.namenode.rpc-address.pair.b", nameNodes.getLast(),
                "dfs.client.failover.proxy.provider.pair",
                        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider");
    }

    private Path hadoopFile(Map<String, String> properties) throws IOException {
        return Files.writeString(
                scratch.resolve(HDFS_FILE),
                properties.entrySet().stream()
                        .map(entry -> "<property><name>%s</name><value>%s</value></property>"
                                .formatted(entry.getKey(), entry.getValue()))
                        .collect(joining("", "<configuration>", "</configuration>")));
    }
}
