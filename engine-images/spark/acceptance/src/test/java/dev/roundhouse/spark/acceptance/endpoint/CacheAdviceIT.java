package dev.roundhouse.spark.acceptance.endpoint;

import static dev.roundhouse.spark.acceptance.endpoint.Sql.rows;
import static dev.roundhouse.spark.acceptance.endpoint.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.acceptance.SharedSpark;
import dev.roundhouse.spark.testing.ConnectClient;
import dev.roundhouse.spark.testing.SparkLaunch;
import dev.roundhouse.spark.testing.SparkProcess;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With drivers of its own, since a history has every query at its location. */
class CacheAdviceIT {
    private static final String TOTAL = "SELECT sum(price) FROM lake.advised.sales WHERE shop < ";
    private static final String METRIC = "roundhouse_spark_cache_%s{cache=\"lake.advised.sales_summary\",}";

    @TempDir
    Path folder;

    @Test
    void theNextDriverAdvisesOnAHistoryAndCountsHitsOfSqlAndConnect() throws SQLException {
        try (SparkProcess first = driver().start();
                Connection ana = first.connect("ana")) {
            update(ana, "CREATE TABLE lake.advised.sales AS SELECT id % 5 AS shop, id AS price FROM range(20)");
            assertThat(rows(ana, TOTAL + 1)).containsExactly("30");
            assertThat(rows(ana, TOTAL + 2)).containsExactly("64");
            first.terminate();
        }

        try (SparkProcess next =
                        driver().sparkConnect(SharedSpark.CONNECT_TOKEN).start();
                Connection ana = next.connect("ana");
                Statement statement = ana.createStatement();
                ConnectClient client = new ConnectClient(
                        "127.0.0.1", next.wiring().connect().port(), SharedSpark.CONNECT_TOKEN, next.authorityFile())) {
            update(ana, "USE lake.advised");
            List<String> advice = rows(statement.executeQuery("RECOMMEND CACHES"), "queries", "ddl");
            assertThat(advice).singleElement().asString().startsWith("2 CACHE TABLE");
            rows(ana, advice.getFirst().substring(2));

            assertThat(rows(ana, TOTAL + 3)).containsExactly("102");
            client.newSession(SharedSpark.CONNECT_TOKEN);
            assertThat(client.sql(TOTAL + 4)).containsExactly("144");
            update(ana, "INSERT INTO sales VALUES (0, 1)");
            assertThat(rows(ana, TOTAL + 1)).containsExactly("31");

            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(next.metrics())
                            .containsEntry(METRIC.formatted("hits_total"), 2.0)
                            .containsEntry(METRIC.formatted("stale_total"), 1.0));
            assertThat(next.metrics().get(METRIC.formatted("bytes"))).isPositive();
            assertThat(rows(statement.executeQuery("SHOW CACHES"), "hits")).containsExactly("2");

            update(ana, "DROP CACHE sales_summary");
            assertThat(next.metrics().keySet()).noneMatch(series -> series.contains("sales_summary"));
        }
    }

    private SparkLaunch driver() {
        return SparkProcess.builder()
                .settings(new SparkSettings(
                        1,
                        List.of(SparkLaunch.icebergCatalog(SharedSpark.CATALOG, folder.resolve("warehouse"))),
                        List.of(),
                        SqlSpec.DEFAULT,
                        false,
                        AuditSettings.NONE))
                .property(
                        CacheWiring.LOCATION_PROPERTY,
                        folder.resolve("cache").toUri().toString());
    }
}
