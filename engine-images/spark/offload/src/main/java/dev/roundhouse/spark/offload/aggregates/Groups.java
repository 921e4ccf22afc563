package dev.roundhouse.spark.offload.aggregates;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.From;
import dev.roundhouse.spark.offload.sql.Query;
import dev.roundhouse.spark.offload.sql.SortKey;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Aggregator;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Ordering;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.optimizer.EliminateDistinct;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.jspecify.annotations.Nullable;

/** GROUP BY, as three SELECTs: the keys, the aggregates, and the expressions that are made of both. */
final class Groups {
    static final Family FAMILY = new Family("Grouping")
            .operator(
                    Aggregate.class,
                    "`GROUP BY`, and aggregates with `DISTINCT` or `FILTER`",
                    (plan, scope) -> new Groups(plan, scope).translate())
            .limits("Keys that are or hold maps. Gives up on -0.0 in a key.")
            .operator(
                    Expand.class,
                    "`GROUPING SETS`, `ROLLUP`, `CUBE`, `grouping`, `grouping_id`, `UNPIVOT`",
                    Copies::of);

    private final Aggregate plan;
    private final Scope scope;
    private final Relation input;
    private final Scope rows;
    private final Layer inputs;
    private final List<AggregateExpression> distincts;
    private final Map<Sql, Sql.Name> outputs = new LinkedHashMap<>();
    private final Map<Expression, Sql> known = new HashMap<>();

    private Groups(Aggregate plan, Scope scope) {
        this.plan = plan;
        this.scope = scope;
        input = scope.relation(plan.child());
        rows = scope.over(input);
        inputs = new Layer(scope);
        distincts =
                asJava(plan.expressions()).stream().flatMap(Groups::distincts).toList();
    }

    private Relation translate() {
        Map<ExprId, Sql> keyColumns = new HashMap<>();
        for (Expression key : asJava(plan.groupingExpressions())) {
            Sql column = output(inputs.name(Keys.shown(rows.of(key), rows)));
            Expression bare = key instanceof Alias alias ? alias.child() : key;
            if (!bare.foldable()) {
                known.put(bare.canonicalized(), column);
            }
            if (key instanceof NamedExpression named) {
                keyColumns.put(named.exprId(), column);
            }
        }
        List<Sql> keys = List.copyOf(outputs.keySet());
        Scope groups = scope.with(keyColumns).knowing(this::computed);
        Map<ExprId, Sql> columns = new LinkedHashMap<>();
        asJava(plan.aggregateExpressions()).forEach(item -> columns.put(item.exprId(), groups.of((Expression) item)));
        // If nothing read the count, Trino would skip the input, on which Spark may fail.
        Sql where = outputs.isEmpty() ? output(call("count", Type.BIGINT)).ge(bigint(0)) : Build.TRUE;
        Query query = new Query.Grouped(inputs.over(input).select(List.copyOf(outputs.keySet())), keys);
        return new Relation(
                new From.Derived(query, List.copyOf(outputs.values()), false), where, columns, Ordering.NONE);
    }

    private Sql output(Sql value) {
        return outputs.computeIfAbsent(value, item -> scope.fresh(item.type()));
    }

    private Optional<Sql> computed(Expression expression) {
        if (expression instanceof AggregateExpression aggregate) {
            return Optional.of(known.computeIfAbsent(aggregate.canonicalized(), key -> {
                Sql filter = aggregate.filter().isDefined()
                        ? rows.of(aggregate.filter().get())
                        : null;
                return rows.aggregate(aggregate.aggregateFunction(), new Group(isDistinct(aggregate), filter));
            }));
        }
        return Optional.ofNullable(known.get(expression.canonicalized()));
    }

    private static boolean isDistinct(AggregateExpression aggregate) {
        return aggregate.isDistinct() && !EliminateDistinct.isDuplicateAgnostic(aggregate.aggregateFunction());
    }

    private static Stream<AggregateExpression> distincts(Expression expression) {
        return expression instanceof AggregateExpression aggregate
                ? Stream.of(aggregate).filter(Groups::isDistinct)
                : asJava(expression.children()).stream().flatMap(Groups::distincts);
    }

    /** Whether Spark makes a copy of each row for each DISTINCT. It then computes all arguments before any FILTER. */
    private boolean copiesRows() {
        return distincts.stream().anyMatch(aggregate -> aggregate.filter().isDefined())
                || distincts.stream()
                                .map(aggregate -> asJava(
                                                aggregate.aggregateFunction().children())
                                        .stream()
                                        .filter(argument -> !argument.foldable())
                                        .map(Expression::canonicalized)
                                        .collect(Collectors.toSet()))
                                .distinct()
                                .count()
                        > 1;
    }

    private final class Group implements Aggregator {
        private final boolean distinct;
        private final @Nullable Sql filter;

        Group(boolean distinct, @Nullable Sql filter) {
            this.distinct = distinct;
            this.filter = filter;
        }

        @Override
        public Sql column(Sql.Call call) {
            Sql passes = filter == null ? null : inputs.name(filter);
            List<Sql> arguments = call.arguments().stream()
                    .map(argument -> filtered(distinct ? Keys.grouped(argument) : argument, passes))
                    .toList();
            return output(new Sql.Aggregate(new Sql.Call(call.function(), call.type(), arguments), distinct, passes));
        }

        @Override
        public Sql input(Sql value) {
            return inputs.name(filtered(value, filter));
        }

        /** Trino computes an argument for the rows that FILTER drops too, and might fail on one. */
        private Sql filtered(Sql value, @Nullable Sql passes) {
            boolean safe = value instanceof Sql.Name || value instanceof Sql.Literal;
            return passes == null || safe || copiesRows() ? value : when(passes, value);
        }

        @Override
        public Optional<Sql> position() {
            List<SortKey> keys = input.ordering().keys();
            if (plan.child().maxRows().exists(count -> (Long) count <= 1)) {
                return Optional.of(bigint(0));
            }
            // One DISTINCT makes Spark regroup the rows for all aggregates.
            if (keys.isEmpty() || !distincts.isEmpty()) {
                return Optional.empty();
            }
            boolean numbered = keys.size() == 1
                    && keys.get(0).ascending()
                    && !input.ordering().asked();
            return Optional.of(
                    numbered ? keys.get(0).value().cast(Type.BIGINT) : inputs.name(Layer.rowNumber(List.of(), keys)));
        }

        @Override
        public boolean distinct() {
            return distinct;
        }

        @Override
        public Extent extent() {
            return Extent.GROUP;
        }
    }
}
