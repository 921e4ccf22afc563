package dev.roundhouse.spark.cache.agreement;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.testing.Dice;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source.
 *
 * @param folder of a Parquet table. An Iceberg table has none
 * @param key empty for the fact table
 */
record Table(
        String name,
        @Nullable Path folder,
        List<Term> key,
        List<Reference> references,
        List<Term> attributes,
        @Nullable Term partition) {
    /** A dimension starts with the keys 0 to 3, and the next two make orphans. */
    static final int KEYS = 4;

    /** @param target absent if it is the table itself */
    record Reference(List<Term> columns, @Nullable Table target) {}

    boolean isIceberg() {
        return folder == null;
    }

    /** The partition's column comes last, as in a Parquet table. */
    List<Term> columns() {
        return Stream.of(
                        key.stream(),
                        references.stream().flatMap(reference -> reference.columns().stream()),
                        attributes.stream())
                .flatMap(columns -> columns)
                .sorted((left, right) -> Boolean.compare(left.equals(partition), right.equals(partition)))
                .toList();
    }

    Table target(Reference reference) {
        return reference.target() == null ? this : reference.target();
    }

    String create(Dice dice) {
        String columns = columns().stream()
                .map(column -> column.sql() + " " + column.type().sql
                        + (isIceberg() && key.contains(column) ? " NOT NULL" : ""))
                .collect(joining(", "));
        String partitioning = partition == null ? "" : " PARTITIONED BY (" + transform(dice, partition) + ")";
        String properties = isIceberg() && dice.oneIn(2)
                ? " TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read')"
                : "";
        return "CREATE TABLE %s (%s) USING %s%s%s"
                .formatted(name, columns, isIceberg() ? "iceberg" : "parquet", partitioning, properties);
    }

    private String transform(Dice dice, Term column) {
        if (!isIceberg() || !dice.oneIn(3)) {
            return column.sql();
        }
        return switch (column.type()) {
            case DAY, TIMESTAMP -> dice.any("days(", "months(", "bucket(2, ") + column.sql() + ")";
            default -> dice.any("bucket(2, ", "truncate(2, ") + column.sql() + ")";
        };
    }

    List<String> declarations() {
        List<String> statements = new ArrayList<>();
        if (!key.isEmpty()) {
            statements.add("ALTER TABLE %s ADD PRIMARY KEY (%s)".formatted(name, names(key)));
        }
        references.forEach(reference -> statements.add("ALTER TABLE %s ADD FOREIGN KEY (%s) REFERENCES %s (%s)"
                .formatted(
                        name,
                        names(reference.columns()),
                        target(reference).name(),
                        names(target(reference).key()))));
        return statements;
    }

    /** All the rows that it starts with. Most tables keep their keys. */
    String contents(Dice dice, List<Term> columns) {
        boolean breaksKeys = dice.oneIn(8);
        return key.isEmpty()
                ? rows(dice, columns, 0, dice.between(10, 20), breaksKeys)
                : rows(dice, columns, 0, KEYS + (breaksKeys ? 2 : 0), breaksKeys);
    }

    /** @param breaksKeys whether to repeat keys, and to refer to NULL and to rows that are not there */
    String rows(Dice dice, List<Term> columns, int firstKey, int count, boolean breaksKeys) {
        List<String> rows = new ArrayList<>();
        int broken = breaksKeys ? dice.between(0, Math.max(0, references.size() - 1)) : -1;
        for (int index = firstKey; index < firstKey + count; index++) {
            boolean duplicate = key.isEmpty() && !rows.isEmpty() && dice.oneIn(6);
            rows.add(
                    duplicate
                            ? dice.pick(rows)
                            : row(dice, columns, breaksKeys && index >= KEYS ? dice.between(0, KEYS) : index, broken));
        }
        return "VALUES " + String.join(", ", rows);
    }

    /** @param broken the place of the reference that may lead nowhere */
    private String row(Dice dice, List<Term> columns, int index, int broken) {
        List<Integer> targets = IntStream.range(0, references.size())
                .mapToObj(at -> dice.between(0, at == broken ? KEYS : KEYS - 1))
                .toList();
        return columns.stream()
                .map(column -> {
                    if (key.contains(column)) {
                        return keyValue(key, column, index);
                    }
                    return IntStream.range(0, references.size())
                            .filter(at -> references.get(at).columns().contains(column))
                            .mapToObj(at -> at == broken && dice.oneIn(8)
                                    ? absent(column)
                                    : keyValue(references.get(at).columns(), column, targets.get(at)))
                            .findAny()
                            .orElseGet(() -> dice.oneIn(6) ? absent(column) : value(dice, column));
                })
                .collect(joining(", ", "(", ")"));
    }

    /** Partitions are few, as each is a file to write and read. */
    String value(Dice dice, Term column) {
        return dice.pick(column.equals(partition) ? column.type().values.subList(0, 3) : column.type().values);
    }

    private static String absent(Term column) {
        return "CAST(NULL AS " + column.type().sql + ")";
    }

    private static String keyValue(List<Term> columns, Term column, int index) {
        int part = columns.size() == 1 ? index : columns.indexOf(column) == 0 ? index / 2 : index % 2;
        return column.type().values.get(part);
    }

    static String names(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(joining(", "));
    }
}
