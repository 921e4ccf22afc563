package dev.roundhouse.router.rules;

import static dev.roundhouse.router.rules.Query.broken;
import static dev.roundhouse.router.rules.Query.reading;
import static dev.roundhouse.router.rules.Query.unread;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.router.Rule.RateLimit;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.Manifests;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleSetTest {
    private static final Decision REST = new Decision.Route("rest", "b");
    private static final Decision ROUTED = new Decision.Route("r", "a");
    private static final Decision DENIED = new Decision.Deny("r", "Denied by rule r: Not here.");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            users: [bob, 'an*']           | users: [Ana]
            userGroups: [staff]           | userGroups: [admin]
            roles: [admin]                | roles: [staff]
            sources: ['*']                | sources: [cl]
            clientTags: ['bulk-*']        | clientTags: [y]
            catalogs: [LAKE]              | catalogs: [sales]
            schemas: [sales]              | schemas: [lake]
            clientAddresses: [10.1.0.0/16] | clientAddresses: [10.2.0.0/16]
            expression: "user == 'ana' && source == 'cli'" | expression: "user == 'bob' && writes"
            expression: "'staff' in userGroups && 'admin' in roles" | expression: "writes && user == 'bob'"
            expression: "catalog + schema == 'lakesales' && 'x' in clientTags" | expression: "source.matches('^p')"
            expression: "inRange(clientAddress, '10.0.0.0/8')" | expression: "inRange(clientAddress, '::/0')"
            users: [ana], sources: [cli]  | users: [bob], tables: [a.b.c]
            users: [ana]                  | writes: true, expression: "user == 'bob'"
            """)
    void decidesWithoutTheStatement(String holds, String fails) {
        assertThat(denying(holds).decide(unread())).isEqualTo(DENIED);
        assertThat(routing(holds).decideWithoutStatement(unread())).contains(ROUTED);
        assertThat(denying(fails).decide(unread())).isEqualTo(REST);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tables: ['LAKE.hr.*']     | tables: ['lake.*.hr']
            statementTypes: [SELECT]  | statementTypes: [INSERT, CALL]
            writes: false             | writes: true
            expression: "'lake.hr.pay' in tables" | expression: "tables.all(t, t.startsWith('lake.hr.'))"
            expression: "statementType == 'SELECT' && !writes" | expression: "size(sessionProperties) > 0"
            """)
    void decidesByTheStatement(String holds, String fails) {
        QueryFacts query = reading(new TableName("lake", "HR", "pay"), new TableName("lake", "sales", "orders"));
        assertThat(denying(holds).decide(query)).isEqualTo(DENIED);
        assertThat(denying(fails).decide(query)).isEqualTo(REST);
        assertThat(denying(holds).decideWithoutStatement(query)).isEmpty();
        assertThat(routing(holds).decide(broken())).isEqualTo(REST);
        assertThat(message(denying(fails).decide(broken())))
                .isEqualTo(
                        "Denied by rule r: Not here. The rule applies because the statement can't be analysed: line 1:8: no good");
    }

    @Test
    void tablesThatAreNotKnownCountAgainstTheQuery() {
        QueryFacts query = reading(new TableName("lake", null, null));
        assertThat(message(denying("tables: ['lake.hr.*']").decide(query))).endsWith("any table that fits lake.*.*");
        assertThat(denying("tables: ['pg.hr.*']").decide(query)).isEqualTo(REST);
        assertThat(routing("tables: ['lake.hr.*']").decide(query)).isEqualTo(REST);
        assertThat(routing("tables: ['lake.*.*']").decide(query)).isEqualTo(ROUTED);
        assertThat(denying("expression: \"'lake.hr.pay' in tables\"").decide(query))
                .isInstanceOf(Decision.Deny.class);
        assertThat(routing("expression: \"!('lake.hr.pay' in tables)\"").decide(query))
                .isEqualTo(REST);
    }

    @Test
    void dotsInANameNeitherEscapeNorGain() {
        RuleSet deny = denying("tables: ['lake.hr.*']");
        assertThat(deny.decide(reading(new TableName("lake", "hr", "a.b")))).isEqualTo(DENIED);
        QueryFacts nested = reading(new TableName("lake", "hr.eu", "pay"));
        assertThat(deny.decide(nested)).isInstanceOf(Decision.Deny.class);
        assertThat(routing("tables: ['lake.hr.*']").decide(nested)).isEqualTo(REST);
        assertThat(routing("expression: \"tables.all(t, t.startsWith('lake.hr.'))\"")
                        .decide(nested))
                .isEqualTo(REST);
    }

    @Test
    void saysWhichRuleWasPassedOver() {
        assertThat(message(rules("{name: r, match: {writes: false}, route: a}").decide(broken())))
                .startsWith("Denied: no rule of the router matches this query. Rule r was passed over")
                .endsWith("no good");
    }

    @Test
    void anExpressionThatFailsDenies() {
        assertThat(message(routing("expression: \"clientTags[7] == 'a'\"").decide(unread())))
                .startsWith("Denied by rule r: its expression failed: ")
                .contains("7");
        String loop = "[1,2,3,4,5,6,7,8,9,10].all(x, ";
        assertThat(message(routing("expression: '" + loop.repeat(9) + "true" + ")".repeat(9) + "'")
                        .decide(unread())))
                .containsIgnoringCase("iteration");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            match: {expression: "usr == 'a'"}     | match.expression: line 1, column 1: undeclared reference to 'usr'
            match: {expression: "user"}           | expected type 'bool'
            match: {expression: "user == 1"}      | no matching overload
            match: {expression: "user =="}        | match.expression: line 1
            match: {expression: "user.matches('(')"} | Regex
            match: {expression: "inRange(clientAddress, 'localhost')"} | localhost is not an IP address
            match: {clientAddresses: [10.0.0.0/33]} | match.clientAddresses: the prefix length
            sessionProperties: {'a=b,c': d}       | sessionProperties: 'a=b,c' must be
            sessionProperties: {Query_Priority: '1'} | lower-case
            """)
    void refusesABadRule(String field, String problem) {
        assertThatThrownBy(() -> rules("{name: r, route: a, " + field + "}"))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageStartingWith("spec.rules[r].")
                .hasMessageContaining(problem);
    }

    @Test
    void keepsForcedPropertiesInForce() {
        RuleSet rules = rules(
                "{name: r, route: a, sessionProperties: {query_max_run_time: 1m}, rateLimit: {queriesPerMinute: 5}}");
        Decision route = new Decision.Route("r", "a", Map.of("query_max_run_time", "1m"), new RateLimit(5, null));
        assertThat(rules.decide(setting(StatementType.SELECT, "query_priority")))
                .isEqualTo(route);
        assertThat(rules.decide(setting(StatementType.SESSION, "query_max_run_time")))
                .isEqualTo(route);
        assertThat(message(rules.decide(setting(StatementType.SELECT, "query_max_run_time"))))
                .contains("it forces query_max_run_time");
        assertThat(message(rules.decide(broken()))).contains("it forces session properties", "no good");
    }

    @Test
    void explainsEachRuleThatWasTried() {
        Explanation explanation = rules("""
                {name: a, match: {users: [bob]}, route: a}, {name: b, match: {writes: true}, route: a},
                {name: c, route: a}, {name: d, route: a}""".replace('\n', ' ')).explain(broken());
        assertThat(explanation.decision()).isEqualTo(new Decision.Route("c", "a"));
        assertThat(explanation.steps())
                .containsExactly(
                        new Explanation.Step("a", false, "users does not match"),
                        new Explanation.Step("b", false, "the statement can't be analysed: line 1:8: no good"),
                        new Explanation.Step("c", true, "every field holds"));
    }

    private static QueryFacts setting(StatementType type, String property) {
        return Query.of(() -> new StatementFacts.Analysed(type, false, Set.of(), Set.of(property)));
    }

    private static String message(Decision decision) {
        return ((Decision.Deny) decision).message();
    }

    private static RuleSet denying(String match) {
        return rules("{name: r, match: {" + match + "}, deny: Not here.}, {name: rest, route: b}");
    }

    private static RuleSet routing(String match) {
        return rules("{name: r, match: {" + match + "}, route: a}, {name: rest, route: b}");
    }

    private static RuleSet rules(String rules) {
        return new RuleSet(Manifests.spec("rules: [" + rules + "]").rules());
    }
}
