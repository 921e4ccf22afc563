package dev.roundhouse.spark.offload.time;

import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Literals;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MultiplyDTInterval;
import org.apache.spark.sql.catalyst.expressions.MultiplyYMInterval;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.unsafe.types.UTF8String;

/** What can be told of an argument before the query runs. */
final class Arguments {
    private Arguments() {}

    /** A pattern, a unit or a zone. */
    static String word(Expression argument, Expression function, Scope scope) {
        return Literals.text((UTF8String) scope.constant(argument, function)
                .orElseThrow(() -> Untranslatable.function(function.prettyName(), "a null pattern, unit or zone")));
    }

    /** No absolute value of this number, or of this interval's count, is greater. */
    static double bound(Expression argument) {
        if (argument instanceof Literal literal) {
            return bound(Literals.of(literal.value(), literal.dataType()));
        } else if (argument instanceof UnaryMinus negation) {
            return bound(negation.child());
        } else if (argument instanceof Cast cast
                && cast.dataType() instanceof LongType
                && cast.child().dataType() instanceof IntegralType) {
            return bound(cast.child());
        } else if (argument instanceof MultiplyDTInterval || argument instanceof MultiplyYMInterval) {
            BinaryExpression product = (BinaryExpression) argument;
            return bound(product.left()) * bound(product.right());
        }
        return bound(Types.of(argument.dataType()));
    }

    static double bound(Sql number) {
        return number instanceof Sql.Literal literal && literal.value() instanceof Number value
                ? Math.abs(value.doubleValue())
                : bound(number.type());
    }

    private static double bound(Type type) {
        if (type instanceof Type.Decimal decimal) {
            return Math.pow(10, decimal.precision() - decimal.scale());
        }
        return Map.of(Type.TINYINT, 0x1p7, Type.SMALLINT, 0x1p15, Type.INTEGER, 0x1p31)
                .getOrDefault(type, Double.POSITIVE_INFINITY);
    }

    /** Spark does not compute a step, which may fail, if the time that it is added to is null. */
    static Sql step(Expression step, Sql time, Scope scope) {
        Sql value = scope.of(step);
        return value instanceof Sql.Name || step.references().isEmpty() ? value : when(time.isNotNull(), value);
    }

    static boolean isMultiple(Expression interval, long unit) {
        return interval instanceof UnaryMinus negation
                ? isMultiple(negation.child(), unit)
                : interval instanceof Literal literal && literal.value() instanceof Long count && count % unit == 0;
    }
}
