package dev.roundhouse.router.rules;

import dev.roundhouse.api.router.Match;
import dev.roundhouse.api.router.StatementType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A rule's match, compiled. It asks for the statement last, and only if the answer depends on it. */
final class CompiledMatch {
    private static final Verdict OTHER_TYPE = Verdict.fails("statementTypes");
    private static final Verdict OTHER_WRITES = Verdict.fails("writes");
    private static final Verdict OTHER_TABLES = Verdict.fails("tables");

    private final List<Field> sessionFields = new ArrayList<>();
    private final @Nullable List<TablePattern> tables;
    private final @Nullable List<StatementType> types;
    private final @Nullable Boolean writes;
    private final @Nullable Expression expression;

    CompiledMatch(String path, Match match) {
        addNames("users", match.users(), facts -> List.of(facts.user()));
        addNames("userGroups", match.userGroups(), QueryFacts::groups);
        addNames("roles", match.roles(), QueryFacts::roles);
        addNames("sources", match.sources(), facts -> List.of(facts.source()));
        addNames("clientTags", match.clientTags(), QueryFacts::clientTags);
        addNames("catalogs", lowerCase(match.catalogs()), facts -> List.of(facts.lowerCaseCatalog()));
        addNames("schemas", lowerCase(match.schemas()), facts -> List.of(facts.lowerCaseSchema()));
        if (match.clientAddresses() != null) {
            AddressRanges ranges = AddressRanges.parse(path + ".clientAddresses", match.clientAddresses());
            sessionFields.add(new Field(facts -> ranges.contains(facts.client()), Verdict.fails("clientAddresses")));
        }
        tables = match.tables() == null
                ? null
                : match.tables().stream().map(TablePattern::new).toList();
        types = match.statementTypes();
        writes = match.writes();
        expression = match.expression() == null ? null : new Expression(path + ".expression", match.expression());
    }

    Verdict test(QueryFacts facts, Supplier<Optional<StatementFacts>> source) {
        for (Field field : sessionFields) {
            if (!field.holds().test(facts)) {
                return field.otherwise();
            }
        }
        Verdict early = expression == null ? Verdict.HOLDS : expression.test(facts, null);
        boolean expressionWaits = early.kind() == Verdict.Kind.NEEDS_STATEMENT;
        boolean hasStatementFields = tables != null || types != null || writes != null;
        if (early.kind() == Verdict.Kind.FAILS || !(expressionWaits || hasStatementFields)) {
            return early;
        }
        StatementFacts statement = source.get().orElse(null);
        if (statement == null) {
            return Verdict.NEEDS_STATEMENT;
        }
        Verdict fields = hasStatementFields ? testFields(statement) : Verdict.HOLDS;
        return fields.and(expression != null && expressionWaits ? expression.test(facts, statement) : early);
    }

    private Verdict testFields(StatementFacts statement) {
        return switch (statement) {
            case StatementFacts.Unanalysable unanalysable -> Verdict.unanalysable(unanalysable);
            case StatementFacts.Analysed analysed when types != null && !types.contains(analysed.type()) -> OTHER_TYPE;
            case StatementFacts.Analysed analysed when writes != null && writes != analysed.writes() -> OTHER_WRITES;
            case StatementFacts.Analysed analysed ->
                tables == null ? Verdict.HOLDS : testTables(tables, analysed.tables());
        };
    }

    private static Verdict testTables(List<TablePattern> patterns, Set<TableName> names) {
        Verdict verdict = OTHER_TABLES;
        for (TableName name : names) {
            for (TablePattern pattern : patterns) {
                if (pattern.covers(name)) {
                    return Verdict.HOLDS;
                }
                if (pattern.overlaps(name)) {
                    verdict = Verdict.mayReach(name);
                }
            }
        }
        return verdict;
    }

    private void addNames(
            String field, @Nullable List<String> patterns, Function<QueryFacts, Collection<String>> values) {
        if (patterns != null) {
            List<Wildcard> wildcards = patterns.stream().map(Wildcard::new).toList();
            sessionFields.add(new Field(facts -> anyMatches(wildcards, values.apply(facts)), Verdict.fails(field)));
        }
    }

    private static boolean anyMatches(List<Wildcard> wildcards, Collection<String> values) {
        for (String value : values) {
            for (Wildcard wildcard : wildcards) {
                if (wildcard.matches(value)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static @Nullable List<String> lowerCase(@Nullable List<String> patterns) {
        return patterns == null
                ? null
                : patterns.stream()
                        .map(pattern -> pattern.toLowerCase(Locale.ROOT))
                        .toList();
    }

    private record Field(Predicate<QueryFacts> holds, Verdict otherwise) {}
}
