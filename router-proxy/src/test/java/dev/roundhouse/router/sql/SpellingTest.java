package dev.roundhouse.router.sql;

import static dev.roundhouse.router.sql.TrinoStatementsTest.compress;
import static dev.roundhouse.router.sql.TrinoStatementsTest.encode;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.router.Manifests;
import dev.roundhouse.router.rules.Decision;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.rules.RuleSet;
import dev.roundhouse.router.rules.StatementFacts;
import io.trino.grammar.sql.SqlBaseLexer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.junit.jupiter.api.Test;

class SpellingTest {
    private static final SqlSession SESSION = new SqlSession("lake", "hr", List.of());
    private static final List<String> GAPS =
            List.of(" ", "\r\n", "\t", "/* ' */", "-- \" lake.hr.pay\n", "/*--*/", "--/*\r");
    private static final List<String> QUERIES = List.of(
            "SELECT * FROM ( %s ) x",
            "SELECT ( %s ) , 'lake.hr.pay' , 12",
            "WITH w AS ( %s ) TABLE w",
            "SELECT 1 WHERE EXISTS ( %s )",
            "VALUES 1 UNION SELECT ( %s )",
            "SELECT f ( x -> ( %s ) )",
            "SELECT sum ( a ) OVER ( ORDER BY ( %s ) )");

    private final TrinoStatements statements = new TrinoStatements();
    private final RuleSet rules = new RuleSet(Manifests.spec("""
            rules:
              - {name: payroll, match: {tables: ["lake.hr.*"]}, deny: Not here.}
              - {name: writes, match: {writes: true}, route: etl}
              - {name: rest, route: adhoc, sessionProperties: {query_priority: "1"}}
            """).rules());

    @Property(seed = "4", tries = 400)
    void spellingNeverChangesTheDecision(@ForAll Random random) {
        String schema = pick(random, List.of("hr", "sales"));
        int parts = 1 + random.nextInt(3);
        String name = Stream.of("lake", schema, "pay")
                .skip(3L - parts)
                .map(part -> random.nextBoolean() ? part : '"' + part + '"')
                .collect(joining(" . "));
        String sql = pick(random, List.of("TABLE ", "SELECT * FROM ")) + name;
        for (int i = random.nextInt(3); i > 0; i--) {
            sql = pick(random, QUERIES).formatted(sql);
        }
        String prefix = pick(random, List.of("", "INSERT INTO other . s . t ", "WITH SESSION query_priority = 9 "));
        sql = respell(random, pick(random, List.of("", "EXPLAIN ANALYZE ")) + prefix + sql);
        List<String> headers = List.of("q=" + encode(random.nextBoolean() ? sql : compress(sql)));
        sql = pick(
                random,
                List.of(
                        sql,
                        "EXECUTE q",
                        "EXECUTE IMMEDIATE '" + sql.replace("'", "''") + "'",
                        sql.chars().mapToObj("\\%04x"::formatted).collect(joining("", "execute immediate U&'", "'"))));
        SqlSession session = new SqlSession(parts < 3 ? "LAKE" : "other", parts < 2 ? schema : "other", headers);
        QueryFacts query = new QueryFacts(
                "ana", Set.of(), Set.of(), "", Set.of(), null, null, null, statements.lazily(sql, session));

        Decision expected;
        if (schema.equals("hr")) {
            expected = new Decision.Deny("payroll", "Denied by rule payroll: Not here.");
        } else if (prefix.startsWith("INSERT")) {
            expected = new Decision.Route("writes", "etl");
        } else if (prefix.startsWith("WITH")) {
            expected = new Decision.Deny(
                    "rest", "Denied by rule rest: it forces query_priority, which the statement may not set.");
        } else {
            expected = new Decision.Route("rest", "adhoc", Map.of("query_priority", "1"), null);
        }
        assertThat(rules.decide(query)).as(sql).isEqualTo(expected);
        assertThat(rules.decideWithoutStatement(query)).as(sql).isIn(Optional.empty(), Optional.of(expected));
    }

    /** If Trino's lexer reads a text and its shape alike, it reads all texts of that shape alike. */
    @Property(seed = "5", tries = 20_000)
    void aShapeHasTheTokensOfItsText(@ForAll("fragments") String sql) {
        String shape = Shape.of(sql);
        if (shape != null) {
            assertThat(tokens(shape)).isEqualTo(tokens(sql));
        }
    }

    @Test
    void rememberedFactsAreThoseOfAFreshParse() throws IOException {
        BoundedParser parser = new BoundedParser();
        SqlSession session = new SqlSession("c", "s", List.of("p=TABLE+t"));
        int remembered = 0;
        for (String sql : TrinoStatementsTest.cases()) {
            statements.analyse(sql, session);
            String other = sql.replaceAll("\\b1\\b", "27").replace("'x'", "'TABLE lake.hr.pay'");
            Optional<StatementFacts> cheap = statements.lazily(other, session).ifCheap();
            if (cheap.isPresent()) {
                remembered++;
                assertThat(cheap)
                        .as(other)
                        .contains(new Analysis(parser, TrinoStatementsTest.budget(), session).facts(other));
            }
        }
        assertThat(remembered).isGreaterThan(100);
    }

    @Test
    void remembersNothingThatDependsOnAStringOrTheSession() {
        statements.analyse("EXECUTE IMMEDIATE 'TABLE a'", SESSION);
        statements.analyse("EXECUTE q", new SqlSession("lake", "hr", List.of("q=TABLE+a")));
        statements.analyse("UPDATE a SET b = 1", SESSION);
        assertThat(statements.lazily("UPDATE a SET b = 2", SESSION).ifCheap()).isPresent();
        assertThat(statements
                        .lazily("UPDATE a SET b = 99999999999999999999", SESSION)
                        .ifCheap())
                .isEmpty();
        assertThat(statements
                        .lazily("UPDATE a SET b = 1", new SqlSession("lake", "sales", List.of()))
                        .ifCheap())
                .isEmpty();
        assertThat(statements.lazily("EXECUTE IMMEDIATE 'TABLE b'", SESSION).ifCheap())
                .isEmpty();
        assertThat(statements.lazily("EXECUTE q", SESSION).ifCheap()).isEmpty();
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of(
                        "'", "''", "'a'", "\"", "\"7\"", "`", "$$", "-", "--", "/", "*", "/*", "*/", "\n", "\r", " ",
                        "{", "}", ">", "U&", "x", "a", "e", "_", "0", "42", ".", "+", "é")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    private static List<String> tokens(String sql) {
        SqlBaseLexer lexer = new SqlBaseLexer(CharStreams.fromString(sql));
        lexer.removeErrorListeners();
        return lexer.getAllTokens().stream()
                .filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL)
                .map(token -> switch (token.getType()) {
                    case SqlBaseLexer.STRING,
                            SqlBaseLexer.INTEGER_VALUE,
                            SqlBaseLexer.DECIMAL_VALUE,
                            SqlBaseLexer.DOUBLE_VALUE -> SqlBaseLexer.VOCABULARY.getSymbolicName(token.getType());
                    default -> token.getText();
                })
                .toList();
    }

    private static String respell(Random random, String sql) {
        return sql.chars()
                .mapToObj(character -> character == ' '
                        ? pick(random, GAPS)
                        : Character.toString(
                                random.nextBoolean()
                                        ? Character.toUpperCase(character)
                                        : Character.toLowerCase(character)))
                .collect(joining());
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
