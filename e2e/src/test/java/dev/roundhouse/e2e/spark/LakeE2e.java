package dev.roundhouse.e2e.spark;

import static dev.roundhouse.e2e.Sandbox.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Lake;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.load.LoadedCluster;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.LocalPortForward;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Both engines behind one router, on one Iceberg catalog in PostgreSQL and S3. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LakeE2e {
    private static final String READ = "SELECT id, note, happened, noted FROM lake.sales.events ORDER BY id";

    private record Row(long id, String note, Instant happened, LocalDateTime noted) {}

    private final Sandbox sandbox = new Sandbox("lake");
    private final Etl etl = new Etl(sandbox);
    private Client spark;
    private Client trino;

    @BeforeAll
    void start() {
        etl.createBesideTrinoOnALake("{}");
        spark = etl.client().with("timezone", "America/New_York");
        trino = sandbox.client("router").with("timezone", "Asia/Kolkata");
    }

    @AfterAll
    void stop() {
        sandbox.close();
    }

    @Test
    @Order(1)
    void trinoReadsWhatSparkWritesUpdatesAndDeletes() throws SQLException {
        spark.column("CREATE SCHEMA lake.sales");
        spark.column(
                "CREATE TABLE lake.sales.events (id BIGINT, note STRING, happened TIMESTAMP, noted TIMESTAMP_NTZ) USING iceberg");
        spark.column("""
                INSERT INTO lake.sales.events
                SELECT id, concat('né ', id), timestampadd(HOUR, id, TIMESTAMP '2024-03-10 00:30:00.123456'),
                    timestampadd(HOUR, id, TIMESTAMP_NTZ '2024-03-10 00:30:00.654321')
                FROM range(1, 5, 1, 2)""");
        spark.column("UPDATE lake.sales.events SET note = 'changed' WHERE id = 2");
        spark.column("DELETE FROM lake.sales.events WHERE id = 3");

        // New York's clocks skip 02:30 on that day.
        List<Row> expected = List.of(
                new Row(
                        1,
                        "né 1",
                        Instant.parse("2024-03-10T06:30:00.123456Z"),
                        LocalDateTime.parse("2024-03-10T01:30:00.654321")),
                new Row(
                        2,
                        "changed",
                        Instant.parse("2024-03-10T07:30:00.123456Z"),
                        LocalDateTime.parse("2024-03-10T02:30:00.654321")),
                new Row(
                        4,
                        "né 4",
                        Instant.parse("2024-03-10T09:30:00.123456Z"),
                        LocalDateTime.parse("2024-03-10T04:30:00.654321")));
        assertThat(read(trino)).isEqualTo(expected);
        assertThat(read(spark)).isEqualTo(expected);
        assertThat(trino.value("SELECT version()")).isEqualTo("476");
        assertThat(spark.value("SELECT version()")).startsWith("4.1.2");
        assertThat(etl.executors()).isNotEmpty();
        assertThat(sandbox.get(Catalog.class, Lake.CATALOG).getStatus().clusters())
                .containsExactly(LoadedCluster.NAME, Etl.NAME);
    }

    @Test
    @Order(2)
    void aDenyRuleHoldsForSyntaxThatOnlySparkHas() throws SQLException {
        etl.denyEventsToBo();
        String words = "SELECT word FROM %s LATERAL VIEW explode(split(note, ' ')) AS word WHERE note = 'changed'";

        assertThatThrownBy(() -> spark.as("bo").column(words.formatted("`lake`.sales.`EVENTS`")))
                .hasMessageContaining("Denied by rule no-events: Not for you.");
        assertThat(spark.as("bo").column(words.formatted("(SELECT 'changed' AS note)")))
                .containsExactly("changed");
        assertThat(spark.column(words.formatted("lake.sales.events"))).containsExactly("changed");
    }

    @Test
    @Order(3)
    void theUiIsOnlyForPortForwardingAndHidesTheCatalogsSecrets() throws IOException {
        Pod driver = sandbox.pods("driver").getFirst();
        assertThatThrownBy(new Client(driver.getStatus().getPodIP() + ":4040", "ana")::connects)
                .isInstanceOf(ConnectException.class);

        try (LocalPortForward forward =
                        Sandbox.CLIENT.pods().resource(driver).portForward(4040, InetAddress.getLoopbackAddress(), 0);
                InputStream page = URI.create("http://localhost:" + forward.getLocalPort() + "/environment/")
                        .toURL()
                        .openStream()) {
            assertThat(new String(page.readAllBytes(), UTF_8))
                    .containsPattern("lake.jdbc.user\\s*</td>\\s*<td>\\s*\\*+\\(redacted\\)");
        }
    }

    @Test
    @Order(4)
    void aCatalogEditThatFailsNeverReachesSparkAndOneThatWorksReplacesIt() throws SQLException {
        String first = etl.generation();
        String url = requireNonNull(requireNonNull(sandbox.get(Catalog.class, Lake.CATALOG)
                                .getSpec()
                                .iceberg())
                        .jdbc())
                .url();

        sandbox.patch(Catalog.class, Lake.CATALOG, "spec: {iceberg: {jdbc: {url: '%s_missing'}}}".formatted(url));
        assertThat(etl.awaitProblem("CatalogWouldBreak")).contains("lake");
        assertThat(read(spark)).hasSize(3);

        sandbox.patch(
                Catalog.class,
                Lake.CATALOG,
                "spec: {iceberg: {jdbc: {url: '%s?ApplicationName=edited'}}}".formatted(url));
        int[] inserted = {0};
        patiently("the new generation").pollInterval(Duration.ofSeconds(2)).until(() -> {
            spark.column("INSERT INTO lake.sales.events (id) VALUES (100)");
            inserted[0]++;
            return etl.status().generations().stream()
                    .noneMatch(generation -> generation.name().equals(first));
        });
        etl.awaitSettled();
        assertThat(etl.status().catalogs()).containsExactly(Lake.CATALOG);
        assertThat(trino.value("SELECT count(*) FROM lake.sales.events WHERE id = 100"))
                .isEqualTo(String.valueOf(inserted[0]));
    }

    private static List<Row> read(Client client) throws SQLException {
        try (Connection connection = client.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(READ)) {
            List<Row> all = new ArrayList<>();
            while (rows.next()) {
                all.add(new Row(
                        rows.getLong(1),
                        rows.getString(2),
                        rows.getObject(3, ZonedDateTime.class).toInstant(),
                        LocalDateTime.parse(rows.getString(4).replace(' ', 'T'))));
            }
            return all;
        }
    }
}
