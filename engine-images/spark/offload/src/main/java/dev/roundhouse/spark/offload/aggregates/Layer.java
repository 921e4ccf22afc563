package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.call;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;

/** Values that are computed in a SELECT of their own, so that the next one can refer to them by name. They can't refer to each other. */
final class Layer {
    private final Scope scope;
    private final Map<Sql, Sql.Name> names = new LinkedHashMap<>();

    Layer(Scope scope) {
        this.scope = scope;
    }

    Sql name(Sql value) {
        return value instanceof Sql.Name ? value : names.computeIfAbsent(value, item -> scope.fresh(item.type()));
    }

    void define(Sql.Name name, Sql value) {
        names.put(value, name);
    }

    /** The input, with these values in reach too. They get ids so that a further layer hands them on. */
    Relation over(Relation input) {
        if (names.isEmpty()) {
            return input;
        }
        Map<Sql, Sql.Name> items = new LinkedHashMap<>();
        Stream.concat(
                        input.columns().values().stream(),
                        input.ordering().keys().stream().map(SortKey::value))
                .forEach(column -> items.put(column, (Sql.Name) column));
        items.putAll(names);
        Map<ExprId, Sql> columns = new LinkedHashMap<>(input.columns());
        names.values().forEach(name -> columns.put(NamedExpression.newExprId(), name));
        From from = new From.Derived(input.select(List.copyOf(items.keySet())), List.copyOf(items.values()), false);
        return new Relation(from, Build.TRUE, columns, input.ordering());
    }

    static Sql rowNumber(List<Sql> partition, List<SortKey> order) {
        return new Sql.Over(call("row_number", Type.BIGINT), false, partition, order, null);
    }
}
