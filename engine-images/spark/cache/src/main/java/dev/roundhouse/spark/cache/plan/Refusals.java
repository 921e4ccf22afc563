package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.sources.Tables;
import org.apache.spark.sql.catalyst.expressions.AesEncrypt;
import org.apache.spark.sql.catalyst.expressions.ApplyFunctionExpression;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CumeDist;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MetadataAttribute;
import org.apache.spark.sql.catalyst.expressions.RangeFrame$;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.VariableReference;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.connector.catalog.functions.ScalarFunction;

/** Refuses a query whose rows could differ while its tables stay as they are. */
final class Refusals {
    private Refusals() {}

    static void check(LogicalPlan plan) {
        // Expressions first: a WITH that isn't deterministic stays an operator of its own.
        for (LogicalPlan node : Plans.nodes(plan)) {
            list(node.expressions()).stream().flatMap(Expressions::parts).forEach(Refusals::check);
        }
        Plans.nodes(plan).forEach(Refusals::checkOperator);
    }

    static CacheException temporaryView(String name) {
        return refusal("it reads the temporary view " + name + ", which other sessions don't have");
    }

    private static void checkOperator(LogicalPlan node) {
        if (node instanceof View view && view.isTempView()) {
            throw temporaryView(view.desc().identifier().table());
        }
        if (node.children().isEmpty()) {
            if (Tables.of(node).isEmpty()) {
                throw refusal("it reads something (" + node.nodeName() + ") whose changes can't be seen. A cache reads"
                        + " Iceberg tables as they are now, Hive tables and files");
            }
        } else if (node instanceof GlobalLimit || node instanceof Offset) {
            throw refusal("LIMIT and OFFSET may pick other rows each time");
        } else if (!Plans.isRelational(node) && !Plans.isReordering(node)) {
            throw refusal("it has an operator (" + node.nodeName() + ") that is not known to repeat its rows");
        } else if (RowOrder.of(node) == RowOrder.VALUES) {
            throw refusal(RowOrder.cause(node) + " depends on the order of rows");
        }
    }

    private static void check(Expression part) {
        boolean ownDoing = !(part instanceof SubqueryExpression)
                && list(part.children()).stream().allMatch(Expression::deterministic);
        if ((!part.deterministic() && ownDoing) || part instanceof AesEncrypt) {
            throw refusal(part.prettyName() + " is not deterministic");
        }
        if (part.nodePatterns().contains(TreePattern.CURRENT_LIKE()) || Expressions.isCastOfNow(part)) {
            throw refusal(part.sql() + " depends on when or by whom it is run");
        }
        if (part instanceof VariableReference) {
            throw refusal("it uses a session's variable");
        }
        if (part instanceof UserDefinedExpression
                || part instanceof ApplyFunctionExpression
                || (part instanceof StaticInvoke call && call.scalarFunction().isDefined())
                || (part instanceof Invoke method
                        && method.targetObject() instanceof Literal target
                        && target.value() instanceof ScalarFunction)) {
            throw refusal("the code of the function " + part.prettyName() + " could change unnoticed");
        }
        if (part instanceof Attribute column && MetadataAttribute.isValid(column.metadata())) {
            throw refusal("the metadata column " + column.name() + " tells where a row is stored");
        }
        if (part instanceof WindowExpression window && !ignoresTies(window)) {
            Expression function = window.windowFunction() instanceof AggregateExpression aggregate
                    ? aggregate.aggregateFunction()
                    : window.windowFunction();
            throw refusal("the window of " + function.prettyName() + " depends on the order of ties");
        }
    }

    private static boolean ignoresTies(WindowExpression window) {
        Expression function = window.windowFunction();
        return function instanceof RankLike
                || function instanceof CumeDist
                || (function instanceof AggregateExpression
                        && window.windowSpec().frameSpecification() instanceof SpecifiedWindowFrame frame
                        && (frame.frameType() instanceof RangeFrame$ || frame.isUnbounded()));
    }

    private static CacheException refusal(String reason) {
        return new CacheException(CacheException.Kind.NOT_SUPPORTED, "The query can't be cached: " + reason + ".");
    }
}
