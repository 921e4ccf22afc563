package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.testing.Dice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes the statements that change a table. */
record Writes(Dice dice, Terms terms) {
    private static final String OUTSIDE = "INSERT OVERWRITE DIRECTORY";

    List<String> of(Table table) {
        if (table.partition() != null && dice.oneIn(2)) {
            return table.isIceberg()
                    ? icebergPartition(table, table.partition())
                    : filePartition(table, table.partition());
        }
        return switch (dice.between(0, 11)) {
            case 0, 1, 2, 3 -> List.of(insert(table));
            case 4 -> List.of(overwrite(table));
            case 5 ->
                dice.oneIn(2)
                        ? List.of("TRUNCATE TABLE " + table.name())
                        : List.of("DROP TABLE " + table.name() + " PURGE", table.create(dice), fill(table));
            default ->
                table.isIceberg()
                        ? iceberg(table)
                        : table.partition() == null
                                ? List.of(
                                        outside(table.folder(), table.columns(), table.contents(dice, table.columns())))
                                : filePartition(table, table.partition());
        };
    }

    /** Spark then keeps its old listing until it is told. */
    static boolean isOutside(String statement) {
        return statement.startsWith(OUTSIDE);
    }

    String fill(Table table) {
        return "INSERT INTO " + table.name() + " " + table.contents(dice, table.columns());
    }

    String overwrite(Table table) {
        return "INSERT OVERWRITE " + table.name() + " " + table.contents(dice, table.columns());
    }

    private String insert(Table table) {
        return "INSERT INTO " + table.name() + " " + fewRows(table, table.columns());
    }

    private String fewRows(Table table, List<Term> columns) {
        return table.rows(dice, columns, Table.KEYS, dice.between(1, 2), dice.oneIn(3));
    }

    private List<String> iceberg(Table table) {
        String name = table.name();
        String where = terms.filter(table.columns()).getFirst().sql();
        Term column = dice.pick(table.columns());
        return switch (dice.between(0, 8)) {
            case 0, 1, 2 -> List.of("DELETE FROM %s WHERE %s".formatted(name, where));
            case 3, 4, 5, 6 ->
                List.of("UPDATE %s SET %s = %s WHERE %s"
                        .formatted(name, column.sql(), table.value(dice, column), where));
            case 7 ->
                List.of(
                        insert(table),
                        "CALL lake.system.rewrite_data_files(table => '%s', options => map('rewrite-all', 'true'))"
                                .formatted(name));
            // No snapshot tells of this.
            default ->
                List.of("n TO swapped", "m TO n", "swapped TO m").stream()
                        .map(renaming -> "ALTER TABLE " + name + " RENAME COLUMN " + renaming)
                        .toList();
        };
    }

    private List<String> icebergPartition(Table table, Term partition) {
        String name = table.name();
        String where = partition.sql() + " = " + table.value(dice, partition);
        return switch (dice.between(0, 3)) {
            case 0 ->
                List.of("DELETE FROM %s WHERE %s"
                        .formatted(name, dice.any(where, where, partition.sql() + " IS NULL")));
            case 1 ->
                List.of("UPDATE %s SET %s = %s WHERE %s"
                        .formatted(name, partition.sql(), dice.pick(partition.type().values), where));
            case 2 -> List.of("UPDATE %s SET m = %s WHERE %s".formatted(name, dice.pick(Type.INT.values), where));
            default ->
                List.of(
                        "SET spark.sql.sources.partitionOverwriteMode = dynamic",
                        "INSERT OVERWRITE " + name + " " + fewRows(table, table.columns()),
                        "RESET spark.sql.sources.partitionOverwriteMode");
        };
    }

    private List<String> filePartition(Table table, Term partition) {
        String name = table.name();
        String value = dice.pick(partition.type().values.subList(0, 4));
        String spec = "PARTITION (%s = %s)".formatted(partition.sql(), value);
        String add = "ALTER TABLE %s ADD IF NOT EXISTS %s".formatted(name, spec);
        List<Term> columns = new ArrayList<>(table.columns());
        columns.remove(partition);
        Path folder = table.folder().resolve(partition.sql() + "=" + value.replaceAll("^DATE|'|L$", ""));
        String last = "PARTITION (%s = %s)"
                .formatted(partition.sql(), partition.type().values.getLast());
        return switch (dice.between(0, 7)) {
            case 0, 1 -> List.of("INSERT OVERWRITE %s %s %s".formatted(name, spec, fewRows(table, columns)));
            case 2 -> List.of("ALTER TABLE %s DROP IF EXISTS %s".formatted(name, spec));
            case 3 -> List.of(add, "TRUNCATE TABLE %s %s".formatted(name, spec));
            case 4 ->
                List.of(
                        add,
                        "ALTER TABLE %s DROP IF EXISTS %s".formatted(name, last),
                        "ALTER TABLE %s %s RENAME TO %s".formatted(name, spec, last));
            case 5 -> List.of(outside(folder, columns, fewRows(table, columns)), "REPAIR TABLE " + name);
            default -> List.of(outside(folder, columns, fewRows(table, columns)));
        };
    }

    /** Replaces a folder's files without a word to the table that they belong to. */
    private static String outside(Path folder, List<Term> columns, String rows) {
        List<Term> typed = columns.stream()
                .map(column -> column.in("CAST($ AS " + column.type().sql + ") AS $", column.type()))
                .toList();
        return "%s '%s' USING parquet SELECT %s FROM %s AS added (%s)"
                .formatted(OUTSIDE, folder, Table.names(typed), rows, Table.names(columns));
    }
}
