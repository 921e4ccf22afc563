package dev.roundhouse.router;

import static dev.roundhouse.router.Queries.connect;
import static dev.roundhouse.router.Queries.finish;
import static dev.roundhouse.router.Queries.poll;
import static dev.roundhouse.router.Queries.value;
import static dev.roundhouse.router.RouterProcess.PATIENCE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The rules and the rest of the protocol, as JDBC, the CLI and the Python client meet them before real Trino. */
@ExtendWith(Trinos.Shared.class)
@Timeout(value = 3, unit = TimeUnit.MINUTES)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClientsIT {
    private static final String ANA = "X-Trino-User: ana";
    private static final String OLE = "X-Trino-User: ole";
    private static final String DENIED = "Denied by rule no-customers: Customers are private.";
    private static final String NODE = "SELECT node_id FROM system.runtime.nodes";

    private Trinos trinos;
    private Path manifest;
    private RouterProcess router;
    private int port;
    private String url;

    @BeforeAll
    void start(Trinos shared, @TempDir Path folder) throws IOException {
        trinos = shared;
        manifest = Files.writeString(folder.resolve("router.yaml"), Manifests.withSpec("""
                trustedProxies: [127.0.0.1, 10.0.0.0/8]
                groups:
                  - {name: old, external: [{name: a, url: "%1$s"}]}
                  - {name: new, external: [{name: b, url: "%2$s"}]}
                  - {name: both, external: [{name: c, url: "%1$s"}, {name: d, url: "%2$s"}]}
                rules:
                  - {name: no-customers, match: {tables: ["tpch.*.customer"]}, deny: Customers are private.}
                  - {name: outside, match: {clientAddresses: [192.0.2.0/24]}, deny: Not from there.}
                  - name: hurried
                    match: {users: [hal]}
                    route: new
                    sessionProperties: {query_max_run_time: 77m}
                  - {name: rationed, match: {users: [rae]}, route: new, rateLimit: {queriesPerMinute: 1, burst: 2}}
                  - {name: spread, match: {users: [bo]}, route: both}
                  - {name: legacy, match: {sources: [legacy]}, route: old}
                  - {name: ole, match: {users: [ole]}, route: old}
                  - {name: rest, match: {users: [ana, eve]}, route: new}
                """.formatted(
                        trinos.oldest().uri(), trinos.newest().uri())));
        router = RouterProcess.alone(manifest);
        port = router.port();
        url = "http://127.0.0.1:" + port;
    }

    @AfterAll
    void stop() throws IOException {
        router.close();
        assertThat(router.log()).doesNotContain("/v1/statement/", "ERROR", "\tat ");
    }

    @Test
    void aDenialIsASqlErrorInEveryClient() throws SQLException {
        String sql = "SELECT count(*) FROM tpch.tiny.customer";
        try (Connection connection = connect(port, "user=ana")) {
            assertThatThrownBy(() -> value(connection, sql)).hasMessageEndingWith(DENIED);
        }
        Programs.Result cli = Programs.cli(url, "ana", "USE tpch.tiny; SELECT 6 * 7000; TABLE customer");
        assertThat(cli.exitCode()).isEqualTo(1);
        assertThat(cli.output()).contains("42000\n", "failed: " + DENIED);
        assertThat(Programs.python(url, "ana", sql))
                .isEqualTo(new Programs.Result(1, "TrinoUserError PERMISSION_DENIED " + DENIED + "\n"));
    }

    @Test
    void pythonRunsTransactionsAndPreparedStatements() {
        assertThat(Programs.python(
                        url,
                        "ana",
                        "--transaction",
                        "PREPARE p FROM SELECT count(*) FROM tpch.tiny.nation",
                        "EXECUTE p"))
                .isEqualTo(new Programs.Result(0, "[[25]]\n"));
    }

    @Test
    void rulesSeeThroughAPreparedStatementThatTrinoCompressed() throws IOException {
        String text = "SELECT count(*) FROM customer WHERE name <> '" + "x".repeat(5000) + "'";
        Wire.Reply reply = Wire.submit(trinos.newest().uri().getPort(), "PREPARE p FROM " + text, ANA);
        while (reply.header("X-Trino-Added-Prepare") == null) {
            reply = poll(reply);
        }
        String prepared = "X-Trino-Prepared-Statement: " + reply.header("X-Trino-Added-Prepare");
        assertThat(prepared).contains("zstd");
        assertThat(Wire.submit(port, "EXECUTE p", ANA, prepared, "X-Trino-Catalog: TPCH", "X-Trino-Schema: tiny")
                        .text())
                .contains(DENIED);
        assertThat(Wire.submit(port, "EXECUTE p", ANA, prepared, "X-Trino-Catalog: system", "X-Trino-Schema: runtime")
                        .text())
                .contains("/cluster/b/");
    }

    @Test
    void jdbcsPreparedStatementsPassTheRules() throws SQLException {
        for (boolean explicit : List.of(true, false)) {
            try (Connection connection = connect(port, "user=ana&explicitPrepare=" + explicit)) {
                assertThatThrownBy(() -> connection
                                .prepareStatement("SELECT name FROM tpch.tiny.customer")
                                .executeQuery())
                        .hasMessageContaining(DENIED);
            }
        }
    }

    @Test
    void theTextThatIsAnalysedIsTheTextThatRuns() throws IOException {
        byte[] wide = "TABLE tpch.tiny.customer".getBytes(UTF_16);
        assertThat(Wire.send(port, "POST /v1/statement", wide, ANA, "Content-Type: text/plain; charset=utf-16")
                        .text())
                .contains("NOT_SUPPORTED", "UTF-8 or ISO-8859-1 only");
        byte[] latin = "SELECT 'é'".getBytes(ISO_8859_1);
        assertThat(finish(
                        Wire.send(port, "POST /v1/statement", latin, ANA, "Content-Type: text/plain; charset=latin1")))
                .isEqualTo("é");
    }

    @Test
    void aForcedPropertyReplacesTheClients() throws IOException {
        finish(Wire.submit(
                port,
                "SELECT 'forced'",
                "X-Trino-User: hal",
                "X-Trino-Session: query_max_run_time=9d,query_priority=2",
                "x-trino-session:  query_max_run_time = 8d"));
        assertThat(trinos.queries("'forced'")
                        .getFirst()
                        .getJsonObject("session")
                        .getJsonObject("systemProperties"))
                .isEqualTo(JsonObject.of("query_max_run_time", "77m", "query_priority", "2"));
        assertThat(Wire.submit(port, "WITH SESSION query_max_run_time = '9d' SELECT 1", "X-Trino-User: hal")
                        .text())
                .contains("Denied by rule hurried");
    }

    @Test
    void aRateLimitNamesItsRuleAndExplainSpendsNone() throws Exception {
        for (int i = 0; i < 3; i++) {
            JsonObject explained = Wire.send(
                            port, "POST /v1/explain", "TABLE tpch.tiny.region".getBytes(UTF_8), "X-Trino-User: rae")
                    .json();
            assertThat(explained.getMap()).containsEntry("rule", "rationed").containsEntry("group", "new");
            assertThat(explained.getJsonObject("facts").getJsonArray("tables")).containsExactly("tpch.tiny.region");
            assertThat(explained.getJsonArray("rules").size()).isEqualTo(4);
        }
        assertThat(trinos.queries("TABLE tpch.tiny.region")).isEmpty();
        for (int i = 0; i < 2; i++) {
            assertThat(Wire.submit(port, "SELECT 1", "X-Trino-User: rae").text())
                    .contains("nextUri");
        }
        try (Connection connection = connect(port, "user=rae")) {
            assertThatThrownBy(() -> value(connection, "SELECT 1")).hasMessageContaining("Rule rationed limits");
        }
    }

    @Test
    void theSubcommandExplainsToPeople() {
        String file = manifest.toString();
        assertThat(Programs.router("", "explain", file, "--user", "hal", "-- why\nSELECT 1")
                        .output())
                .startsWith("Rule hurried routes the query to group new.\nIt forces query_max_run_time = 77m.")
                .contains("no-customers is passed over");
        assertThat(Programs.router(
                                "\uFEFFSELECT *\r\nFROM tiny.customer;\r\n",
                                "explain",
                                file,
                                "--user",
                                "ana",
                                "--catalog",
                                "tpch")
                        .output())
                .startsWith(DENIED + "\n")
                .contains("tables: tpch.tiny.customer");
    }

    @Test
    void aTrustedProxyTellsTheAddressAndTheUrl() throws IOException {
        assertThat(Wire.submit(port, "SELECT 1", ANA, "X-Forwarded-For: 198.51.100.1, 192.0.2.7, 10.1.1.1")
                        .text())
                .contains("Denied by rule outside");
        assertThat(Wire.submit(
                                port,
                                "SELECT 1",
                                ANA,
                                "X-Forwarded-For: 192.0.2.7, 198.51.100.1",
                                "X-Forwarded-Proto: https",
                                "X-Forwarded-Host: sql.test",
                                "X-Forwarded-Port: 444")
                        .json()
                        .getString("nextUri"))
                .startsWith("https://sql.test:444/cluster/b/");
    }

    @Test
    void queriesGoToTheClusterWithFewer() throws Exception {
        trinos.cancelAll();
        for (int i = 0; i < 8; i++) {
            Queries.leaveRunning(trinos.oldest().uri().getPort(), "SELECT 1", OLE);
            Queries.leaveRunning(trinos.newest().uri().getPort(), "SELECT 1", "X-Trino-User: roundhouse-operator");
        }
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(
                        () -> assertThat(Queries.clustersUsed(port, "user=bo")).containsExactly("trino-483"));
        trinos.cancelAll();
    }

    @Test
    void aKillReachesTheOwningClusterIfTheUserMay() throws Exception {
        String id = Queries.leaveRunning(port, "SELECT 'victim'", ANA, "X-Trino-Source: legacy");
        String kill = "CALL system.runtime.kill_query(query_id => '" + id + "', message => 'enough')";
        try (Connection stranger = connect(port, "user=eve");
                Connection owner = connect(port, "user=ana")) {
            assertThatThrownBy(() -> stranger.createStatement().execute(kill))
                    .hasMessageContaining("is another user's, and outside group new");
            assertThatThrownBy(() -> owner.createStatement().execute(kill.replace(id, "20200101_000000_00000_aaaaa")))
                    .hasMessageContaining("has query 20200101_000000_00000_aaaaa");
            owner.setAutoCommit(false);
            assertThat(value(owner, NODE)).isEqualTo("trino-483");
            owner.createStatement().execute(kill);
            owner.commit();
        }
        assertThat(Wire.send(port, "GET /v1/query/" + id, ANA).text()).contains("ADMINISTRATIVELY_KILLED", "enough");
    }

    @Test
    void theQueryResourcePassesTheRulesAndFindsTheOwner() throws IOException {
        String killed = "/v1/query/" + Queries.leaveRunning(port, "SELECT 1", OLE);
        String canceled = "/v1/query/" + Queries.leaveRunning(port, "SELECT 1", ANA);
        assertThat(Wire.send(port, "GET " + killed, "X-Trino-User: nobody").text())
                .contains("no rule");
        assertThat(Wire.send(port, "DELETE " + killed, ANA).status()).isEqualTo(403);
        assertThat(Wire.send(port, "GET " + killed + "x", OLE).status()).isEqualTo(410);

        assertThat(Wire.send(port, "PUT " + killed + "/killed", "why not".getBytes(UTF_8), OLE)
                        .status())
                .isEqualTo(202);
        assertThat(Wire.send(port, "DELETE " + canceled, "X-Trino-User: eve").status())
                .isEqualTo(204);
        await().atMost(PATIENCE).untilAsserted(() -> {
            assertThat(Wire.send(port, "GET " + killed, OLE).text()).contains("why not");
            assertThat(Wire.send(port, "GET " + canceled, ANA).text()).contains("USER_CANCELED");
        });
    }

    @Test
    void aPartialCancelEndsALongScanWithWhatItHas() throws IOException {
        Wire.Reply reply = Wire.submit(port, "SELECT max(length(comment)) FROM tpch.sf100000.orders", ANA);
        Set<String> canceled = new HashSet<>();
        while (reply.json().containsKey("nextUri")) {
            String partial = reply.json().getString("partialCancelUri");
            if (partial != null && canceled.add(partial)) {
                assertThat(Wire.send(port, "DELETE " + URI.create(partial).getPath())
                                .status())
                        .isEqualTo(204);
            }
            reply = poll(reply);
        }
        assertThat(canceled).isNotEmpty();
    }

    @Test
    void speaksHttp2WithoutTlsAndWithLargeHeaders() throws Exception {
        try (HttpClient client = HttpClient.newHttpClient()) {
            assertThat(Queries.overHttp2(client, url, "SELECT 1", "X-Trino-User", "ana"))
                    .isEqualTo("1");
            assertThat(Queries.overHttp2(
                            client,
                            url,
                            "SELECT 2",
                            "X-Trino-User",
                            "ana",
                            "X-Trino-Client-Info",
                            "x".repeat(2_000_000)))
                    .isEqualTo("2");
        }
    }
}
