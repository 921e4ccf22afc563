package dev.roundhouse.spark.offload.aggregates;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullIf;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrAvgX;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrAvgY;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Distinct;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SetOperation;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/**
 * The last bits of a floating-point sum depend on the order of rows. Spark often computes the same sum twice in the same
 * order, or once for both uses. Trino does neither, so a test of whether the two are equal would pass at random.
 */
public final class OrderDependence {
    private static final Set<Class<?>> ROUNDING = Set.of(RegrAvgX.class, RegrAvgY.class);

    private enum Origin {
        EXACT,
        SUM,
        /** The least or greatest of some sums, which is meant to equal one of them. */
        EXTREME
    }

    private final Map<ExprId, Origin> columns = new HashMap<>();
    private final Map<Long, LogicalPlan> definitions = new HashMap<>();

    private OrderDependence() {}

    public static void check(LogicalPlan plan) {
        new OrderDependence().visit(plan);
    }

    private List<Origin> visit(LogicalPlan plan) {
        if (plan instanceof Distinct distinct && distinct.child() instanceof Union union) {
            for (LogicalPlan part : asJava(union.children())) {
                List<Origin> earlier = output(union);
                List<Origin> origins = visit(part);
                if (!part.equals(union.children().head())) {
                    compare(earlier, origins);
                }
                inherit(union, origins);
            }
            return output(plan);
        }
        List<List<Origin>> inputs =
                asJava(plan.children()).stream().map(this::visit).toList();
        List<Origin> made =
                asJava(plan.expressions()).stream().map(this::origin).toList();
        if (plan instanceof CTERelationDef definition) {
            definitions.put(definition.id(), definition);
        } else if (plan instanceof CTERelationRef reference) {
            inherit(plan, output(definitions.getOrDefault(reference.cteId(), plan)));
        } else if (plan instanceof Union) {
            inputs.forEach(input -> inherit(plan, input));
        } else if (plan instanceof SetOperation) {
            compare(inputs.get(0), inputs.get(1));
        } else if (plan instanceof Expand expand) {
            asJava(expand.projections())
                    .forEach(row ->
                            inherit(plan, asJava(row).stream().map(this::origin).toList()));
        } else if (plan instanceof Generate generate) {
            asJava(generate.generatorOutput()).forEach(column -> columns.put(column.exprId(), Collections.max(made)));
        }
        return output(plan);
    }

    private List<Origin> output(LogicalPlan plan) {
        return asJava(plan.output()).stream().map(this::origin).toList();
    }

    private void inherit(LogicalPlan plan, List<Origin> origins) {
        for (int index = 0; index < origins.size(); index++) {
            columns.merge(
                    plan.output().apply(index).exprId(), origins.get(index), BinaryOperator.maxBy(Origin::compareTo));
        }
    }

    private Origin origin(Expression expression) {
        if (expression instanceof Alias alias) {
            Origin origin = origin(alias.child());
            columns.put(alias.exprId(), origin);
            return origin;
        } else if (expression instanceof NamedExpression column) {
            return columns.getOrDefault(column.exprId(), Origin.EXACT);
        } else if (expression instanceof SubqueryExpression subquery) {
            return visit(subquery.plan()).stream().max(Origin::compareTo).orElse(Origin.EXACT);
        } else if (expression instanceof WindowExpression window) {
            return origin(window.windowFunction());
        } else if (expression instanceof InSubquery in) {
            compare(
                    asJava(in.values()).stream().map(this::origin).toList(),
                    visit(in.query().plan()));
            return Origin.EXACT;
        }
        return derived(
                expression,
                asJava(expression.children()).stream().map(this::origin).toList());
    }

    private static Origin derived(Expression expression, List<Origin> parts) {
        Origin strongest = parts.stream().max(Origin::compareTo).orElse(Origin.EXACT);
        boolean equality = expression instanceof EqualTo
                || expression instanceof EqualNullSafe
                || expression instanceof In
                || expression instanceof NullIf;
        if (equality || (expression instanceof BinaryComparison && strongest == Origin.EXTREME)) {
            parts.stream().skip(1).forEach(other -> compare(List.of(parts.get(0)), List.of(other)));
        }
        if (rounds(expression)) {
            return Origin.SUM;
        } else if (strongest == Origin.EXACT
                || expression instanceof BinaryComparison
                || expression instanceof Count
                || expression instanceof RankLike) {
            return Origin.EXACT;
        } else if (expression instanceof Min || expression instanceof Max) {
            return Origin.EXTREME;
        }
        return expression instanceof BinaryArithmetic ? Origin.SUM : strongest;
    }

    private static boolean rounds(Expression function) {
        if (function instanceof Sum || function instanceof Average) {
            DataType type = function.children().head().dataType();
            return type instanceof DoubleType || type instanceof FloatType;
        }
        return ROUNDING.contains(function.getClass());
    }

    private static void compare(List<Origin> left, List<Origin> right) {
        if (IntStream.range(0, Math.min(left.size(), right.size()))
                .anyMatch(index -> left.get(index) != Origin.EXACT && right.get(index) != Origin.EXACT)) {
            throw new Untranslatable(
                    Untranslatable.Kind.ORDER,
                    "floating-point sums",
                    "Whether two floating-point sums are equal depends on the order in which Spark has the rows.");
        }
    }
}
