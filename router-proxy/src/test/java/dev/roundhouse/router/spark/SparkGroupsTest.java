package dev.roundhouse.router.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.roundhouse.api.audit.Stamp;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.live.RulingAnswer;
import dev.roundhouse.api.live.RulingQuestion;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.Manifests;
import dev.roundhouse.router.explain.Explained;
import dev.roundhouse.router.metrics.RouterMetrics;
import dev.roundhouse.router.protocol.Caller;
import dev.roundhouse.router.protocol.ClientOrigin;
import dev.roundhouse.router.protocol.ClusterRequest;
import dev.roundhouse.router.protocol.SparkPass;
import dev.roundhouse.router.rules.Decision;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.rules.RateLimits;
import dev.roundhouse.router.sql.SparkGuess;
import dev.roundhouse.router.sql.SqlSession;
import dev.roundhouse.router.sql.TrinoStatements;
import dev.roundhouse.router.table.CurrentRoutes;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkGroupsTest {
    private static final String KEY = "key of etl-1";
    private static final LiveChannel CHANNEL = new LiveChannel(KEY);
    private static final SqlSession SESSION =
            new SqlSession("lake", "sales", List.of("load=INSERT+OVERWRITE+t+SELECT+1", "read=FROM+t+%7C%3E+LIMIT+1"));
    private static final String FIELDS = """
            groups:
              - {name: etl, fallback: [adhoc, spare], external: [{name: stranger, url: "http://stranger"}]}
              - {name: adhoc, fallback: [etl], external: [{name: adhoc-1, url: "http://adhoc"}]}
            rules:
              - {name: robots, match: {users: [robot]}, route: etl}
              - {name: pay, match: {tables: ["lake.hr.*"]}, deny: "No."}
              - name: careful
                match: {users: [bo], writes: false}
                route: etl
                rateLimit: {queriesPerMinute: 1}
                sessionProperties: {spark.sql.session.timeZone: UTC}
              - {name: writes, match: {writes: true}, route: etl}
              - {name: rest, route: adhoc}
            """;

    private final TrinoStatements parser = new TrinoStatements();
    private final CurrentRoutes current = new CurrentRoutes();
    private final Confirmations confirmations =
            new Confirmations(current, new RateLimits(() -> 0), new RouterMetrics());
    private final Routes routes = install(FIELDS);

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            ana   # SELECT * FROM t                                         # rest NOT_SPARK
            ana   # INSERT INTO t VALUES (1)                                # writes LIKELY
            ana   # /* a */ INSERT OVERWRITE t SELECT 1                     # writes GUESSED
            ana   # WITH a AS (SELECT 1) INSERT INTO t TABLE a              # writes GUESSED
            ana   # CREATE TABLE t (a INT) USING iceberg                    # writes GUESSED
            ana   # DELETE FROM `t`                                         # writes GUESSED
            ana   # EXECUTE load                                            # writes GUESSED
            ana   # EXECUTE IMMEDIATE 'INSERT OVERWRITE t SELECT ?' USING 1 # writes GUESSED
            ana   # CALL lake.system.expire_snapshots('sales.t')            # writes GUESSED
            ana   # DELETE FROM hr.pay                                      # pay NOT_SPARK
            ana   # SELECT * FROM t LATERAL VIEW explode(a) AS b            # pay NOT_SPARK
            ana   # SELECT * FROM `t`                                       # pay NOT_SPARK
            ana   # EXECUTE read                                            # pay NOT_SPARK
            bo    # EXECUTE read                                            # careful GUESSED
            bo    # SELECT `session` FROM hr.pay                            # careful GUESSED
            bo    # SELECT 1                                                # careful LIKELY
            robot # FROM hr.pay |> SELECT session                           # robots SETTLED
            """)
    void choosesAGroup(String user, String sql, String expected) {
        Choice choice = choose(user, sql);
        String rule = switch (choice.decision()) {
            case Decision.Route route -> route.rule();
            case Decision.Deny deny -> deny.rule();
        };
        assertThat(rule + " " + choice.standing()).isEqualTo(expected);
        Choice.ifCheap(routes.rules(), routes::isSpark, facts(user, sql))
                .ifPresent(cheap -> assertThat(cheap).isEqualTo(choice));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            CACHE TABLE c USING parquet AS SELECT * FROM t       # INSERT          # writes
            /* a */ cache lazy table `t` refresh on commit       # INSERT          # writes
            REFRESH CACHE c PARTITION (day = 1)                  # INSERT          # writes
            ALTER CACHE c REFRESH ON COMMIT                      # DATA_DEFINITION # writes
            DROP CACHE IF EXISTS c                               # DATA_DEFINITION # writes
            ALTER TABLE t ADD PRIMARY KEY (id)                   # DATA_DEFINITION # writes
            ALTER TABLE t ADD FOREIGN KEY (a) REFERENCES u (id)  # DATA_DEFINITION # writes
            ALTER TABLE t DROP CONSTRAINT n                      # DATA_DEFINITION # writes
            SHOW CACHES LIKE 'c*'                                # DESCRIBE        # careful
            SHOW KEYS ON t                                       # DESCRIBE        # careful
            DESCRIBE CACHE c                                     # DESCRIBE        # careful
            RECOMMEND CACHES LIMIT 3                             # SELECT          # careful
            REFRESH TABLE cache                                  # SESSION         # careful
            """)
    void guessesAtTheStatementsOfCaches(String sql, StatementType type, String rule) {
        Choice choice = choose("bo", sql);

        assertThat(SparkGuess.of(parser, sql, SESSION).type()).isEqualTo(type);
        assertThat(choice.standing()).isEqualTo(Choice.Standing.GUESSED);
        assertThat(choice.decision())
                .isInstanceOfSatisfying(
                        Decision.Route.class, route -> assertThat(route.rule()).isEqualTo(rule));
    }

    @Test
    void sparksFactsDecide() throws Exception {
        String sql = "INSERT OVERWRITE t SELECT 1";
        assertThat(ask("ana", sql, null, writing("sales")).rule()).isEqualTo("writes");
        assertThat(ask("ana", sql, null, writing("HR")).refusal()).isEqualTo("Denied by rule pay: No.");
        assertThat(ask("ana", sql, null, writing(null)).refusal()).contains("may reach any table");
        assertThat(ask("ana", sql, null, reading()).refusal()).contains("rule rest", "to group adhoc", "to group etl");
    }

    @Test
    void aRefusalNamesItsRuleForTheDriversRecord() throws Exception {
        String sql = "INSERT OVERWRITE t SELECT 1";
        assertThat(ask("ana", sql, null, writing("hr")).rule()).isEqualTo("pay");
        assertThat(ask("ana", sql, null, reading()).rule()).isEqualTo("rest");
        ask("bo", "SELECT `a`", null, reading());
        assertThat(ask("bo", "SELECT `a`", null, reading()))
                .extracting(RulingAnswer::rule, RulingAnswer::rateLimited)
                .containsExactly("careful", true);
    }

    @Test
    void aRateLimitCountsAStatementOnce() throws Exception {
        // The router counted these as it sent them.
        assertThat(ask("bo", "SELECT 1", null, reading()).refusal()).isNull();
        assertThat(ask("bo", "SELECT 1", null, reading()).sessionProperties()).isEmpty();

        RulingAnswer first = ask("bo", "SELECT `a`", null, reading());
        assertThat(first.sessionProperties()).isEqualTo(Map.of("spark.sql.session.timeZone", "UTC"));
        assertThat(ask("bo", "SELECT `a`", first.rule(), reading()).refusal()).isNull();
        assertThat(ask("bo", "SELECT `a`", null, reading()).rateLimited()).isTrue();
        // Nor does passing for a write get round it.
        assertThat(ask("bo", "DELETE FROM t", null, reading()).rateLimited()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"bo, sales,", "bo, hr, false", "ana, sales, false"})
    void explainTakesSamplesOnlyOfWhatItsUserMayReadThere(String user, String schema, String enabled) throws Exception {
        Routes explaining = install("""
                groups: [{name: adhoc, external: [{name: adhoc-1, url: "http://adhoc"}]}]
                rules:
                  - {name: plans, match: {statementTypes: [EXPLAIN]}, route: etl}
                  - {name: pay, match: {tables: ["lake.hr.*"]}, deny: "No."}
                  - {name: careful, match: {users: [bo]}, route: etl}
                  - {name: rest, route: adhoc}
                """);
        QueryFacts facts = facts(user, "EXPLAIN SELECT 1");
        Ticket ticket = Ticket.of(facts, (Decision.Route) explaining.rules().decide(facts), true);
        SparkFacts explain =
                new SparkFacts(StatementType.EXPLAIN, false, Set.of(new SparkFacts.Table("lake", schema, "t")));

        RulingAnswer answer = ask(ticket, null, explain);

        assertThat(answer.rule()).isEqualTo("plans");
        assertThat(answer.sessionProperties().get("spark.sql.ndp.enabled")).isEqualTo(enabled);
        assertThat(answer.sessionProperties().get("spark.sql.cache.queryRewrite"))
                .isEqualTo(enabled);
    }

    @Test
    void aRuleThatHasMovedLosesNoQuery() throws Exception {
        install(FIELDS.replace("{writes: true}, route: etl", "{writes: true}, route: spare"));
        assertThat(ask("ana", "DELETE FROM t", null, writing("sales")).rule()).isEqualTo("writes");
    }

    @Test
    void onlyADriverWithItsKeyGetsAnAnswer() {
        byte[] forged = new LiveChannel("another").seal(new RulingQuestion("n", "{}", null, reading()));
        assertThatThrownBy(() -> confirmations.answer("etl-1", forged)).isInstanceOf(GeneralSecurityException.class);
        assertThatThrownBy(() -> confirmations.answer("adhoc-1", forged))
                .isInstanceOf(Confirmations.UnknownDriverException.class);
    }

    @Test
    void enginesDoNotStandInForEachOther() {
        routes.backends().forEach(backend -> backend.coordinator().checked(true));
        assertThat(routes.reserve("etl", Set.of())).hasToString("etl-1");
        assertThat(routes.reserve("etl", Set.of("etl-1"))).hasToString("spare-1");
        assertThat(routes.reserve("etl", Set.of("etl-1", "spare-1"))).isNull();
        assertThat(routes.reserve("adhoc", Set.of("adhoc-1"))).isNull();
        assertThat(routes.reaches("etl", "adhoc")).isFalse();
    }

    @Test
    void aStatementReachesOnlyTheEngineThatItWasRuledOnFor() {
        ClusterRequest forTrino = new ClusterRequest(
                new Caller("ana", false, Set.of()),
                new ClientOrigin("http", "router", "::1"),
                HttpHeaders.headers(),
                Buffer.buffer());
        assertThat(forTrino.submit(null, routes.backend("etl-1")).cause()).hasMessageContaining("changed its engine");
        assertThat(forTrino.asStatement(
                                new Stamp("main", null, "::1", null, null, Instant.EPOCH),
                                new SparkPass(null, List.of()))
                        .submit(null, routes.backend("adhoc-1"))
                        .cause())
                .hasMessageContaining("changed its engine");
    }

    @Test
    void explainSaysWhatIsProvisional() {
        String sql = "INSERT OVERWRITE t SELECT 1";
        Explained explained = Explained.of(
                routes.rules(), routes::isSpark, facts("ana", sql), () -> SparkGuess.of(parser, sql, SESSION));
        assertThat(explained.engine()).isEqualTo("spark");
        assertThat(explained.toText())
                .contains("routes the query to group etl", "provisional", "pay is passed over", "writes decides");
    }

    private Routes install(String fields) {
        return current.install(
                Manifests.spec(fields),
                RouterCredentials.NONE,
                List.of(
                        new ManagedBackend("etl-1", "etl", "http://etl", true, 1, null, null, KEY, null),
                        new ManagedBackend("spare-1", "spare", "http://spare", true, 1, null, null, "another", null)),
                Set.of(),
                Set.of("etl", "spare"),
                AuditSettings.NONE);
    }

    private QueryFacts facts(String user, String sql) {
        return new QueryFacts(
                user,
                Set.of(),
                Set.of(),
                "",
                Set.of(),
                "lake",
                "sales",
                InetAddresses.forString("::1"),
                parser.lazily(sql, SESSION));
    }

    private Choice choose(String user, String sql) {
        return Choice.of(routes.rules(), routes::isSpark, facts(user, sql), () -> SparkGuess.of(parser, sql, SESSION));
    }

    private RulingAnswer ask(String user, String sql, String confirmedRule, SparkFacts facts)
            throws GeneralSecurityException {
        Choice choice = choose(user, sql);
        Ticket ticket = Ticket.of(
                facts(user, sql), (Decision.Route) choice.decision(), choice.standing() == Choice.Standing.LIKELY);
        return ask(ticket, confirmedRule, facts);
    }

    private RulingAnswer ask(Ticket ticket, String confirmedRule, SparkFacts facts) throws GeneralSecurityException {
        byte[] question = CHANNEL.seal(new RulingQuestion("n", Json.write(ticket), confirmedRule, facts));
        return CHANNEL.open(confirmations.answer("etl-1", question), RulingAnswer.class);
    }

    private static SparkFacts reading() {
        return new SparkFacts(StatementType.SELECT, false, Set.of());
    }

    private static SparkFacts writing(String schema) {
        return new SparkFacts(StatementType.INSERT, true, Set.of(new SparkFacts.Table("lake", schema, "t")));
    }
}
