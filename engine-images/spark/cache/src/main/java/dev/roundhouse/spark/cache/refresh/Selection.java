package dev.roundhouse.spark.cache.refresh;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.layout.PartitionValues;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.sources.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Some of a cache's partitions, which need not exist. Columns are known by their places in PARTITIONED BY. */
final class Selection {
    /** For some columns, the values that they have together, encoded as in a {@link DataFile}. */
    private final Map<List<Integer>, Set<List<@Nullable String>>> values = new HashMap<>();

    static Selection named(Shape shape, Definition definition, Map<String, @Nullable String> partition, String zone) {
        List<String> names = definition.layout().partitionedBy();
        List<Integer> columns = new ArrayList<>();
        List<@Nullable String> encoded = new ArrayList<>();
        partition.forEach((name, text) -> {
            int column = names.contains(name)
                    ? names.indexOf(name)
                    : IntStream.range(0, names.size())
                            .filter(i -> names.get(i).equalsIgnoreCase(name))
                            .findFirst()
                            .orElseThrow(() ->
                                    invalid("The cache " + definition.name() + " is not partitioned by " + name + "."));
            if (columns.contains(column)) {
                throw invalid("PARTITION names " + name + " twice.");
            }
            DataType type =
                    shape.schema().apply(shape.storedColumn(names.get(column))).dataType();
            columns.add(column);
            encoded.add(text == null ? null : PartitionValues.encode(parse(name, text, type, zone), type));
        });
        Selection selection = new Selection();
        if (!columns.isEmpty()) {
            selection.add(columns, encoded);
        }
        return selection;
    }

    private static Object parse(String name, String text, DataType type, String zone) {
        Object value = new Cast(Literal.create(text, DataTypes.StringType), type, Option.apply(zone), EvalMode.TRY())
                .eval(null);
        if (value == null) {
            throw invalid("'" + text + "' is not a value of " + name + ", whose type is " + type.sql() + ".");
        }
        return value;
    }

    private static CacheException invalid(String message) {
        return new CacheException(CacheException.Kind.INVALID, message);
    }

    void add(List<Integer> columns, List<@Nullable String> encoded) {
        values.computeIfAbsent(columns, absent -> new HashSet<>()).add(encoded);
    }

    void addAll(Selection other) {
        other.values.forEach((columns, rows) -> rows.forEach(row -> add(columns, row)));
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    Set<Integer> columns() {
        return values.keySet().stream().flatMap(List::stream).collect(toSet());
    }

    boolean contains(DataFile file) {
        return values.entrySet().stream()
                .anyMatch(entry -> entry.getValue()
                        .contains(entry.getKey().stream()
                                .map(file.partition()::get)
                                .toList()));
    }

    /** Holds for just those rows of the join that belong to these partitions. */
    Expression condition(List<PartitionColumn> partitioning) {
        List<Expression> alternatives = new ArrayList<>();
        values.forEach((columns, rows) -> {
            List<Expression> expressions =
                    columns.stream().map(i -> partitioning.get(i).expression()).toList();
            if (columns.size() == 1) {
                alternatives.add(within(expressions, rows));
            } else {
                rows.forEach(row -> alternatives.add(within(expressions, Set.of(row))));
            }
        });
        return Conditions.any(alternatives);
    }

    private static Expression within(List<Expression> columns, Set<List<@Nullable String>> rows) {
        List<Expression> conditions = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            List<@Nullable Object> decoded = new ArrayList<>();
            for (List<@Nullable String> row : rows) {
                decoded.add(PartitionValues.decode(row.get(i), columns.get(i).dataType()));
            }
            conditions.add(Conditions.in(columns.get(i), decoded));
        }
        return Conditions.all(conditions);
    }
}
