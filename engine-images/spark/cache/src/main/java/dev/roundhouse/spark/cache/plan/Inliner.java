package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.SQLScalarFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionId;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceableAggregate;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.AtomicType;

/** Writes an expression over a join's leaves: without aliases, shorthands such as BETWEEN, idle casts or arithmetic on constants. */
final class Inliner {
    /** A chain of aliases that each use the last one twice doubles with every link. */
    static final int MAX_PARTS = 10_000;

    static final class TooLarge extends RuntimeException {
        TooLarge() {
            super(null, null, false, false);
        }
    }

    private final Map<ExprId, Expression> aliases;
    private final Map<CommonExpressionId, Expression> common = new HashMap<>();
    private final IdentityHashMap<Expression, Integer> sizes = new IdentityHashMap<>();

    Inliner(Map<ExprId, Expression> aliases) {
        this.aliases = aliases;
    }

    Expression inline(Expression expression) {
        if (expression instanceof Attribute attribute) {
            return aliases.getOrDefault(attribute.exprId(), attribute);
        }
        if (expression instanceof Alias alias) {
            return inline(alias.child());
        }
        if (expression instanceof SQLScalarFunction function) {
            return inline(function.child());
        }
        if (expression instanceof InheritAnalysisRules || expression instanceof RuntimeReplaceableAggregate) {
            return inline(((RuntimeReplaceable) expression).replacement());
        }
        if (expression instanceof With with) {
            list(with.defs()).forEach(definition -> common.put(definition.id(), inline(definition.child())));
            return inline(with.child());
        }
        if (expression instanceof CommonExpressionRef reference) {
            return requireNonNull(common.get(reference.id()));
        }
        Expression inlined = expression.mapChildren(this::inline);
        if (size(inlined) > MAX_PARTS) {
            throw new TooLarge();
        }
        return inlined instanceof Cast cast
                        && cast.dataType().equals(cast.child().dataType())
                ? cast.child()
                : fold(inlined);
    }

    private static Expression fold(Expression expression) {
        if (expression instanceof Literal
                || !list(expression.children()).stream().allMatch(Literal.class::isInstance)
                || !expression.foldable()
                || !(expression.dataType() instanceof AtomicType)
                || expression.containsPattern(TreePattern.CURRENT_LIKE())
                || Expressions.isCastOfNow(expression)) {
            return expression;
        }
        try {
            return new Literal(expression.eval(null), expression.dataType());
        } catch (Exception e) {
            // It may be in a branch that no row takes. Otherwise Spark reports it.
            return expression;
        }
    }

    private int size(Expression expression) {
        Integer size = sizes.get(expression);
        if (size == null) {
            size = 1 + list(expression.children()).stream().mapToInt(this::size).sum();
            sizes.put(expression, size);
        }
        return size;
    }
}
