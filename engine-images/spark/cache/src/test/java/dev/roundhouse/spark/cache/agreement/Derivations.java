package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.agreement.Schema.Node;
import dev.roundhouse.spark.cache.agreement.Select.Form;
import dev.roundhouse.spark.cache.agreement.Select.Source;
import dev.roundhouse.spark.cache.agreement.Terms.Filter;
import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Changes a copy of a cache's query, step by step. */
final class Derivations {
    private final Selects selects;
    private final Dice dice;
    private final Terms terms;
    private final Select cache;
    private final Select query;

    Derivations(Selects selects, Select cache) {
        this.selects = selects;
        this.dice = selects.dice();
        this.terms = selects.terms();
        this.cache = cache;
        this.query = cache.copy();
    }

    Select query() {
        return query;
    }

    /** False if the query is not of a kind that can be changed so. It is then as before. */
    boolean apply(Change change) {
        return switch (change) {
            case SAME -> true;
            // The spelling shuffles the tables.
            case JOIN_ORDER -> query.isInner() && query.sources.size() > 1;
            case NARROWER_FILTER -> query.filters.addAll(terms.filter(stored()));
            case AGGREGATE_OF_ROWS -> aggregateRows();
            case ROLL_UP -> cache.form == Form.GROUPED && coarser();
            case ONE_GROUPING -> cache.hasSets() && coarser();
            case DISTINCT_AGGREGATE -> distinctAggregate();
            case CASE_ON_KEYS -> query.aggregates() && query.measures.addAll(terms.branches(query.measures, stored()));
            case NO_ROWS -> noRows();
            case GROUPING_SETS -> groupingSets();
            case HAVING -> having();
            case MORE_TABLES -> moreTables();
            case FEWER_TABLES -> fewerTables();
            case NEARBY_FILTER -> replaceOne(query.filters) || replaceOne(query.having);
            case WIDER_FILTER -> widen(query.filters) || widen(query.having);
            case OTHER_COLUMNS -> otherColumns();
            case OTHER_JOIN -> otherJoin();
            case NESTED, BY_NAME, OTHER_SETTINGS, UNRELATED -> false;
        };
    }

    /** The cache's keys that the query still has the tables for. */
    private List<Term> stored() {
        List<String> aliases = query.nodes().stream().map(Node::alias).toList();
        return cache.keys.stream()
                .filter(key -> aliases.containsAll(Spelling.aliases(key.sql())))
                .toList();
    }

    private List<Term> someKeys(int least, int most) {
        return dice.some(least, most, stored()).stream()
                .map(key -> dice.oneIn(5) ? terms.computed(key, stored()) : key)
                .toList();
    }

    private boolean aggregateRows() {
        if (query.aggregates() || stored().isEmpty()) {
            return false;
        }
        query.regroup(Form.GROUPED, someKeys(0, 2));
        return query.measures.addAll(dice.several(1, 3, () -> terms.measure(stored())));
    }

    private boolean coarser() {
        if (query.keys.isEmpty()) {
            return false;
        }
        query.regroup(Form.GROUPED, someKeys(0, query.keys.size() - (cache.hasSets() ? 0 : 1)));
        List<Term> kept = dice.some(1, 3, query.measures);
        query.measures.retainAll(kept);
        if (dice.oneIn(4) && !stored().isEmpty()) {
            query.measures.add(terms.measure(stored()));
        }
        return true;
    }

    private boolean distinctAggregate() {
        return !stored().isEmpty()
                && (aggregateRows() || coarser())
                && query.measures.add(terms.distinct(dice.pick(stored())));
    }

    /** A global aggregate has a row even then. The filter is one that the optimizer does not see through. */
    private boolean noRows() {
        List<Term> safe = stored().stream().filter(key -> !key.mayFail()).toList();
        if (safe.isEmpty() || !(aggregateRows() || coarser())) {
            return false;
        }
        Term key = dice.pick(safe);
        query.regroup(Form.GROUPED, List.of());
        // Spark would show a count that is wrongly NULL as 0.
        query.measures.add(Terms.COUNT.in("($ + 1)", Type.INT));
        return query.filters.add(new Filter(
                key,
                key.type() == Type.BOOLEAN ? "CAST(" + key.sql() + " AS INT) > 1" : "hash(" + key.sql() + ") = 1"));
    }

    private boolean groupingSets() {
        if (stored().isEmpty()) {
            return false;
        }
        aggregateRows();
        selects.groupBySets(query, someKeys(1, 3));
        return true;
    }

