package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_DAY;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_HOUR;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_MINUTE;
import static dev.roundhouse.spark.offload.time.Clock.MICROS_PER_SECOND;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.DivideDTInterval;
import org.apache.spark.sql.catalyst.expressions.DivideYMInterval;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalDays;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalHours;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMinutes;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalMonths;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalSeconds;
import org.apache.spark.sql.catalyst.expressions.ExtractANSIIntervalYears;
import org.apache.spark.sql.catalyst.expressions.MakeDTInterval;
import org.apache.spark.sql.catalyst.expressions.MakeYMInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyDTInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyYMInterval;

/** Spark fails on overflow here whether ANSI mode is on or off, and rounds halves away from zero as Trino's casts do. */
final class Intervals {
    private static final int MAX_FACTOR_PRECISION = 18;
    private static final Type WIDE = new Type.Decimal(19, 0);

    static final Family FAMILY = new Family("Intervals")
            .function(
                    ExtractANSIIntervalYears.class,
                    "The years of an interval",
                    part(count -> count.divide(integer(12))))
            .function(
                    ExtractANSIIntervalMonths.class,
                    "The months of an interval",
                    part(count -> count.modulo(integer(12))))
            .function(
                    ExtractANSIIntervalDays.class,
                    "The days of an interval",
                    part(count -> count.divide(bigint(MICROS_PER_DAY))))
            .function(
                    ExtractANSIIntervalHours.class,
                    "The hours of an interval",
                    part(count -> within(count, Unit.DAY, Unit.HOUR)))
            .function(
                    ExtractANSIIntervalMinutes.class,
                    "The minutes of an interval",
                    part(count -> within(count, Unit.HOUR, Unit.MINUTE)))
            .function(
                    ExtractANSIIntervalSeconds.class,
                    "The seconds of an interval",
                    part(count -> Counts.asSeconds(count.modulo(bigint(MICROS_PER_MINUTE)), 8)))
            .function(MultiplyYMInterval.class, "Years and months times a number", Intervals::multiply)
            .limits("Decimals of over 18 digits.")
            .function(MultiplyDTInterval.class, "Days and time times a number", Intervals::multiply)
            .limits("Decimals of over 18 digits.")
            .function(DivideYMInterval.class, "Years and months divided by a number", Intervals::divide)
            .limits("Decimals.")
            .function(DivideDTInterval.class, "Days and time divided by a number", Intervals::divide)
            .limits("Decimals.")
            .function(
                    MakeYMInterval.class,
                    "`make_ym_interval`",
                    (node, scope) -> make(
                            node,
                            scope,
                            parts -> parts.get(0).times(integer(12)).plus(parts.get(1))))
            .function(
                    MakeDTInterval.class,
                    "`make_dt_interval`",
                    (node, scope) -> make(
                            node,
                            scope,
                            parts -> Counts.times(parts.get(3), MICROS_PER_SECOND)
                                    .cast(Type.BIGINT)
                                    .plus(parts.get(0).times(bigint(MICROS_PER_DAY)))
                                    .plus(parts.get(1).times(bigint(MICROS_PER_HOUR)))
                                    .plus(parts.get(2).times(bigint(MICROS_PER_MINUTE)))));

    private Intervals() {}

    private static <E extends Expression> BiFunction<E, Scope, Sql> part(UnaryOperator<Sql> part) {
        return (node, scope) -> part.apply(scope.of(node.children().head())).cast(Types.of(node.dataType()));
    }

    static Sql within(Sql micros, Unit whole, Unit part) {
        return micros.modulo(bigint(whole.length())).divide(bigint(part.length()));
    }

    /** One null part keeps the others from overflowing. */
    private static Sql make(Expression node, Scope scope, Function<List<Sql>, Sql> sum) {
        return scope.let(
                scope.of(node.children()),
                parts -> when(Build.all(parts.stream().map(Sql::isNotNull).toList()), sum.apply(parts)));
    }

    private static Sql multiply(BinaryExpression node, Scope scope) {
        Sql count = scope.of(node.left());
        Sql factor = scope.of(node.right());
        Sql product;
        if (factor.type() instanceof Type.Decimal decimal) {
            if (decimal.precision() > MAX_FACTOR_PRECISION) {
                throw Untranslatable.function("An interval", "a factor of over " + MAX_FACTOR_PRECISION + " digits");
            }
            product = count.cast(WIDE).times(factor);
        } else {
            product =
                    count.cast(factor.isFloating() ? Type.DOUBLE : Type.BIGINT).times(factor);
        }
        return product.cast(Type.BIGINT).cast(count.type());
    }

    private static Sql divide(BinaryExpression node, Scope scope) {
        Sql count = scope.of(node.left());
        Sql divisor = scope.of(node.right());
        if (divisor.type() instanceof Type.Decimal) {
            throw Untranslatable.function("An interval", "a decimal divisor");
        }
        Sql quotient = divisor.isFloating()
                ? count.cast(Type.DOUBLE).divide(divisor).cast(Type.BIGINT)
                : scope.let(count.cast(Type.BIGINT), divisor.cast(Type.BIGINT), Intervals::rounded);
        return quotient.cast(count.type());
    }

    private static Sql rounded(Sql dividend, Sql divisor) {
        Sql twiceRest = call("abs", WIDE, dividend.modulo(divisor).cast(WIDE)).times(integer(2));
        Sql away = call("sign", Type.BIGINT, dividend).times(call("sign", Type.BIGINT, divisor));
        return dividend.divide(divisor)
                .plus(when(twiceRest.ge(call("abs", WIDE, divisor.cast(WIDE))), away, bigint(0)));
    }
}
