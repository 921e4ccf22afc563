package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.bigint;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.when;

import com.google.errorprone.annotations.CompileTimeConstant;
import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Operator;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Keys;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Acos;
import org.apache.spark.sql.catalyst.expressions.Asin;
import org.apache.spark.sql.catalyst.expressions.Atan;
import org.apache.spark.sql.catalyst.expressions.Atan2;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Cosh;
import org.apache.spark.sql.catalyst.expressions.EulerNumber;
import org.apache.spark.sql.catalyst.expressions.Exp;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Factorial;
import org.apache.spark.sql.catalyst.expressions.Log;
import org.apache.spark.sql.catalyst.expressions.Log10;
import org.apache.spark.sql.catalyst.expressions.Log2;
import org.apache.spark.sql.catalyst.expressions.Logarithm;
import org.apache.spark.sql.catalyst.expressions.Pi;
import org.apache.spark.sql.catalyst.expressions.Pow;
import org.apache.spark.sql.catalyst.expressions.Signum;
import org.apache.spark.sql.catalyst.expressions.Sinh;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.catalyst.expressions.ToDegrees;
import org.apache.spark.sql.catalyst.expressions.ToRadians;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.catalyst.expressions.WidthBucket;
import org.apache.spark.sql.types.IntegralType;

/**
 * Functions that are equal to the last bit on any processor. Java computes sin, cos, tan, tanh and cbrt with code that
 * depends on the processor or on its own version, so those are not here.
 */
final class Mathematics {
    private static final int MAX_FACTORIAL = 20;

    static final Family FAMILY = new Family("Mathematics")
            .function(Pi.class, "`pi`", (node, scope) -> call("pi", Type.DOUBLE))
            .function(EulerNumber.class, "`e`", (node, scope) -> call("e", Type.DOUBLE))
            .function(Signum.class, "`sign`, `signum`", same("sign"))
            .function(Sqrt.class, "`sqrt`", same("sqrt"))
            .function(ToDegrees.class, "`degrees`", same("degrees"))
            .function(ToRadians.class, "`radians`", same("radians"))
            .function(Asin.class, "`asin`", same("asin"))
            .function(Acos.class, "`acos`", same("acos"))
            .function(Atan.class, "`atan`", same("atan"))
            .function(Sinh.class, "`sinh`", same("sinh"))
            .function(Cosh.class, "`cosh`", same("cosh"))
            .function(
                    Atan2.class,
                    "`atan2`",
                    (node, scope) -> call(
                            "atan2",
                            Type.DOUBLE,
                            Keys.grouped(scope.of(node.left())),
                            Keys.grouped(scope.of(node.right()))))
            .function(Exp.class, "`exp`", (node, scope) -> Strict.exp(scope.of(node.child()), scope))
            .function(Log.class, "`ln`", (node, scope) -> Strict.ln(scope.of(node.child()), scope))
            .function(Log10.class, "`log10`", (node, scope) -> Strict.log10(scope.of(node.child()), scope))
            .function(
                    Log2.class,
                    "`log2`",
                    (node, scope) ->
                            Strict.ln(scope.of(node.child()), scope).divide(Numbers.floating(StrictMath.log(2))))
            .function(Logarithm.class, "`log`", Mathematics::logarithm)
            .function(Pow.class, "`pow`, `power`", Mathematics::power)
            .limits("Unless both arguments are integers, any exponent but the constants -1, 0, 0.5, 1 and 2."
                    + " Gives up on a power of integers that is a fraction, or 2^53 or more.")
            .function(
                    Factorial.class,
                    "`factorial`",
                    (node, scope) -> scope.let(scope.of(node.child()), Mathematics::factorial))
            .function(
                    WidthBucket.class,
                    "`width_bucket`",
                    (node, scope) -> scope.let(scope.of(node.children()), arguments -> bucket(arguments, scope)));

    private Mathematics() {}

