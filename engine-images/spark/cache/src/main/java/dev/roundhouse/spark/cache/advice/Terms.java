package dev.roundhouse.spark.cache.advice;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static org.apache.spark.sql.catalyst.util.QuotingUtils.quoteIdentifier;

import dev.roundhouse.spark.cache.advice.Outline.Term;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NonSQLExpression;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.PrettyAttribute;
import org.apache.spark.sql.catalyst.expressions.TruncDate;
import org.apache.spark.sql.catalyst.expressions.TruncTimestamp;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.NumericType;

/**
 * Writes the expressions of one join as SQL, and decides which may be kept. The history is shown to others, so it has no
 * constant of a condition and no text: only the numbers of formulas, and the units of date_trunc and trunc.
 */
final class Terms {
    private record Column(String alias, String name) {}

    private final Map<ExprId, Column> columns = new HashMap<>();

    void add(LogicalPlan leaf, String alias) {
        list(leaf.output()).forEach(column -> columns.put(column.exprId(), new Column(alias, column.name())));
    }

    /** The columns and expressions that a condition tests. */
    Stream<Expression> tested(Expression condition) {
        if (condition instanceof Cast cast && Cast.canUpCast(cast.child().dataType(), cast.dataType())) {
            return tested(cast.child());
        }
        return !isCondition(condition) && isKept(condition, false)
                ? Stream.of(condition)
                : list(condition.children()).stream().flatMap(this::tested);
    }

    /** A key itself, or else what it is computed from. */
    Stream<Expression> grouped(Expression key) {
        return isKept(key, true) ? Stream.of(key) : tested(key);
    }

    boolean isKept(Expression expression, boolean numbers) {
        if (expression instanceof Attribute column) {
            return columns.containsKey(column.exprId());
        }
        if (expression instanceof Literal literal) {
            return numbers && (literal.value() == null || literal.dataType() instanceof NumericType);
        }
        if (expression instanceof TruncTimestamp trunc && trunc.format() instanceof Literal) {
            return isKept(trunc.timestamp(), numbers);
        }
        if (expression instanceof TruncDate trunc && trunc.format() instanceof Literal) {
            return isKept(trunc.date(), numbers);
        }
        return hasFaithfulSql(expression)
                && list(expression.children()).stream()
                        .allMatch(child -> isKept(child, numbers && !isCondition(expression)));
    }

    Stream<Expression> columnsOf(Expression expression) {
        return expression instanceof Attribute column && columns.containsKey(column.exprId())
                ? Stream.of(column)
                : list(expression.children()).stream().flatMap(this::columnsOf);
    }

    List<String> aliasesOf(Expression expression) {
        return sourcesOf(expression).map(Column::alias).distinct().sorted().toList();
    }

    /** In order, and without constants. */
    List<Term> of(Stream<? extends Expression> kept) {
        return kept.filter(Predicate.not(Expression::foldable))
                .map(expression -> new Term(sql(expression), name(expression)))
                .distinct()
                .sorted(Comparator.comparing(Term::sql))
                .toList();
    }

    String sql(Expression expression) {
        return quoted(expression).sql();
    }

    private Expression quoted(Expression expression) {
        Column column = expression instanceof Attribute attribute ? columns.get(attribute.exprId()) : null;
        return column == null
                ? expression.mapChildren(this::quoted)
                : new PrettyAttribute(
                        quoteIdentifier(column.alias()) + "." + quoteIdentifier(column.name()), expression.dataType());
    }

    private String name(Expression expression) {
        String column = sourcesOf(expression).map(Column::name).findFirst().orElse("rows");
        if (expression instanceof Attribute) {
            return column;
        }
        Expression function = expression instanceof AggregateExpression call ? call.aggregateFunction() : expression;
        return function.prettyName() + "_" + column;
    }

    private Stream<Column> sourcesOf(Expression expression) {
        return columnsOf(expression).map(column -> columns.get(((Attribute) column).exprId()));
    }

    private static boolean isCondition(Expression expression) {
        return expression instanceof org.apache.spark.sql.catalyst.expressions.Predicate;
    }

    /** The SQL of the others would not give the same expression. */
    private static boolean hasFaithfulSql(Expression expression) {
        return (expression.children().nonEmpty() || expression instanceof AggregateFunction)
                && !(expression instanceof NonSQLExpression
                        || expression instanceof UserDefinedExpression
                        || expression instanceof LambdaFunction
                        || expression instanceof PlanExpression);
    }
}
