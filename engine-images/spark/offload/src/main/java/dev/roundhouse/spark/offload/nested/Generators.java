package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Elements.transform;
import static dev.roundhouse.spark.offload.sql.Build.TRUE;
import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.row;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExplodeBase;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Stack;
import org.apache.spark.sql.catalyst.plans.logical.Generate;

/** Each generator becomes an UNNEST of an array of rows or of a map, with a column for each of Spark's. */
final class Generators {
    private static final int MAX_STACKED_ROWS = 1000;

    static final Family FAMILY = new Family("Generators")
            .operator(
                    Generate.class,
                    "`explode`, `posexplode`, `inline`, their `_outer` forms, and `stack`: in `LATERAL VIEW`, a select list or `FROM`",
                    Generators::generate)
            .limits("A `stack` of over 1,000 rows.");

    private Generators() {}

    private static Relation generate(Generate plan, Scope scope) {
        Relation child = scope.relation(plan.child());
        // As a column, so that it is computed after the input's filter, and may hold a subquery.
        ExprId collection = NamedExpression.newExprId();
        Relation input = withoutTies(child)
                .plusColumns(Map.of(collection, collection(plan.generator(), scope.over(child))))
                .named(scope)
                .unfiltered(scope);

        Map<ExprId, Sql> columns = new LinkedHashMap<>(input.columns());
        Sql unnested = columns.remove(collection);
        Sql.Name position = scope.fresh(Type.BIGINT);
        List<Attribute> output = asJava(plan.generatorOutput());
        if (plan.generator() instanceof ExplodeBase explode && explode.position()) {
            columns.put(output.get(0).exprId(), position.minus(bigint(1)).cast(Type.INTEGER));
            output = output.subList(1, output.size());
        }
        List<Sql.Name> names = new ArrayList<>();
        for (Attribute column : output) {
            Sql.Name name = scope.fresh(Types.of(column.dataType()));
            names.add(name);
            columns.put(column.exprId(), name);
        }
        names.add(position);

        From rows = new From.Unnest(List.of(unnested), names);
        From joined = plan.outer()
                ? new From.Join(From.JoinKind.LEFT, input.from(), rows, TRUE)
                : new From.Join(From.JoinKind.CROSS, input.from(), rows, null);
        boolean ordered =
                !input.ordering().keys().isEmpty() || plan.child().maxRows().exists(most -> (Long) most <= 1);
        // The row that stands for an empty collection has no position, and aggregates would skip it.
        Ordering within = Ordering.byPosition(plan.outer() ? coalesce(position, bigint(1)) : position);
        return new Relation(joined, TRUE, columns, ordered ? input.ordering().then(within) : Ordering.NONE);
    }

    /** Rows that ORDER BY leaves tied may come in any order, but what is made of one must stay together. */
    private static Relation withoutTies(Relation input) {
        Sql number = new Sql.Over(call("row_number", Type.BIGINT), false, List.of(), List.of(), null);
        return input.ordering().asked() ? input.ordered(input.ordering().then(Ordering.byPosition(number))) : input;
    }

    private static Sql collection(Generator generator, Scope scope) {
        if (generator instanceof ExplodeBase explode) {
            Sql collection = scope.of(explode.child());
            // UNNEST spreads a row over columns, so a struct that is to stay whole goes in another.
            return collection.type() instanceof Type.ArrayOf array && array.element() instanceof Type.RowOf
                    ? transform(collection, scope, struct -> row(List.of(struct)))
                    : collection;
        } else if (generator instanceof Inline inline) {
            return scope.of(inline.child());
        } else if (generator instanceof Stack stack) {
            return stacked(stack, scope);
        } else if (generator instanceof JsonTuple tuple) {
            return scope.of(tuple);
        }
        throw new Untranslatable(
                Untranslatable.Kind.FUNCTION,
                generator.getClass().getSimpleName(),
                "The generator " + ((Expression) generator).prettyName() + " is not translated.");
    }

    private static Sql stacked(Stack stack, Scope scope) {
        int count = (Integer) scope.constant(stack.children().head(), stack).orElseThrow();
        if (count > MAX_STACKED_ROWS) {
            throw Untranslatable.function(stack.prettyName(), "over 1,000 rows");
        }
        List<Sql> values =
                asJava(stack.children()).stream().skip(1).map(scope::of).toList();
        Type.RowOf type = (Type.RowOf) Types.of(stack.elementSchema());
        int width = type.fields().size();
        return array(
                type,
                IntStream.range(0, count)
                        .mapToObj(line -> row(IntStream.range(line * width, (line + 1) * width)
                                .mapToObj(index -> index < values.size()
                                        ? values.get(index)
                                        : nothing(type.fields().get(index % width)))
                                .toList()))
                        .toList());
    }
}
