package dev.roundhouse.spark.acceptance.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.RulingOrder;
import dev.roundhouse.api.live.SparkRequest;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.acceptance.Records;
import dev.roundhouse.spark.acceptance.SharedSpark;
import dev.roundhouse.spark.testing.ManagedRouter;
import dev.roundhouse.spark.testing.SelfSigned;
import dev.roundhouse.spark.testing.SparkProcess;
import io.trino.jdbc.TrinoConnection;
import io.trino.jdbc.TrinoDriver;
import io.trino.jdbc.TrinoResultSet;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real router, authenticating, before the real driver. The group adhoc is Trino's, and has no cluster. */
@ExtendWith(SharedSpark.Resolver.class)
class RouterRulesIT {
    private static final String PASSWORD = "opensesame";
    private static final String HASH = "$2y$04$D52ntLDNFCuNLCguqYuW6uo/5m/g0vb5X9.f8.Pt4FMANI7JngQj6";
    private static final String SPEC = """
            {'authentication': {'type': 'Password', 'password': {'secretName': 'users'}},
             'groups': [{'name': 'adhoc', 'maxQueued': 0}],
             'rules': [
              {'name': 'admins', 'match': {'userGroups': ['admins']}, 'route': 'etl'},
              {'name': 'plans', 'match': {'users': ['planner'], 'statementTypes': ['EXPLAIN']}, 'route': 'etl'},
              {'name': 'payroll', 'match': {'tables': ['lake.rules_hr.*']}, 'deny': 'Not here.'},
              {'name': 'loads', 'match': {'users': ['loader'], 'writes': true}, 'route': 'etl'},
              {'name': 'looks', 'match': {'users': ['loader']}, 'route': 'adhoc'},
              {'name': 'read-only', 'match': {'writes': true}, 'deny': 'You may only read.'},
              {'name': 'slow', 'match': {'users': ['slow']}, 'route': 'etl', 'rateLimit': {'queriesPerMinute': 1, 'burst': 2}},
              {'name': 'readers', 'route': 'etl', 'sessionProperties': {'spark.sql.ansi.enabled': 'false'}}]}
            """;

    @TempDir
    static Path folder;

    private static SharedSpark spark;
    private static SelfSigned certificate;
    private static ManagedRouter router;

    @BeforeAll
    static void start(SharedSpark shared) throws Exception {
        spark = shared;
        certificate = SelfSigned.create(folder);
        String keyAndCertificate = Files.readString(certificate.keystoreFile());
        Map<String, String> credentials = Map.of(
                "passwordFile",
                Stream.of("root", "ana", "loader", "slow", "planner")
                        .map(user -> user + ":" + HASH)
                        .collect(joining("\n")),
                "groupFile",
                "admins:root",
                "tlsCertificate",
                Files.readString(certificate.authorityFile()),
                "tlsKey",
                keyAndCertificate.substring(0, keyAndCertificate.indexOf("-----BEGIN CERTIFICATE")));
        int livePort = SparkProcess.freePort();
        router = new ManagedRouter(
                folder, new ManagedRouter.Table(SPEC, credentials, spark.process(), true), livePort, livePort);
        router.awaitStarted();
        run("root", "CREATE TABLE lake.rules_hr.pay USING iceberg AS SELECT 7 AS salary_of_the_boss");
        run("root", "CREATE TABLE lake.rules_sales.orders USING iceberg AS SELECT 1 AS id");
        run("root", "CREATE VIEW spark_catalog.default.rules_pay AS TABLE lake.rules_hr.pay");
        run("root", "INSERT OVERWRITE DIRECTORY '" + files() + "' USING parquet TABLE lake.rules_hr.pay");
    }

