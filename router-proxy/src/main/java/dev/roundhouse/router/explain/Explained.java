package dev.roundhouse.router.explain;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.net.InetAddresses;
import dev.roundhouse.api.router.Rule;
import dev.roundhouse.router.rules.Decision;
import dev.roundhouse.router.rules.Explanation;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.rules.RuleSet;
import dev.roundhouse.router.rules.StatementFacts;
import dev.roundhouse.router.rules.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Which rule and group a query would get, and why. Its JSON is the endpoint's answer.
 *
 * @param decision route or deny
 * @param rule absent when none matches
 * @param rules one for each rule up to the one that decides
 */
public record Explained(
        String decision,
        @Nullable String rule,
        @Nullable String group,
        @Nullable String message,
        @Nullable Map<String, String> sessionProperties,
        Rule.@Nullable RateLimit rateLimit,
        Map<String, Object> facts,
        List<Explanation.Step> rules) {
    /** Parses the statement. */
    public static Explained of(RuleSet rules, QueryFacts query) {
        Explanation explanation = rules.explain(query);
        Map<String, Object> facts = facts(query, explanation.statement());
        return switch (explanation.decision()) {
            case Decision.Route route ->
                new Explained(
                        "route",
                        route.rule(),
                        route.group(),
                        null,
                        route.sessionProperties(),
                        route.rateLimit(),
                        facts,
                        explanation.steps());
            case Decision.Deny deny ->
                new Explained("deny", deny.rule(), null, deny.message(), null, null, facts, explanation.steps());
        };
    }

    private static Map<String, Object> facts(QueryFacts query, StatementFacts statement) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("user", query.user());
        facts.put("userGroups", new TreeSet<>(query.groups()));
        facts.put("roles", new TreeSet<>(query.roles()));
        facts.put("source", query.source());
        facts.put("clientTags", new TreeSet<>(query.clientTags()));
        facts.put("catalog", requireNonNullElse(query.catalog(), ""));
        facts.put("schema", requireNonNullElse(query.schema(), ""));
        facts.put("clientAddress", query.client() == null ? "" : InetAddresses.toAddrString(query.client()));
        switch (statement) {
            case StatementFacts.Analysed analysed -> {
                facts.put("statementType", analysed.type());
                facts.put("writes", analysed.writes());
                facts.put(
                        "tables",
                        analysed.tables().stream()
                                .map(TableName::toString)
                                .sorted()
                                .toList());
            }
            case StatementFacts.Unanalysable unanalysable -> facts.put("unanalysable", unanalysable.reason());
        }
        return facts;
    }

    /** The same, for people. */
    public String toText() {
        List<String> lines = new ArrayList<>();
        lines.add(group == null ? message : "Rule " + rule + " routes the query to group " + group + ".");
        if (sessionProperties != null) {
            sessionProperties.forEach((name, value) -> lines.add("It forces " + name + " = " + value + "."));
        }
        if (rateLimit != null) {
            lines.add("It limits each user to " + rateLimit.queriesPerMinute() + " queries a minute.");
        }
        lines.add("\nFacts");
        facts.forEach((name, value) -> {
            String text = value instanceof Collection<?> items
                    ? items.stream().map(Object::toString).collect(joining(", "))
                    : value.toString();
            if (!text.isEmpty()) {
                lines.add("  " + name + ": " + text);
            }
        });
        lines.add("\nRules");
        rules.forEach(step ->
                lines.add("  " + step.rule() + (step.decides() ? " decides: " : " is passed over: ") + step.reason()));
        return String.join("\n", lines) + "\n";
    }
}
