package dev.roundhouse.router.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.router.Match;
import dev.roundhouse.api.router.Rule;
import dev.roundhouse.api.router.StatementType;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The rules against a naive model, in which a part that is not known is tried with every name. */
class RuleModelTest {
    private static final List<String> NAMES = List.of("a", "b", "ab", "c");

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void finishesWhereARegularExpressionWouldNot() {
        assertThat(new Wildcard("*a".repeat(50) + "*b*").matches("a".repeat(1_000_000)))
                .isFalse();
    }

    @Property(seed = "1", tries = 5000)
    void wildcardsAgreeWithRegularExpressions(@ForAll("texts") String pattern, @ForAll("texts") String text) {
        assertThat(new Wildcard(pattern).matches(text)).isEqualTo(any(List.of(pattern), List.of(text)));
    }

    @Property(seed = "2", tries = 3000)
    void decidesAsTheModelDoes(@ForAll("rules") List<Rule> rules, @ForAll("queries") QueryFacts query) {
        AtomicInteger analyses = new AtomicInteger();
        QueryFacts counted = new QueryFacts(
                query.user(),
                query.groups(),
                query.roles(),
                query.source(),
                query.clientTags(),
                query.catalog(),
                query.schema(),
                null,
                () -> {
                    analyses.incrementAndGet();
                    return query.statement().get();
                });
        RuleSet compiled = new RuleSet(rules);
        Decision decision = compiled.decide(counted);

        Optional<Rule> expected =
                rules.stream().filter(rule -> matches(rule, query)).findFirst();
        switch (decision) {
            case Decision.Route route -> assertThat(expected.map(Rule::route)).contains(route.group());
            case Decision.Deny deny ->
                assertThat(deny.rule()).isEqualTo(expected.map(Rule::name).orElse(null));
        }
        assertThat(compiled.explain(query).decision()).isEqualTo(decision);
        assertThat(compiled.decideWithoutStatement(counted))
                .isEqualTo(Optional.of(decision).filter(_ -> analyses.get() == 0));
        assertThat(analyses.get()).isLessThanOrEqualTo(1);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("ab*.").ofMaxLength(5);
    }

    @Provide
    Arbitrary<List<Rule>> rules() {
        Arbitrary<String> pattern = Arbitraries.of("a", "b", "a*", "*b", "*");
        Arbitrary<List<List<String>>> names =
                pattern.list().ofMinSize(1).ofMaxSize(2).injectNull(0.8).list().ofSize(7);
        Arbitrary<List<String>> tables = pattern.list()
                .ofSize(3)
                .map(parts -> String.join(".", parts))
                .list()
                .ofMinSize(1)
                .ofMaxSize(2)
                .injectNull(0.4);
        Arbitrary<Match> matches = Combinators.combine(
                        names,
                        tables,
                        types().list().ofMinSize(1).ofMaxSize(2).injectNull(0.7),
                        Arbitraries.of(true, false).injectNull(0.7))
                .as((n, t, types, writes) -> new Match(
                        n.get(0), n.get(1), n.get(2), n.get(3), n.get(4), n.get(5), n.get(6), null, t, types, writes,
                        null));
        return Combinators.combine(
                        matches.list().ofMaxSize(6),
                        Arbitraries.of(true, false).list().ofSize(6))
                .as((list, denies) -> IntStream.range(0, list.size())
                        .mapToObj(i -> new Rule(
                                "r" + i,
                                list.get(i),
                                denies.get(i) ? null : "g" + i,
                                denies.get(i) ? "No." : null,
                                null,
                                null))
                        .toList());
    }

    @Provide
    Arbitrary<QueryFacts> queries() {
        Arbitrary<String> name = Arbitraries.of(NAMES);
        Arbitrary<Set<String>> names = name.set().ofMaxSize(2);
        Arbitrary<Set<TableName>> tables = name.injectNull(0.2)
                .list()
                .ofSize(3)
                .map(parts -> new TableName(parts.get(0), parts.get(1), parts.get(2)))
                .set()
                .ofMaxSize(3);
        Arbitrary<StatementFacts> statements = Combinators.combine(
                        types(),
                        Arbitraries.of(true, false),
                        tables,
                        Arbitraries.integers().between(0, 5))
                .as((type, writes, found, luck) -> luck == 3
                        ? new StatementFacts.Unanalysable("no")
                        : new StatementFacts.Analysed(type, writes, found, Set.of()));
        return Combinators.combine(name, names, names, name, names, name, name, statements)
                .as((user, groups, roles, source, tags, catalog, schema, statement) ->
                        new QueryFacts(user, groups, roles, source, tags, catalog, schema, null, () -> statement));
    }

    private static Arbitrary<StatementType> types() {
        return Arbitraries.of(StatementType.SELECT, StatementType.INSERT, StatementType.CALL);
    }

    private static boolean matches(Rule rule, QueryFacts query) {
        Match match = rule.match();
        boolean denies = rule.deny() != null;
        if (!(any(match.users(), List.of(query.user()))
                && any(match.userGroups(), query.groups())
                && any(match.roles(), query.roles())
                && any(match.sources(), List.of(query.source()))
                && any(match.clientTags(), query.clientTags())
                && any(match.catalogs(), List.of(query.catalog()))
                && any(match.schemas(), List.of(query.schema())))) {
            return false;
        }
        if (!(query.statement().get() instanceof StatementFacts.Analysed statement)) {
            return denies || (match.tables() == null && match.statementTypes() == null && match.writes() == null);
        }
        return (match.statementTypes() == null || match.statementTypes().contains(statement.type()))
                && (match.writes() == null || match.writes() == statement.writes())
                && (match.tables() == null
                        || statement.tables().stream()
                                .anyMatch(table -> match.tables().stream().anyMatch(pattern -> {
                                    Predicate<String> fits = text -> any(List.of(pattern), List.of(text));
                                    return denies
                                            ? readings(table).anyMatch(fits)
                                            : readings(table).allMatch(fits);
                                })));
    }

    private static Stream<String> readings(TableName name) {
        return readings(name.catalog())
                .flatMap(catalog -> readings(name.schema())
                        .flatMap(schema -> readings(name.table()).map(table -> catalog + "." + schema + "." + table)));
    }

    private static Stream<String> readings(String part) {
        return part == null ? NAMES.stream() : Stream.of(part);
    }

    private static boolean any(List<String> patterns, Collection<String> values) {
        return patterns == null
                || patterns.stream()
                        .map(pattern -> pattern.replace(".", "\\.").replace("*", ".*"))
                        .anyMatch(pattern -> values.stream().anyMatch(value -> value.matches(pattern)));
    }
}