    @AfterAll
    static void stop() throws SQLException {
        try (ManagedRouter _ = router) {
            run("root", "DROP VIEW spark_catalog.default.rules_pay");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM lake.rules_hr.pay",
                "SELECT * FROM `lake`.`rules_hr`.`pay`",
                "FROM lake.rules_hr.pay |> SELECT *",
                "SELECT * FROM IDENTIFIER('lake.rules' || '_hr.pay')",
                "EXECUTE IMMEDIATE 'SELECT * FROM IDENTIFIER(?)' USING 'lake.rules_hr.pay'",
                "SELECT record_count + 6 FROM lake.rules_hr.pay.files",
                "SELECT * FROM spark_catalog.default.rules_pay",
                // To Trino these read no table: it knows no escape by backslash, and no comment inside a comment.
                "SELECT salary_of_the_boss, 'a\\', ' FROM lake.rules_hr.pay --'",
                "SELECT 7 /* /* */ -- */ FROM lake.rules_hr.pay",
                "SELECT * FROM parquet.`FILES`"
            })
    void aDenyRuleHoldsBySparksFacts(String text) throws SQLException {
        String sql = text.replace("FILES", files().toString());
        assertThat(run("root", sql)).isEqualTo("7");
        assertThatThrownBy(() -> run("ana", sql)).hasMessageContaining("Denied by rule payroll");
    }

    @Test
    void anErrorTellsNothingOfADeniedTable() {
        String sql = "SELECT `salary` FROM lake.rules_hr.pay";
        assertThatThrownBy(() -> run("root", sql)).hasMessageContaining("salary_of_the_boss");
        assertThatThrownBy(() -> run("ana", sql)).hasMessageEndingWith("Denied by rule payroll: Not here.");
    }

    @Test
    void aRecordHasTheRuleThatSparksFactsChose() {
        // By its text the router sends it on under the rule readers.
        String sql = "SELECT 'recorded' FROM spark_catalog.default.rules_pay";
        assertThatThrownBy(() -> run("ana", sql)).hasMessageContaining("Denied by rule payroll");

        QueryRecord record = new Records(spark.process())
                .one(found -> found.statement().sql().equals(sql));
        assertThat(record.outcome()).isEqualTo(QueryRecord.Outcome.DENIED);
        assertThat(record.route().rule()).isEqualTo("payroll");
        assertThat(record.route().router()).isNotNull();
        assertThat(record.client().verified()).isTrue();
        assertThat(record.statement().tables()).containsExactly("lake.rules_hr.pay", "spark_catalog.default.rules_pay");
    }

    @Test
    void aRuleCanAllowExplainAlone() throws SQLException {
        String sql = "SELECT * FROM lake.rules_hr.pay";

        assertThat(run("planner", "EXPLAIN " + sql)).contains("BatchScan lake.rules_hr.pay");
        assertThatThrownBy(() -> run("planner", sql)).hasMessageContaining("Denied by rule payroll");
    }

    @Test
    void sparksOwnSyntaxPassesWhereTheRulesAllowIt() throws SQLException {
        assertThat(run("ana", "SELECT `a` FROM lake.rules_sales.orders LATERAL VIEW explode(array(id)) AS a"))
                .isEqualTo("1");
    }

    @Test
    void theLimitsHoldWhateverTheRulesAllow() throws SQLException {
        String variable = "${env:" + LiveChannel.SECRET_VARIABLE + "}";
        assertThat(run("root", "SELECT '" + variable + "'")).isEqualTo(variable);
        assertThatThrownBy(() -> run("root", "SELECT reflect('java.lang.System', 'getProperty', 'java.version')"))
                .hasMessageContaining("spec.sql.allowCode");
        assertThatThrownBy(() -> run("root", "SELECT * FROM text.`" + certificate.keystoreFile() + "`"))
                .hasMessageContaining("spec.sql.localFolders");
        assertThatThrownBy(() -> run("root", "SET spark.sql.catalog.lake.warehouse"))
                .hasMessageContaining("may not read");
    }

