package dev.roundhouse.e2e.metrics;

import static dev.roundhouse.e2e.Sandbox.CLIENT;
import static dev.roundhouse.e2e.Sandbox.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Closer;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.support.Command;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus scrapes the platform as the chart says. The first tests make the load that the later ones look at. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MetricsE2e {
    private static final String EVERYTHING = "{job=~'.+'}";
    private static final Pattern QUERY_ID = Pattern.compile("\\d{8}_\\d{6}_\\d{5}");

    private final Closer closer = Closer.create();
    private final Sandbox sandbox = new Sandbox("metrics");
    private Rendering chart;
    private Prometheus prometheus;
    private Client spark;
    private Client trino;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        closer.register(sandbox::close);
        chart = Rendering.watching(sandbox.name);
        spark = Platform.start(sandbox, folder);
        trino = spark.with("clientTags", "trino");
        SharedIndexInformer<Pod> pods = CLIENT.pods().inAnyNamespace().inform();
        closer.register(pods::close);
        Discovery discovery = closer.register(new Discovery(pods.getStore()::list));
        prometheus = closer.register(new Prometheus(
                Command.ROOT.resolve("target/e2e").resolve(sandbox.name),
                chart.all("PodMonitor").stream().map(discovery::job).toList(),
                chart.all("PrometheusRule").getFirst().required("spec")));
        awaitEveryTargetUp();
    }

    @AfterAll
    void stop() throws IOException {
        closer.close();
    }

    @Test
    @Order(1)
    void countsAreThoseOfWhatWasSent() throws SQLException {
        // A rate needs a series that has been scraped before it grows.
        for (int round = 1; round <= 2; round++) {
            assertThat(trino.value(Sandbox.Q6)).isEqualTo(Sandbox.Q6_ANSWER);
            assertThat(trino.value("SELECT 1")).isEqualTo("1");
            assertThat(spark.value("SELECT sum(k) FROM (SELECT DISTINCT id % 100 AS k FROM range(0, 1000, 1, 2))"))
                    .isEqualTo("4950");
            for (Client client : List.of(trino, spark)) {
                assertThatThrownBy(() -> client.column("SELECT 1 / 0")).hasMessageContaining("by zero");
            }
            assertThatThrownBy(() -> trino.column("TABLE tpch.tiny.customer")).hasMessageContaining("no-customers");
            assertThatThrownBy(() -> trino.with("password", "wrong").column("SELECT 1"))
                    .hasMessageContaining("Authentication failed");

            awaitSum("roundhouse_queries_total{cluster='adhoc', outcome='finished'}", 2 * round);
            awaitSum("roundhouse_queries_total{cluster='etl', outcome='finished'}", round);
            awaitSum("roundhouse_queries_total{outcome='failed', error_type='user'}", 2 * round);
            awaitSum("roundhouse_query_seconds_count", 5 * round);
            awaitSum("roundhouse_router_decisions_total{decision='route', rule='to-trino', group='adhoc'}", 3 * round);
            awaitSum("roundhouse_router_decisions_total{decision='route', rule='to-spark', group='etl'}", 2 * round);
            awaitSum("roundhouse_router_decisions_total{decision='deny', rule='no-customers'}", round);
            awaitSum("roundhouse_router_refusals_total{error='permission_denied'}", round);
            awaitSum("roundhouse_audit_written_records_total", 6 * round);
        }
        awaitPositive("roundhouse_router_authentication_failures_total");
        awaitPositive("roundhouse_spark_shuffle_bytes_total");
    }

    @Test
    @Order(2)
    void queriesThatWaitShowWhereTheyWait() throws Exception {
        List<Future<String>> waiting = new ArrayList<>();
        try (Connection connection = trino.connect();
                Statement statement = connection.createStatement()) {
            // More rows than the buffers hold, so it keeps its place until it is cancelled.
            assertThat(statement
                            .executeQuery("SELECT comment FROM tpch.sf100.orders")
                            .next())
                    .isTrue();
            waiting.add(submitToTrino());
            awaitSum("roundhouse_resource_group_queries{resource_group='people.${USER}', state='queued'}", 1);
            waiting.add(submitToTrino());
            awaitSum("roundhouse_router_queued_queries{group='adhoc'}", 1);
            awaitSum("roundhouse_live_queries{cluster='adhoc'}", 2);
        }
        for (Future<String> query : waiting) {
            assertThat(query.get(2, TimeUnit.MINUTES)).isEqualTo("1");
        }
        awaitSum("roundhouse_router_queued_queries", 0);
        awaitSum("roundhouse_live_queries", 0);
        awaitPositive("roundhouse_router_queue_wait_seconds_sum");
    }

    @Test
    @Order(3)
    void bothSidesCountPushedTasksAndHandBacks() throws SQLException {
        spark.column("CREATE SCHEMA lake.sales");
        spark.column("""
                CREATE TABLE lake.sales.lines USING iceberg AS
                SELECT id, int(id % 100) AS shop, concat('né ', id) AS note FROM range(0, 200000, 1, 1)""");
        // The driver may have yet to hear of the server.
        soon("a pushed task")
                .pollInterval(Duration.ofSeconds(Prometheus.SCRAPE_SECONDS))
                .untilAsserted(() -> {
                    assertThat(spark.value("SELECT sum(id) FROM lake.sales.lines WHERE shop = 7"))
                            .isEqualTo("199914000");
                    assertThat(prometheus.sum("roundhouse_spark_pushdown_tasks_total{result='pushed'}"))
                            .isPositive();
                });
        // A server leaves the case of letters outside ASCII to Spark.
        assertThat(spark.value("SELECT sum(id) FROM lake.sales.lines WHERE upper(note) LIKE '% 77'"))
                .isEqualTo("77");

        awaitPositive("roundhouse_spark_pushdown_tasks_total{result='handed_back'}");
        awaitPositive("roundhouse_pushdown_tasks_total{result='unsupported', node='storage'}");
        awaitPositive("roundhouse_pushdown_read_bytes_total - roundhouse_pushdown_sent_bytes_total");
    }

    @Test
    @Order(4)
    void aCacheCountsItsHitsMissesAndRefreshes() throws SQLException {
        String query = "SELECT sum(12 DIV crates) FROM lake.sales.stock";
        String cache = "{cache='lake.sales.shares'}";
        spark.column("CREATE TABLE lake.sales.stock USING iceberg AS SELECT 4 AS crates");
        spark.column("CACHE TABLE lake.sales.shares USING parquet AS " + query);
        awaitSum("roundhouse_spark_cache_refreshes_total{result='success'}", 1);
        awaitPositive("roundhouse_spark_cache_bytes" + cache);
        awaitPositive("roundhouse_spark_cache_age_seconds" + cache);

        assertThat(spark.value(query)).isEqualTo("3");
        awaitSum("roundhouse_spark_cache_hits_total" + cache, 1);

        spark.column("INSERT INTO lake.sales.stock VALUES (6)");
        assertThat(spark.value(query)).isEqualTo("5");
        awaitSum("roundhouse_spark_cache_stale_total" + cache, 1);

        spark.column("INSERT INTO lake.sales.stock VALUES (0)");
        assertThatThrownBy(() -> spark.column("REFRESH CACHE lake.sales.shares"))
                .hasMessageContaining("by zero");
        awaitSum("roundhouse_spark_cache_refreshes_total{result='error'}", 1);
        awaitSum("ALERTS{alertname='RoundhouseCacheRefreshFailing', cache='lake.sales.shares'}", 1);

        spark.column("DELETE FROM lake.sales.stock WHERE crates = 0");
        spark.column("REFRESH CACHE lake.sales.shares");
        awaitSum("roundhouse_spark_cache_refreshes_total{result='success'}", 2);
        awaitSum("roundhouse_spark_cache_refresh_failing" + cache, 0);
        awaitSum("roundhouse_spark_cache_hits_total" + cache, 1);
    }

    @Test
    @Order(5)
    void anUpgradeShowsAndChangesNoName() throws SQLException {
        String old = sandbox.generation("adhoc");
        try (Connection connection = trino.connect()) {
            // An open transaction keeps the old generation until its drain has been scraped.
            connection.setAutoCommit(false);
            assertThat(Client.column(connection, "SELECT version()")).containsExactly("476");
            sandbox.patch(TrinoCluster.class, "adhoc", "spec: {version: '483'}");
            patiently("the drain")
                    .until(() -> prometheus.sum("roundhouse_generation_draining{generation='" + old + "'}") == 1);
            awaitSum("roundhouse_cluster_generations{cluster='adhoc', phase='draining'}", 1);
            awaitPositive("roundhouse_cluster_rollout_seconds{cluster='adhoc'}");
            connection.commit();
        }
        patiently("the old generation to go")
                .untilAsserted(() -> Sandbox.assertSettled(sandbox.get(TrinoCluster.class, "adhoc")));
        assertThat(trino.value("SELECT version()")).isEqualTo("483");
        awaitEveryTargetUp();
        awaitSum("roundhouse_cluster_rollout_seconds{cluster='adhoc'}", 0);
        awaitSum("roundhouse_cluster_info{cluster='adhoc'}", 1);
        awaitSum("roundhouse_cluster_info{cluster='adhoc', version='483'}", 1);

        String present = sandbox.generation("adhoc");
        for (String component : List.of("coordinator", "worker")) {
            String selector = "{generation='%s', component='%s'}";
            assertThat(prometheus.labelValues(selector.formatted(present, component), "__name__"))
                    .contains("roundhouse_trino_node_memory_bytes")
                    .containsExactlyInAnyOrderElementsOf(
                            prometheus.labelValues(selector.formatted(old, component), "__name__"));
        }
    }

    @Test
    @Order(6)
    void offloadCountsEnginesAndReasons() throws SQLException {
        sandbox.patch(SparkCluster.class, "etl", "spec: {offload: {group: adhoc}}");
        Client insisting = spark.with("sessionProperties", "engine:trino");
        soon("offload")
                .ignoreExceptionsInstanceOf(SQLException.class)
                .until(() -> insisting.value("SELECT 1").equals("1"));
        for (int round = 1; round <= 2; round++) {
            assertThat(spark.value("SELECT size(sentences('Go. Now.'))")).isEqualTo("2");
            awaitSum("roundhouse_spark_offload_reads_total{engine='spark'}", round);
            awaitSum("roundhouse_spark_offload_fallbacks_total{reason='function'}", round);
            awaitSum("roundhouse_spark_offload_obstacles_total{subject='Sentences'}", round);
        }
        awaitPositive("roundhouse_spark_offload_reads_total{engine='trino'}");
    }

    @Test
    @Order(7)
    void aDegradedResourceStartsItsAlertAndNothingPlannedFiredOne() {
        sandbox.apply(Sandbox.manifest(
                "Catalog",
                "broken",
                "{connector: tpch, secretProperties: {tpch.column-naming: {name: absent, key: style}}}"));
        awaitSum("ALERTS{alertname='RoundhouseResourceDegraded', name='broken'}", 1);

        assertThat(prometheus.labelValues("ALERTS{alertstate='firing'}", "alertname"))
                .isEmpty();
        assertThat(prometheus.get("rules", Map.of()).findValuesAsText("health")).containsOnly("ok");
    }

    @Test
    @Order(8)
    void everyPanelAndVariableHasData() throws IOException {
        assertThat(chart.all("ConfigMap")).hasSizeGreaterThanOrEqualTo(5);
        List<String> blanks = new ArrayList<>();
        for (JsonNode configMap : chart.all("ConfigMap")) {
            for (Dashboard.Choice choice : Dashboard.Choice.values()) {
                blanks.addAll(new Dashboard(configMap, prometheus).blanks(choice, sandbox.name));
            }
        }
        assertThat(blanks)
                .withFailMessage("These have no data:%n%s", String.join("\n", blanks))
                .isEmpty();
    }

    @Test
    @Order(9)
    void theAlertsAndTheDocsNameWhatIsServed() throws IOException {
        List<String> served = prometheus.labelValues("{__name__=~'roundhouse_.+', __name__!~'.+_created'}", "__name__");
        assertThat(served)
                .containsAll(
                        find("\\b(roundhouse_\\w+)", chart.all("PrometheusRule").toString()));

        String page = Files.readString(Command.ROOT.resolve("docs/monitoring.md"));
        assertThat(served.stream().map(name -> name.replaceAll("^roundhouse_|_(bucket|count|sum)$", "")))
                .hasSameElementsAs(find("(?m)^\\| `(\\w+)` \\| (?:counter|gauge|histogram) \\|", page));
    }

    @Test
    @Order(10)
    void noLabelHoldsAUserOrAQueryId() {
        assertThat(prometheus
                        .get("series", Map.of("match[]", EVERYTHING))
                        .valueStream()
                        .map(JsonNode::toString))
                .anyMatch(series -> series.contains("people.${USER}"))
                .noneMatch(series -> series.contains(Platform.USER)
                        || QUERY_ID.matcher(series).find())
                // Prometheus gives this prefix to a label that clashes with one of the PodMonitor's.
                .noneMatch(series -> series.contains("\"exported_"));
    }

    private void awaitEveryTargetUp() {
        soon("every target to be up")
                .untilAsserted(() -> assertThat(prometheus
                                .query("up")
                                .valueStream()
                                .map(series -> series.at("/metric/app").asText()
                                        + (series.at("/value/1").asText().equals("1") ? "" : " is down: " + series)))
                        .containsExactlyInAnyOrder(
                                "roundhouse-operator",
                                "roundhouse-router",
                                "roundhouse-audit",
                                "roundhouse-pushdown",
                                "spark",
                                "trino",
                                "trino"));
    }

    private void awaitSum(String series, int expected) {
        soon(series)
                .untilAsserted(() -> assertThat(prometheus.sum(here(series))).isEqualTo(expected));
    }

    private void awaitPositive(String series) {
        soon(series)
                .untilAsserted(() -> assertThat(prometheus.sum(here(series))).isPositive());
    }

    /** The operator also tells of other namespaces. */
    private String here(String series) {
        return "(%s) and on (namespace) roundhouse_resource_condition{namespace='%s'}".formatted(series, sandbox.name);
    }

    private static ConditionFactory soon(String what) {
        return patiently(what).atMost(Duration.ofMinutes(2));
    }

    private Future<String> submitToTrino() {
        FutureTask<String> answer = new FutureTask<>(() -> trino.value("SELECT 1"));
        Thread.ofVirtual().start(answer);
        return answer;
    }

    private static List<String> find(String regex, String text) {
        List<String> found = Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(found).as(regex).isNotEmpty();
        return found;
    }
}