    private static <E extends UnaryExpression> BiFunction<E, Scope, Sql> same(@CompileTimeConstant String name) {
        return (node, scope) -> call(name, Type.DOUBLE, scope.of(node.child()).cast(Type.DOUBLE));
    }

    private static Sql logarithm(Logarithm node, Scope scope) {
        Sql value = scope.of(node.right());
        return node.left() instanceof EulerNumber
                ? Strict.ln(value, scope)
                : Operands.repeated(
                        scope.of(node.left()),
                        value,
                        scope,
                        (base, x) -> Strict.ln(x, scope).divide(Strict.ln(base, scope)));
    }

    /** StrictMath has plain formulas for a few exponents, and Java promises that powers of integers are exact. */
    private static Sql power(Pow node, Scope scope) {
        Sql base = scope.of(node.left());
        double exponent = node.right().foldable()
                ? (Double) scope.constant(node.right(), node).orElse(Double.NaN)
                : Double.NaN;
        if (exponent == 2) {
            return scope.let(base, x -> x.times(x));
        } else if (exponent == 1) {
            return base;
        } else if (exponent == 0) {
            return when(base.isNotNull(), Numbers.floating(1));
        } else if (exponent == -1) {
            return Numbers.floating(1).divide(base);
        } else if (exponent == 0.5) {
            return scope.let(
                    base,
                    x -> when(
                            call("is_infinite", Type.BOOLEAN, x),
                            Numbers.abs(x),
                            call("sqrt", Type.DOUBLE, Keys.grouped(x))));
        } else if (!isInteger(node.left()) || !isInteger(node.right())) {
            throw Untranslatable.function(node.prettyName(), "this exponent");
        }
        return Operands.repeated(base, scope.of(node.right()), scope, (x, y) -> {
            Sql power = call("power", Type.DOUBLE, x, y);
            Sql fraction = y.lt(integer(0)).and(Numbers.abs(x).gt(integer(1)));
            return when(
                    fraction.or(Numbers.abs(power).ge(Numbers.floating(Numbers.EXACT_DOUBLES))),
                    scope.giveUp(Type.DOUBLE, "a power that is not an exact integer"),
                    power);
        });
    }

    private static boolean isInteger(Expression argument) {
        return argument instanceof Cast cast && cast.child().dataType() instanceof IntegralType;
    }

    private static Sql factorial(Sql value) {
        List<Sql> table = IntStream.rangeClosed(0, MAX_FACTORIAL)
                .mapToObj(index -> bigint(Factorial.factorial(index)))
                .toList();
        return when(
                value.ge(integer(0)).and(value.le(integer(MAX_FACTORIAL))),
                array(Type.BIGINT, table).element(value.plus(integer(1))));
    }

    private static Sql bucket(List<Sql> arguments, Scope scope) {
        Sql value = arguments.get(0).cast(Type.DOUBLE);
        Sql first = arguments.get(1).cast(Type.DOUBLE);
        Sql last = arguments.get(2).cast(Type.DOUBLE);
        Sql count = arguments.get(3);
        Sql valid = Build.all(List.of(
                count.gt(integer(0)),
                count.lt(bigint(Long.MAX_VALUE)),
                Keys.isNan(value).not(),
                call("is_finite", Type.BOOLEAN, first),
                call("is_finite", Type.BOOLEAN, last),
                first.ne(last)));
        Sql rising = first.lt(last);
        Sql position = count.cast(Type.DOUBLE).times(value.minus(first)).divide(last.minus(first));
        Sql index = Integers.saturate(call("truncate", Type.DOUBLE, position), Type.BIGINT, scope);
        return when(
                valid,
                when(
                        when(rising, value.lt(first), value.gt(first)),
                        bigint(0),
                        when(
                                when(rising, value.ge(last), value.le(last)),
                                count.plus(bigint(1)),
                                Integers.wrapping(Operator.PLUS, index, bigint(1), scope))));
    }
}
