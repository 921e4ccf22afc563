package dev.roundhouse.router.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.router.Match;
import dev.roundhouse.api.router.Rule;
import dev.roundhouse.router.Manifests;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuleSetTest {
    private final RuleSet rules = new RuleSet(Manifests.spec("""
            rules:
              - {name: no-backfills, match: {clientTags: [backfill, "bulk-*"]}, deny: Not here.}
              - {name: bi, match: {users: [ana, bob], sources: ["powerbi*"]}, route: reports}
              - {name: analysts, match: {users: ["ana*"], sources: ["*"]}, route: adhoc}
            """).rules());

    @Test
    void theFirstMatchDecides() {
        assertThat(rules.decide(new QueryFacts("ana", "powerbi-2", Set.of("x", "bulk-1"))))
                .isEqualTo(new Decision.Deny("Denied by rule no-backfills: Not here."));
        assertThat(rules.decide(new QueryFacts("ana", "powerbi-2", Set.of("x"))))
                .isEqualTo(new Decision.Route("bi", "reports"));
        assertThat(rules.decide(new QueryFacts("ana", "", Set.of())))
                .isEqualTo(new Decision.Route("analysts", "adhoc"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"bob", "Ana", "banana"})
    void noMatchDenies(String user) {
        assertThat(rules.decide(new QueryFacts(user, "cli", Set.of())))
                .isEqualTo(new Decision.Deny("Denied: no rule of the router matches this query."));
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void finishesWhereARegularExpressionWouldNot() {
        assertThat(new Wildcard("*a".repeat(50) + "*b*").matches("a".repeat(1_000_000)))
                .isFalse();
    }

    @Property(seed = "1", tries = 5000)
    void wildcardsAgreeWithRegularExpressions(@ForAll("texts") String pattern, @ForAll("texts") String text) {
        assertThat(new Wildcard(pattern).matches(text)).isEqualTo(anyMatches(List.of(pattern), List.of(text)));
    }

    @Property(seed = "2")
    void decidesByTheFirstRuleWhoseFieldsAllHold(
            @ForAll("matches") List<Match> matches, @ForAll("facts") QueryFacts facts) {
        List<Rule> numbered = IntStream.range(0, matches.size())
                .mapToObj(i -> new Rule("rule-" + i, matches.get(i), "group-" + i, null, null, null))
                .toList();
        Decision expected = numbered.stream()
                .filter(rule -> anyMatches(rule.match().users(), List.of(facts.user()))
                        && anyMatches(rule.match().sources(), List.of(facts.source()))
                        && anyMatches(rule.match().clientTags(), facts.clientTags()))
                .<Decision>map(rule -> new Decision.Route(rule.name(), rule.route()))
                .findFirst()
                .orElse(new Decision.Deny("Denied: no rule of the router matches this query."));
        assertThat(new RuleSet(numbered).decide(facts)).isEqualTo(expected);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("ab*.").ofMaxLength(5);
    }

    @Provide
    Arbitrary<List<Match>> matches() {
        Arbitrary<List<String>> field = texts().list().ofMinSize(1).ofMaxSize(3).injectNull(0.4);
        return Combinators.combine(field, field, field).as((users, sources, tags) ->
                        new Match(users, null, null, sources, tags, null, null, null, null, null, null, null)).list().ofMaxSize(6);
    }

    @Provide
    Arbitrary<QueryFacts> facts() {
        return Combinators.combine(texts(), texts(), texts().set().ofMaxSize(3)).as(QueryFacts::new);
    }

    private static boolean anyMatches(List<String> patterns, Collection<String> values) {
        return patterns == null
                || patterns.stream()
                        .map(pattern ->
                                Pattern.compile(pattern.replace(".", "\\.").replace("*", ".*")))
                        .anyMatch(pattern -> values.stream().anyMatch(pattern.asMatchPredicate()));
    }
}
