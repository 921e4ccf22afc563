package dev.roundhouse.spark.cache.agreement;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.cache.agreement.Schema.Node;
import dev.roundhouse.spark.cache.agreement.Select.Source;
import dev.roundhouse.spark.cache.agreement.Terms.Filter;
import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a query in one of the many ways that mean the same. */
record Spelling(Dice dice) {
    private static final Pattern ALIAS = Pattern.compile("\\bt\\d+\\b");

    String of(Select select) {
        List<Term> selected = select.selected();
        String outputs = IntStream.range(0, selected.size())
                .mapToObj(at -> selected.get(at).sql() + " AS c" + at)
                .collect(joining(", "));
        List<String> where = new ArrayList<>(
                dice.shuffled(select.filters.stream().map(Filter::sql).toList()));
        String from = select.isInner() ? inAnyOrder(select, where) : inOrder(select);
        String sql = "SELECT " + (select.form == Select.Form.DISTINCT ? "DISTINCT " : "") + outputs + " FROM " + from
                + clause(" WHERE ", where)
                + groupBy(select)
                + clause(" HAVING ", select.having.stream().map(Filter::sql).toList());
        String prefix = dice.any("t", "u");
        return ALIAS.matcher(sql).replaceAll(alias -> prefix + alias.group().substring(1));
    }

    static Set<String> aliases(String sql) {
        return ALIAS.matcher(sql).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    private static String inOrder(Select select) {
        StringBuilder from = new StringBuilder(named(select.nodes().getFirst()));
        for (Source source : select.sources.subList(1, select.sources.size())) {
            from.append(" %s %s%s".formatted(source.join(), named(source.node()), clause(" ON ", source.conditions())));
        }
        return from.toString();
    }

    /** Takes from {@code where} the conditions that it puts in ON or in a derived table. */
    private String inAnyOrder(Select select, List<String> where) {
        select.sources.stream()
                .flatMap(source -> source.conditions().stream())
                .map(this::flipped)
                .forEach(where::add);
        boolean commas = dice.oneIn(3);
        List<String> joined = new ArrayList<>();
        StringBuilder from = new StringBuilder();
        for (Node node : dice.shuffled(select.nodes())) {
            List<String> own = dice.oneIn(5) ? take(where, List.of(node.alias())) : List.of();
            String table = own.isEmpty()
                    ? named(node)
                    : "(SELECT * FROM %s%s) %s".formatted(named(node), clause(" WHERE ", own), node.alias());
            joined.add(node.alias());
            if (from.isEmpty()) {
                from.append(table);
            } else {
                from.append(commas ? ", " + table : " JOIN " + table + clause(" ON ", take(where, joined)));
            }
        }
        return from.toString();
    }

    private List<String> take(List<String> conditions, List<String> available) {
        List<String> taken = conditions.stream()
                .filter(condition -> available.containsAll(aliases(condition)) && !dice.oneIn(4))
                .toList();
        conditions.removeAll(taken);
        return taken;
    }

    private String flipped(String condition) {
        return dice.oneIn(2) ? condition.replaceFirst("^([\\w.]+) = ([\\w.]+)$", "$2 = $1") : condition;
    }

    private static String groupBy(Select select) {
        String keys = Table.names(select.keys);
        return switch (select.form) {
            case ROWS, DISTINCT -> "";
            case GROUPED -> keys.isEmpty() ? "" : " GROUP BY " + keys;
            case CUBE, ROLLUP -> " GROUP BY " + select.form + " (" + keys + ")";
            case SETS ->
                select.sets.stream()
                        .map(set -> "(" + Table.names(set) + ")")
                        .collect(joining(", ", " GROUP BY GROUPING SETS (", ")"));
        };
    }

    private static String named(Node node) {
        return node.table().name() + " " + node.alias();
    }

    static String clause(String keyword, List<String> conditions) {
        return conditions.isEmpty() ? "" : keyword + String.join(" AND ", conditions);
    }
}
