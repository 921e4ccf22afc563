package dev.roundhouse.router;

import static dev.roundhouse.router.RouterProcess.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.OffloadRequest.Action;
import dev.roundhouse.api.live.OffloadRequest.Reply;
import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.router.OffloadingDriver.Answer;
import dev.roundhouse.router.auth.TestAuthority;
import dev.roundhouse.router.auth.TestIssuer;
import dev.roundhouse.router.auth.TestPasswords;
import dev.roundhouse.router.manifest.ManifestReader;
import dev.roundhouse.trino.testing.TrinoProcess;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Two replicas before real Trino. The driver is a stub that hands the test its order. */
@ExtendWith(Trinos.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class OffloadIT {
    private static final String KEY = "the ruling key of the driver";
    private static final String NONE = "{type: None}";
    private static final String PASSWORDS =
            "{type: Password, password: {secretName: users}," + " impersonation: [{users: [ana], mayActAs: [eve]}]}";
    private static final String RULES = """
            tls: {secretName: tls}
            rules:
              - {name: no-nations, match: {tables: [tpch.tiny.nation]}, deny: Not for you.}
              - {name: once, match: {users: [cy]}, route: etl, rateLimit: {queriesPerMinute: 1, burst: 1}}
              - {name: spark-sql, route: etl, sessionProperties: {spark.sql.shuffle.partitions: "3"}}
            """;
    private static final Offload ADHOC = new Offload("adhoc", null, Map.of("tpch", "tpch"), Map.of());
    private static final String WHO = "SELECT current_user || ' in ' || array_join(current_groups(), ',')";
    private static final String LONG_RESULT = "SELECT rpad(comment, 200, 'é') FROM tpch.tiny.lineitem";

    private final Vertx vertx = Vertx.vertx();
    private final StubCoordinator driver = new StubCoordinator(vertx, "driver");
    private RouterCredentials credentials;
    private ManagedTrino trino;
    private ManagedBackend stock;
    private RouterProcess one;
    private RouterProcess other;
    private HttpClient https;
    private long revision;

    @BeforeAll
    void start(@TempDir Path folder, Trinos trinos) throws IOException {
        trino = ManagedTrino.launch(folder, "adhoc", "adhoc", "adhoc-1");
        stock = new ManagedBackend(
                "adhoc-2", "adhoc", trinos.oldest().uri().toString(), true, 1, null, null, null, null);
        driver.answer(request -> request.response()
                .putHeader("X-Roundhouse-Engine", "trino")
                .end(String.valueOf(request.getHeader(OffloadOrder.HEADER))));
        TestAuthority authority = new TestAuthority(folder);
        TestAuthority.Server server = authority.issue();
        credentials = new RouterCredentials(
                TestPasswords.line("ana", "pw"),
                "analysts:ana\nguests:eve\n",
                null,
                server.certificate(),
                server.key());
        https = HttpClient.newBuilder().sslContext(authority.clientContext()).build();
        Path settings =
                Files.writeString(folder.resolve("settings.json"), Json.write(table(NONE, "", ADHOC, Set.of())));
        List<Integer> ports = List.of(TrinoProcess.freePort(), TrinoProcess.freePort());
        one = RouterProcess.managedReplica(settings, ports.getFirst(), ports);
        other = RouterProcess.managedReplica(settings, ports.getLast(), ports);
        trino.process().awaitStarted();
        await().atMost(PATIENCE).ignoreExceptions().until(trino::ready);
    }

    @AfterAll
    void stop() throws IOException {
        try (ManagedTrino _ = trino;
                RouterProcess _ = one;
                RouterProcess _ = other;
                HttpClient _ = https) {
            assertThat(one.log() + other.log()).doesNotContain("ERROR ", "\tat ");
        } finally {
            vertx.close().await();
        }
    }

    @Test
    void runsAsTheUserWhoWasProvenOrImpersonated() throws Exception {
        install(table(PASSWORDS, "", ADHOC, Set.of(), trino.backend()));
        String ana = TestPasswords.basic("ana", "pw");
        assertThat(statement("Authorization", ana).column(other, WHO)).containsExactly("ana in analysts");
        assertThat(statement("Authorization", ana, "X-Trino-User", "eve").column(other, WHO))
                .containsExactly("eve in guests");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(trino.process().log())
                        .contains("\"from\":\"" + OffloadingDriver.QUERY_ID, "\"authenticatedUser\":\"ana\""));

        try (TestIssuer issuer = TestIssuer.start()) {
            String jwt = "{type: Jwt, jwt: {issuer: '%s', audience: %s, jwksUrl: '%s'}}"
                    .formatted(TestIssuer.ISSUER, TestIssuer.AUDIENCE, issuer.jwksUrl());
            install(table(jwt, "", ADHOC, Set.of(), trino.backend()));
            assertThat(statement("Authorization", "Bearer " + issuer.token("bo", "bi"))
                            .column(one, WHO))
                    .containsExactly("bo in bi");
        }
    }

    @Test
    void appliesNoRuleAgainAndNoneOfTheSparkSession(Trinos trinos) throws Exception {
        install(table(NONE, "", ADHOC, Set.of(), stock));
        OffloadingDriver cy = statement(
                "X-Trino-User", "cy",
                "X-Trino-Source", "notebook",
                "X-Trino-Client-Tags", "spark",
                "X-Trino-Catalog", "lake",
                "X-Trino-Time-Zone", "Asia/Kolkata",
                "X-Trino-Session", "spark.sql.ansi.enabled=false");

        assertThat(cy.order().catalogs()).isEqualTo(ADHOC.catalogs());
        assertThat(cy.column(one, "SELECT count(*) AS offloaded FROM tpch.tiny.nation"))
                .containsExactly("25");
        JsonObject session = trinos.queries("AS offloaded").getFirst().getJsonObject("session");
        assertThat(session.getString("user")).isEqualTo("cy");
        assertThat(session.getString("source")).isEqualTo("notebook");
        assertThat(session.getJsonArray("clientTags")).contains("spark");
        assertThat(session.getString("catalog")).isNull();
        assertThat(session.getJsonObject("systemProperties")).isEmpty();
        assertThat(cy.column(one, "SELECT current_timezone()")).containsExactly("UTC");
    }

    @Test
    void aQueryOutlastsItsReplicaADrainAndTheEndOfOffload() throws Exception {
        install(table(NONE, "", ADHOC, Set.of(), stock));
        OffloadingDriver ana = statement("X-Trino-User", "ana");
        Answer submitted = ana.ask(one, Action.SUBMIT, LONG_RESULT);
        install(table(NONE, "", null, Set.of(), closed(stock)));

        assertThat(ana.finish(other, submitted)).hasSize(60175).allMatch(value -> value.length() == 200);
        assertThat(ana.ask(one, Action.SUBMIT, "SELECT 1").text()).contains("have changed");
        assertThat(send("X-Trino-User", "ana", OffloadOrder.HEADER, "the client's own")
                        .body())
                .isEqualTo("null");
    }

    @Test
    void refusesAtOnceWhatTheGroupCannotTakeAndWakesIt(Trinos trinos) throws Exception {
        String others = "groups: [{name: adhoc, fallback: [spare], external: [{name: theirs, url: '%s'}]}]"
                .formatted(trinos.newest().uri());
        ManagedBackend spare = new ManagedBackend("spare-1", "spare", stock.url(), true, 1, null, null, null, null);
        install(table(NONE, others, ADHOC, Set.of(), spare, closed(stock)));
        OffloadingDriver ana = statement("X-Trino-User", "ana");
        assertThat(ana.ask(one, Action.SUBMIT, "SELECT 1"))
                .isEqualTo(new Answer(Reply.UNAVAILABLE, "Group adhoc has no managed cluster that is ready."));

        install(table(NONE, "", ADHOC, Set.of("adhoc")));
        assertThat(ana.ask(one, Action.SUBMIT, "SELECT 1").text()).contains("suspended");
        assertThat(one.report().waiting()).containsEntry("adhoc", 1);

        trinos.cancelAll();
        install(table(NONE, "groups: [{name: adhoc, maxRunning: 1}]", ADHOC, Set.of(), stock));
        Answer running = await().atMost(PATIENCE)
                .until(() -> ana.ask(one, Action.SUBMIT, LONG_RESULT), answer -> answer.kind() == Reply.PAGE);
        while (!running.page().containsKey("data")) {
            running = ana.ask(one, Action.POLL, running.next());
        }
        assertThat(ana.ask(one, Action.SUBMIT, "SELECT 1").text()).endsWith("ready and has room.");
        assertThat(ana.ask(other, Action.CANCEL, running.next()).kind()).isEqualTo(Reply.PAGE);
        await().atMost(PATIENCE)
                .until(() -> ana.ask(one, Action.SUBMIT, "SELECT 1").kind() == Reply.PAGE);
    }

    @Test
    void letsOnlyItsDriversReadsThrough() throws Exception {
        install(table(NONE, "", ADHOC, Set.of(), stock));
        OffloadingDriver ana = statement("X-Trino-User", "ana");
        assertThat(ana.ask(one, Action.SUBMIT, "CREATE SCHEMA tpch.mine"))
                .isEqualTo(new Answer(Reply.UNFIT, "Only a plain read may be offloaded."));
        assertThat(ana.ask(one, Action.POLL, "/cluster/adhoc-2/v1/query").text())
                .contains("not that of a statement");
        byte[] underAnotherKey = new LiveChannel("another key").seal(ana.request(Action.SUBMIT, "SELECT 1"));
        assertThat(ana.post(one, underAnotherKey).status()).isEqualTo(403);

        install(table(NONE, "", Offload.refused("adhoc", "It filters rows."), Set.of(), stock));
        assertThat(statement("X-Trino-User", "ana").order().refusal()).isEqualTo("It filters rows.");
        assertThat(ana.ask(one, Action.SUBMIT, "SELECT 1")).isEqualTo(new Answer(Reply.UNFIT, "It filters rows."));

        install(table(PASSWORDS, "", ADHOC, Set.of(), trino.backend()));
        assertThat(ana.ask(one, Action.SUBMIT, WHO).text())
                .as("a name that nobody proved")
                .contains("have changed");
    }

    @Test
    void theCoordinatorHearsWhichCatalogsSparkHas() throws Exception {
        Offload edited = new Offload("adhoc", null, ADHOC.catalogs(), Map.of("tpch", "another definition"));
        install(table(PASSWORDS, "", edited, Set.of(), trino.backend()));
        assertThat(statement("Authorization", TestPasswords.basic("ana", "pw")).column(one, LONG_RESULT))
                .singleElement()
                .asString()
                .contains(Offload.REFUSED);
    }

    private OffloadingDriver statement(String... headers) throws Exception {
        HttpResponse<String> response = send(headers);
        assertThat(response.headers().firstValue("X-Roundhouse-Engine"))
                .as(response.body())
                .contains("trino");
        LiveChannel channel = new LiveChannel(KEY);
        return new OffloadingDriver(channel, OffloadOrder.fromHeader(response.body(), channel));
    }

    private HttpResponse<String> send(String... headers) throws Exception {
        return https.send(
                HttpRequest.newBuilder(URI.create("https://localhost:" + one.tlsPort() + "/v1/statement"))
                        .headers(headers)
                        .POST(HttpRequest.BodyPublishers.ofString("SELECT 1"))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static ManagedBackend closed(ManagedBackend open) {
        return new ManagedBackend(open.name(), open.group(), open.url(), false, 1, null, null, null, null);
    }

    private RoutingTable table(
            String authentication, String fields, Offload offload, Set<String> held, ManagedBackend... clusters) {
        ManagedBackend etl = new ManagedBackend("etl-1", "etl", driver.url(), true, 1, null, null, KEY, null, offload);
        return new RoutingTable(
                ++revision,
                ManifestReader.read(
                        Manifests.with(authentication, RULES + fields).getBytes(UTF_8)),
                credentials,
                Stream.concat(Stream.of(etl), Stream.of(clusters)).toList(),
                held,
                Set.of("etl"),
                new AuditSettings("router", null, null, null));
    }

    private void install(RoutingTable table) throws Exception {
        List<String> names = table.backends().stream().map(ManagedBackend::name).toList();
        for (RouterProcess router : List.of(one, other)) {
            assertThat(router.push(table).error()).isNull();
            await().atMost(PATIENCE).until(() -> router.report().healthy().containsAll(names));
        }
    }
}
