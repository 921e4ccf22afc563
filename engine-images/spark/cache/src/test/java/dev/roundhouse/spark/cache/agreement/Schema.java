package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.agreement.Table.Reference;
import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A star or a snowflake. A dimension may refer to itself, and the fact table twice to one dimension. */
final class Schema {
    private static final List<Term> ATTRIBUTES = List.of(
            new Term("huge", Type.HUGE),
            new Term("price", Type.MONEY),
            new Term("wide", Type.WIDE),
            new Term("name", Type.STRING),
            new Term("born", Type.DATE),
            new Term("seen", Type.TIMESTAMP),
            new Term("flag", Type.BOOLEAN),
            new Term("weight", Type.DOUBLE));

    /** A use of a table in queries, and how it is joined to the use that refers to it. */
    record Node(String alias, Table table, @Nullable Node parent, List<Term> parentColumns) {
        List<Term> columns() {
            return qualified(table.columns());
        }

        List<Term> qualified(List<Term> columns) {
            return columns.stream()
                    .map(column -> column.in(alias + ".$", column.type()))
                    .toList();
        }

        boolean touches(Node other) {
            return other.equals(parent) || equals(other.parent);
        }

        /** Its side of the join with a node that it touches. */
        List<Term> columnsToward(Node other) {
            return qualified(other.equals(parent) ? table.key() : other.parentColumns);
        }
    }

    /** Each after those that it refers to. */
    final List<Table> tables = new ArrayList<>();
    /** The fact table's is first. */
    final List<Node> nodes = new ArrayList<>();

    private final Dice dice;
    private final String schema;

    Schema(Dice dice, String schema) {
        this.dice = dice;
        this.schema = schema;
        List<Reference> outward = dice.oneIn(2) ? List.of(reference("outer", dimension("far", List.of()))) : List.of();
        Table first = dimension("first", outward);
        List<Reference> references =
                new ArrayList<>(List.of(reference("a", first), reference("b", dimension("second", List.of()))));
        if (dice.oneIn(3)) {
            references.add(reference("c", first));
        }
        Term own = new Term("part", dice.any(Type.INT, Type.DAY, Type.CODE));
        List<Term> attributes = attributes(5);
        attributes.add(own);
        Term partition = dice.oneIn(4)
                ? null
                : dice.any(own, own, references.getFirst().columns().getFirst());
        addNodes(table("facts", List.of(), references, attributes, partition), null, List.of(), 0);
    }

    private Table dimension(String name, List<Reference> outward) {
        List<Term> key = dice.oneIn(5)
                ? List.of(new Term("id", Type.ID), new Term("code", Type.CODE))
                : List.of(new Term("id", dice.any(Type.ID, Type.ID, Type.LONG_ID, Type.CODE, Type.DAY)));
        List<Reference> references = new ArrayList<>(outward);
        if (dice.oneIn(4)) {
            references.add(new Reference(referring("up", key), null));
        }
        List<Term> attributes = attributes(3);
        return table(name, key, references, attributes, dice.oneIn(5) ? attributes.getFirst() : null);
    }

    private List<Term> attributes(int most) {
        List<Term> attributes = new ArrayList<>(List.of(new Term("n", Type.INT), new Term("m", Type.INT)));
        attributes.addAll(dice.some(most - 1, most, ATTRIBUTES));
        return attributes;
    }

    private Reference reference(String prefix, Table target) {
        return new Reference(referring(prefix, target.key()), target);
    }

    /** Some are narrower than their key, so that the join has a cast. */
    private List<Term> referring(String prefix, List<Term> key) {
        return key.stream()
                .map(column -> column.in(
                        prefix + "_$", column.type() == Type.LONG_ID && dice.oneIn(2) ? Type.ID : column.type()))
                .toList();
    }

    private Table table(
            String name, List<Term> key, List<Reference> references, List<Term> attributes, @Nullable Term partition) {
        Table table = dice.oneIn(2)
                ? new Table("lake." + schema + "." + name, null, key, references, attributes, partition)
                : new Table(
                        schema + "." + name,
                        TestingSpark.path("warehouse/" + schema + ".db/" + name),
                        key,
                        references,
                        attributes,
                        partition);
        tables.add(table);
        return table;
    }

    private void addNodes(Table table, @Nullable Node parent, List<Term> parentColumns, int depth) {
        Node node = new Node("t" + nodes.size(), table, parent, parentColumns);
        nodes.add(node);
        if (depth < 2) {
            table.references()
                    .forEach(reference -> addNodes(table.target(reference), node, reference.columns(), depth + 1));
        }
    }

    /** The nodes that could be joined to these. */
    List<Node> around(List<Node> joined) {
        return nodes.stream()
                .filter(node -> !joined.contains(node) && joined.stream().anyMatch(node::touches))
                .toList();
    }

    static List<String> equalities(Node node, Node other) {
        List<Term> own = node.columnsToward(other);
        List<Term> others = other.columnsToward(node);
        return IntStream.range(0, own.size())
                .mapToObj(at -> others.get(at).sql() + " = " + own.get(at).sql())
                .toList();
    }
}
