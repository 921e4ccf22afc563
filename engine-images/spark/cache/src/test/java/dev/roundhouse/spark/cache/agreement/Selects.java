package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.agreement.Schema.Node;
import dev.roundhouse.spark.cache.agreement.Select.Form;
import dev.roundhouse.spark.cache.agreement.Select.Source;
import dev.roundhouse.spark.cache.agreement.Terms.Filter;
import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.List;

/** Makes queries of a schema. */
record Selects(Dice dice, Terms terms, Schema schema) {
    enum Kind {
        TABLE,
        JOIN,
        AGGREGATE,
        CUBE,
        OUTER_JOIN,
        HAVING
    }

    Select of(Kind kind) {
        Select select = new Select();
        select.sources.add(
                new Source(dice.oneIn(8) ? dice.pick(schema.nodes) : schema.nodes.getFirst(), Select.INNER, List.of()));
        if (kind == Kind.TABLE) {
            select.keys.addAll(select.columns());
            return select;
        }
        for (int joins = kind == Kind.AGGREGATE ? dice.between(0, 2) : dice.between(1, 2); joins > 0; joins--) {
            select.join(dice.pick(schema.around(select.nodes())), Select.INNER);
        }
        if (kind == Kind.OUTER_JOIN) {
            makeOuter(select);
        }
        dice.several(0, dice.any(1, 2), () -> terms.filter(favoured(select))).forEach(select.filters::addAll);
        if (kind == Kind.JOIN || (kind == Kind.OUTER_JOIN && dice.oneIn(2))) {
            select.regroup(dice.oneIn(6) ? Form.DISTINCT : Form.ROWS, keys(select, 4, 8));
            return select;
        }
        select.measures.addAll(dice.several(2, 5, () -> terms.measure(favoured(select))));
        if (kind == Kind.CUBE) {
            groupBySets(select, dice.some(2, 3, keys(select, 2, 2)));
        } else {
            select.regroup(Form.GROUPED, dice.oneIn(12) ? List.of() : keys(select, 1, 3));
        }
        if (kind == Kind.HAVING) {
            addHaving(select);
        }
        return select;
    }

    /** The first table's columns weigh more, so that other tables can often be left out. */
    private List<Term> favoured(Select select) {
        return dice.oneIn(3) ? select.columns() : select.nodes().getFirst().columns();
    }

    /** Often with those by which it can be filtered again, joined further, and refreshed in part. */
    private List<Term> keys(Select select, int least, int most) {
        List<Term> keys = new ArrayList<>(dice.several(least, most, () -> terms.plainOrComputed(select.columns())));
        select.filters.stream().filter(_ -> !dice.oneIn(3)).map(Filter::term).forEach(keys::add);
        for (Node outside : dice.some(dice.any(0, 1, 1), 1, schema.around(select.nodes()))) {
            select.nodes().stream().filter(outside::touches).forEach(node -> keys.addAll(node.columnsToward(outside)));
        }
        Node first = select.nodes().getFirst();
        if (first.table().partition() != null && !dice.oneIn(3)) {
            Term partition = first.qualified(List.of(first.table().partition())).getFirst();
            keys.addFirst(dice.oneIn(4) ? terms.computed(partition, List.of()) : partition);
        }
        return keys.stream().distinct().toList();
    }

    void makeOuter(Select select) {
        int at = dice.between(1, select.sources.size() - 1);
        Source source = select.sources.get(at);
        List<String> conditions = new ArrayList<>(source.conditions());
        if (dice.oneIn(2)) {
            terms.filter(dice.pick(select.nodes().subList(0, at + 1)).columns())
                    .forEach(filter -> conditions.add(filter.sql()));
        }
        select.sources.set(
                at, new Source(source.node(), dice.any("LEFT", "LEFT", "RIGHT", "FULL") + " JOIN", conditions));
    }

    void groupBySets(Select select, List<Term> keys) {
        select.regroup(dice.any(Form.CUBE, Form.ROLLUP, Form.SETS), keys);
        if (select.form == Form.SETS) {
            select.sets.addAll(dice.several(1, 3, () -> dice.some(0, 2, select.keys)));
            List<Term> unused = new ArrayList<>(select.keys);
            select.sets.forEach(unused::removeAll);
            if (!unused.isEmpty()) {
                select.sets.add(dice.any(unused, List.copyOf(select.keys)));
            }
        }
        if (dice.oneIn(2)) {
            select.markers.add(
                    dice.oneIn(3)
                            ? new Term("grouping_id()", Type.INT)
                            : new Term("grouping(" + dice.pick(select.keys).sql() + ")", Type.INT));
        }
    }

    void addHaving(Select select) {
        select.having.addAll(terms.filter(dice.oneIn(2) ? List.of(Terms.COUNT) : select.measures));
    }
}