    @Test
    void writesDecideWhetherAndWhere() throws SQLException {
        run("loader", "CREATE TABLE lake.rules_sales.loaded (id INT) USING iceberg");
        String write = "FROM lake.rules_sales.orders INSERT OVERWRITE lake.rules_sales.loaded SELECT id";
        assertThatThrownBy(() -> run("ana", write)).hasMessageContaining("Denied by rule read-only");
        assertThat(run("ana", "SELECT count(*) FROM lake.rules_sales.loaded")).isEqualTo("0");
        run("loader", write);
        assertThat(run("ana", "SELECT count(*) FROM lake.rules_sales.loaded")).isEqualTo("1");

        assertThatThrownBy(() -> run("loader", "SELECT 1")).hasMessageContaining("adhoc");
        assertThatThrownBy(() -> run("loader", "/* /* */ INSERT */ SELECT 1"))
                .hasMessageContaining("as Spark reads it, to group adhoc");
    }

    @Test
    void forcedPropertiesHold() throws SQLException {
        assertThatThrownBy(() -> run("root", "SELECT 1 / 0")).hasMessageContaining("DIVIDE_BY_ZERO");
        try (Connection connection = connect("ana", PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute("SET spark.sql.ansi.enabled = true");
            // The driver takes these for the same property, which the router can't know.
            for (String spelling : List.of("spark_sql_ansi_enabled", "SPARK_SQL.ansi_enabled")) {
                connection.unwrap(TrinoConnection.class).setSessionProperty(spelling, "true");
            }
            assertThat(firstValue(statement, "SELECT 1 / 0")).isNull();
            assertThat(firstValue(statement, "FROM range(1) |> SELECT 1 / id")).isNull();
        }
    }

    @Test
    void aRateLimitCountsEachStatementOnce() throws SQLException {
        run("slow", "SELECT 1");
        run("slow", "FROM range(1)");
        assertThatThrownBy(() -> run("slow", "FROM range(1)")).hasMessageContaining("Rule slow limits each user");
    }

    @Test
    void onlyItsUserKillsAQuery() throws SQLException {
        try (Connection connection = connect("root", PASSWORD);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("FROM range(0, 100000000, 1, 1000)")) {
            String kill = "CALL system.runtime.kill_query('"
                    + rows.unwrap(TrinoResultSet.class).getQueryId() + "')";
            assertThatThrownBy(() -> run("loader", kill)).hasMessageContaining("is another user's");
            run("root", kill);
            assertThatThrownBy(() -> {
                        while (rows.next()) {
                            rows.getLong(1);
                        }
                    })
                    .hasMessageContaining("killed");
        }
    }

    @Test
    void onlyTheRouterVouchesForAUser() throws SQLException {
        requireRouter(true);
        try {
            assertThat(run("ana", "SELECT current_user()")).isEqualTo("ana");
            try (Connection wrong = connect("ana", "guess");
                    Connection direct = spark.connect("root")) {
                assertThatThrownBy(() -> wrong.createStatement().execute("SELECT 1"))
                        .hasMessageContaining("Authentication failed");
                assertThatThrownBy(() -> direct.createStatement().execute("SELECT 1"))
                        .hasMessageContaining("router");
            }
        } finally {
            requireRouter(false);
        }
    }

    @Test
    void anotherReplicaRulesOnAQueryWhoseOwnHasGone() throws Exception {
        String spec = """
                {'authentication': {'type': 'None'}, 'rules': [
                  {'name': 'payroll', 'match': {'tables': ['lake.rules_hr.*']}, 'deny': 'Not here.'},
                  {'name': 'rest', 'route': 'etl'}]}""";
        ManagedRouter.Table waiting = new ManagedRouter.Table(spec, Map.of(), spark.process(), false);
        int first = SparkProcess.freePort();
        int second = SparkProcess.freePort();
        try (ManagedRouter leaving = new ManagedRouter(folder, waiting, first, second);
                ManagedRouter staying = new ManagedRouter(folder, waiting, second, first);
                HttpClient http = HttpClient.newHttpClient()) {
            staying.awaitStarted();
            leaving.awaitStarted();
            Map<?, ?> denied = submit(http, leaving, "FROM lake.rules_hr.pay");
            Map<?, ?> allowed = submit(http, leaving, "FROM lake.rules_sales.orders");
            leaving.terminate();
            staying.write(new ManagedRouter.Table(spec, Map.of(), spark.process(), true));

            assertThat(finish(http, staying, allowed)).contains("data=[[1]]");
            assertThat(finish(http, staying, denied))
                    .contains("Denied by rule payroll")
                    .doesNotContain("data=");
        }
    }

    @Test
    void theConsoleOpensAndCancelsAQuery() throws Exception {
        String spec = "{'authentication': {'type': 'None'}, 'rules': [{'name': 'all', 'route': 'etl'}]}";
        int livePort = SparkProcess.freePort();
        try (ManagedRouter open = new ManagedRouter(
                        folder, new ManagedRouter.Table(spec, Map.of(), spark.process(), true), livePort, livePort);
                HttpClient http = HttpClient.newHttpClient()) {
            Map<?, ?> page =
                    submit(http, open.awaitStarted(), "SELECT max(hash(id)) FROM range(0, 1000000000000000, 1, 2)");
            while (!((Map<?, ?>) page.get("stats")).get("state").equals("RUNNING")) {
                page = send(http, HttpRequest.newBuilder(URI.create((String) page.get("nextUri"))));
            }
            URI link = URI.create((String) page.get("infoUri"));
            assertThat(http.send(HttpRequest.newBuilder(link).build(), HttpResponse.BodyHandlers.discarding())
                            .headers()
                            .firstValue("Location"))
                    .hasValue("/console/#/queries/" + page.get("id"));

            String path = "/console/api/queries/" + page.get("id");
            HttpRequest.Builder look = HttpRequest.newBuilder(link.resolve(path))
                    .headers("X-Trino-User", "ana", "X-Roundhouse-Console", "1");
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(send(http, look).toString())
                            .contains("outcome=RUNNING", "engine=spark", "rule=all"));
            assertThat(send(
                            http,
                            look.copy().uri(link.resolve(path + "/cancel")).POST(HttpRequest.BodyPublishers.noBody())))
                    .isEmpty();
            assertThat(finish(http, open, page)).contains("ADMINISTRATIVELY_KILLED");
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(send(http, look).toString()).contains("outcome=CANCELED"));
        }
    }

    /** Each also tries to keep the router's order from the driver. */
    private static Map<?, ?> submit(HttpClient http, ManagedRouter to, String sql) throws Exception {
        return send(
                http,
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + to.port() + "/v1/statement"))
                        .headers("X-Trino-User", "ana", RulingOrder.HEADER, "forged")
                        .POST(HttpRequest.BodyPublishers.ofString(sql)));
    }

    private static String finish(HttpClient http, ManagedRouter through, Map<?, ?> submitted) throws Exception {
        StringBuilder pages = new StringBuilder();
        for (Map<?, ?> page = submitted; page.get("nextUri") instanceof String next; pages.append(page)) {
            page = send(
                    http,
                    HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + through.port()
                            + URI.create(next).getRawPath())));
        }
        return pages.toString();
    }

    private static Map<?, ?> send(HttpClient http, HttpRequest.Builder request) throws Exception {
        return Json.read(
                http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body(), Map.class);
    }

    private static void requireRouter(boolean required) {
        long revision = spark.process().report().revision() + 1;
        spark.process()
                .exchange(new SparkRequest(
                        new SparkSettings(
                                revision, List.of(), List.of(), SqlSpec.DEFAULT, required, AuditSettings.NONE),
                        null,
                        null));
    }

    private static Path files() {
        return spark.localFolder().resolve("rules");
    }

    private static String run(String user, String sql) throws SQLException {
        try (Connection connection = connect(user, PASSWORD);
                Statement statement = connection.createStatement()) {
            return firstValue(statement, sql);
        }
    }

    static String firstValue(Statement statement, String sql) throws SQLException {
        if (!statement.execute(sql)) {
            return "";
        }
        try (ResultSet rows = statement.getResultSet()) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }

    private static Connection connect(String user, String password) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "user",
                user,
                "password",
                password,
                "SSL",
                "true",
                "SSLTrustStorePath",
                certificate.authorityFile().toString()));
        return new TrinoDriver().connect("jdbc:trino://127.0.0.1:" + router.tlsPort(), properties);
    }
}
