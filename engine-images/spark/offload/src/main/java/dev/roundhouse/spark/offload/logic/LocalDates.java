package dev.roundhouse.spark.offload.logic;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.text;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Scope;
import java.time.ZoneOffset;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Between;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.ParseToDate;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampType;

/**
 * Trino prunes by the date of a timestamp column only in UTC. A date in another zone is at most a day from that one, so
 * its comparison with a constant gets a second condition, which the first implies.
 */
final class LocalDates {
    private LocalDates() {}

    /** The condition holds only if the first is not later than the second. */
    static Sql ordered(Sql condition, Expression earlier, Expression later, Scope scope) {
        Optional<Sql> upper = inUtc(earlier, later, scope).map(date -> date.le(moved(later, 1, scope)));
        Optional<Sql> lower = inUtc(later, earlier, scope).map(date -> date.ge(moved(earlier, -1, scope)));
        return upper.or(() -> lower).map(condition::and).orElse(condition);
    }

    static Sql equal(Sql condition, Expression left, Expression right, Scope scope) {
        return ordered(ordered(condition, left, right, scope), right, left, scope);
    }

    /** Only the replacement has the operands with their implicit casts. */
    static Sql between(Between between, Scope scope) {
        Sql condition = scope.of(between.replacement());
        if (between.replacement() instanceof With with
                && with.child() instanceof And both
                && both.left() instanceof GreaterThanOrEqual lower
                && both.right() instanceof LessThanOrEqual upper
                && lower.left() instanceof CommonExpressionRef
                && upper.left() instanceof CommonExpressionRef) {
            Expression value = with.defs().head().child();
            return ordered(ordered(condition, lower.right(), value, scope), value, upper.right(), scope);
        }
        return condition;
    }

    private static boolean isConstant(Expression value) {
        return value.references().isEmpty() && value.deterministic() && !SubqueryExpression.hasSubquery(value);
    }

    private static Optional<Sql> inUtc(Expression date, Expression other, Scope scope) {
        Expression plain = date instanceof ParseToDate function ? function.replacement() : date;
        return plain instanceof Cast cast
                        && cast.dataType() instanceof DateType
                        && cast.child() instanceof Attribute column
                        && column.dataType() instanceof TimestampType
                        && !cast.zoneId().normalized().equals(ZoneOffset.UTC)
                        && isConstant(other)
                ? scope.column(column).map(value -> value.cast(Type.DATE))
                : Optional.empty();
    }

    private static Sql moved(Expression date, int days, Scope scope) {
        return call("date_add", Type.DATE, text("day"), integer(days), scope.of(date));
    }
}
