package dev.roundhouse.router.rules;

import dev.roundhouse.api.router.Match;
import dev.roundhouse.api.router.Rule;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Ordered rules, compiled. The first that matches decides, and a query that matches none is denied. */
public final class RuleSet {
    private static final Decision NO_MATCH = new Decision.Deny("Denied: no rule of the router matches this query.");

    private final List<CompiledRule> rules;

    public RuleSet(List<Rule> rules) {
        this.rules = rules.stream()
                .map(rule -> new CompiledRule(condition(rule.match()), decision(rule)))
                .toList();
    }

    public Decision decide(QueryFacts facts) {
        for (CompiledRule rule : rules) {
            if (rule.condition().test(facts)) {
                return rule.decision();
            }
        }
        return NO_MATCH;
    }

    private static Decision decision(Rule rule) {
        String group = rule.route();
        return group == null
                ? new Decision.Deny("Denied by rule " + rule.name() + ": " + rule.deny())
                : new Decision.Route(rule.name(), group);
    }

    /** Fields are tested in this order and only while they hold, so a fact that is costly to find belongs last. */
    private static Predicate<QueryFacts> condition(@Nullable Match match) {
        if (match == null) {
            return _ -> true;
        }
        return field(match.users(), facts -> List.of(facts.user()))
                .and(field(match.sources(), facts -> List.of(facts.source())))
                .and(field(match.clientTags(), QueryFacts::clientTags));
    }

    private static Predicate<QueryFacts> field(
            @Nullable List<String> patterns, Function<QueryFacts, Collection<String>> values) {
        if (patterns == null) {
            return _ -> true;
        }
        List<Wildcard> wildcards = patterns.stream().map(Wildcard::new).toList();
        return facts -> {
            for (String value : values.apply(facts)) {
                for (Wildcard wildcard : wildcards) {
                    if (wildcard.matches(value)) {
                        return true;
                    }
                }
            }
            return false;
        };
    }

    private record CompiledRule(Predicate<QueryFacts> condition, Decision decision) {}
}
