package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.agreement.Selects.Kind;
import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.List;

/**
 * A cache with any layout.
 *
 * @param spelling the seed by which its query was written
 * @param outputs its columns, as a query of its name sees them
 * @param partitions the columns of PARTITIONED BY
 * @param statements those that create it, the last being CACHE TABLE
 */
record RandomCache(
        String name,
        Select select,
        long spelling,
        String query,
        List<Term> outputs,
        List<Term> partitions,
        List<String> statements) {
    static RandomCache of(Selects selects, Kind kind, String newName) {
        Dice dice = selects.dice();
        Select select = selects.of(kind);
        Table first = select.nodes().getFirst().table();
        String name = kind == Kind.TABLE ? first.name() : newName;
        long spelling = dice.random().nextLong();
        String query = kind == Kind.TABLE ? "SELECT * FROM " + name : new Spelling(new Dice(spelling)).of(select);
        List<Term> outputs = kind == Kind.TABLE ? first.columns() : select.outputs();
        List<Term> keys = outputs.subList(0, select.keys.size());
        List<Term> exact =
                keys.stream().filter(key -> key.type() != Type.DOUBLE).toList();

        // The first key, or a table's last column, is the one that may follow the source's partitions.
        List<Term> likely = exact.isEmpty() ? exact : List.of(kind == Kind.TABLE ? exact.getLast() : exact.getFirst());
        List<Term> partitions = dice.any(List.of(), likely, likely, dice.some(1, 2, exact));
        List<Term> others =
                keys.stream().filter(key -> !partitions.contains(key)).toList();
        String layout = dice.any("parquet", "parquet", "orc", "json")
                + dice.any("", "", " OPTIONS (compression = 'none')")
                + clause(" PARTITIONED BY (%s)", partitions)
                + clause(
                        " CLUSTERED BY (%s) INTO " + dice.between(1, 3) + " BUCKETS",
                        dice.some(
                                0,
                                dice.any(0, 1),
                                others.stream().filter(exact::contains).toList()))
                + clause(" ZORDER BY (%s)", dice.some(0, dice.any(0, 3), others))
                + dice.any("", " TBLPROPERTIES ('rowsPerFile' = '" + dice.between(2, 5) + "')");

        List<String> statements = new ArrayList<>();
        boolean view = kind != Kind.TABLE && dice.oneIn(4);
        if (view) {
            statements.add("CREATE VIEW " + name + " AS " + query);
        }
        statements.add("CACHE %sTABLE %s REFRESH ON %s USING %s%s"
                .formatted(
                        dice.oneIn(8) ? "LAZY " : "",
                        name,
                        dice.any("DEMAND", "DEMAND", "DEMAND", "COMMIT"),
                        layout,
                        view || kind == Kind.TABLE ? "" : " AS " + query));
        return new RandomCache(name, select, spelling, query, outputs, partitions, statements);
    }

    boolean isView() {
        return statements.size() > 1;
    }

    String refresh(Dice dice) {
        if (partitions.isEmpty() || !dice.oneIn(3)) {
            return "REFRESH CACHE " + name + (dice.oneIn(8) ? " FULL" : "");
        }
        List<String> values = partitions.stream()
                .map(column -> column.sql() + " = " + partitionValue(dice, column.type()))
                .toList();
        return "REFRESH CACHE %s PARTITION (%s)".formatted(name, String.join(", ", values));
    }

    /** A computed column's type is narrower than some of its operands' values. */
    private static String partitionValue(Dice dice, Type type) {
        return dice.oneIn(6) ? "NULL" : type.isNumber() ? dice.any("0", "1") : dice.pick(type.values);
    }

    private static String clause(String form, List<Term> columns) {
        return columns.isEmpty() ? "" : form.formatted(Table.names(columns));
    }
}