    private boolean having() {
        if (query.aggregates()) {
            selects.addHaving(query);
        }
        return query.aggregates();
    }

    private boolean moreTables() {
        List<Node> around = selects.schema().around(query.nodes());
        List<Node> reachable = around.stream()
                .filter(outside -> query.nodes().stream()
                        .anyMatch(node -> node.touches(outside) && stored().containsAll(node.columnsToward(outside))))
                .toList();
        if (around.isEmpty() || (reachable.isEmpty() && !dice.oneIn(4))) {
            return false;
        }
        Node added = dice.pick(reachable.isEmpty() ? around : reachable);
        query.join(added, dice.oneIn(6) ? "LEFT JOIN" : Select.INNER);
        if (dice.oneIn(2)) {
            query.filters.addAll(terms.filter(added.columns()));
        }
        Term column = terms.plainOrComputed(added.columns());
        if (query.aggregates() && dice.oneIn(4)) {
            query.measures.add(terms.measure(added.columns()));
        } else {
            query.regroup(
                    query.hasSets() ? Form.GROUPED : query.form,
                    Stream.concat(Stream.of(column), dice.some(0, 2, query.keys).stream())
                            .toList());
        }
        return true;
    }

    private boolean fewerTables() {
        if (query.sources.size() < 2) {
            return false;
        }
        String alias = query.nodes().getLast().alias();
        Predicate<String> gone = sql -> Spelling.aliases(sql).contains(alias);
        if (cache.filters.stream().map(Filter::sql).anyMatch(gone) && !dice.oneIn(4)) {
            return false;
        }
        query.sources.removeLast();
        query.filters.removeIf(
                filter -> gone.test(filter.sql()) || gone.test(filter.term().sql()));
        query.having.removeIf(
                filter -> gone.test(filter.sql()) || gone.test(filter.term().sql()));
        query.measures.removeIf(measure -> gone.test(measure.sql()));
        if (query.keys.stream().anyMatch(key -> gone.test(key.sql()))) {
            query.regroup(
                    query.hasSets() ? Form.GROUPED : query.form,
                    query.keys.stream().filter(key -> !gone.test(key.sql())).toList());
            query.measures.retainAll(dice.some(1, 2, query.measures));
        }
        if (query.measures.isEmpty() && (query.keys.isEmpty() || query.aggregates())) {
            query.form = query.aggregates() ? query.form : Form.GROUPED;
            query.measures.add(Terms.COUNT);
        }
        return true;
    }

    private boolean replaceOne(List<Filter> filters) {
        if (filters.isEmpty()) {
            return false;
        }
        return filters.add(terms.near(filters.remove(dice.between(0, filters.size() - 1))));
    }

    private boolean widen(List<Filter> filters) {
        if (filters.isEmpty()) {
            return false;
        }
        Filter filter = filters.remove(dice.between(0, filters.size() - 1));
        if (dice.oneIn(2)) {
            filters.add(new Filter(
                    filter.term(),
                    "(%s OR %s)"
                            .formatted(
                                    filter.sql(),
                                    dice.any(filter.term().sql() + " IS NULL", terms.condition(filter.term())))));
        }
        return true;
    }

    private boolean otherColumns() {
        if (dice.oneIn(3)) {
            return query.filters.addAll(terms.filter(query.columns()));
        }
        if (query.aggregates() && dice.oneIn(2)) {
            return query.measures.add(terms.measure(query.columns()));
        }
        Form form = query.aggregates() ? Form.GROUPED : dice.any(Form.ROWS, Form.DISTINCT);
        query.regroup(
                form,
                Stream.concat(query.keys.stream().skip(1), Stream.of(terms.plainOrComputed(query.columns())))
                        .toList());
        return true;
    }

    private boolean otherJoin() {
        if (query.sources.size() < 2) {
            return false;
        }
        int at = dice.between(1, query.sources.size() - 1);
        Source source = query.sources.get(at);
        List<String> conditions = new ArrayList<>(source.conditions());
        String join = source.join();
        switch (dice.between(0, 4)) {
            case 0 -> conditions.set(0, conditions.getFirst().replaceFirst(" = ", dice.any(" <=> ", " >= ")));
            case 1 ->
                query.filters.add(
                        new Filter(source.node().columns().getFirst(), conditions.set(conditions.size() - 1, "true")));
            case 2 -> conditions.set(conditions.size() - 1, "true");
            default -> join = dice.any(Select.INNER, "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
        }
        query.sources.set(at, new Source(source.node(), join, conditions));
        return true;
    }
}
