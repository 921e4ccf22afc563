package dev.roundhouse.spark.offload.translate;

import static dev.roundhouse.spark.offload.sql.Build.array;
import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.when;
import static dev.roundhouse.spark.offload.translate.Keys.isNan;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import java.util.List;
import java.util.function.BinaryOperator;

/** Spark's comparisons of two values of one type. They treat NaN as {@link Keys} says, and nulls inside values as equal. */
public final class Comparison {
    private Comparison() {}

    public static Sql equal(Sql left, Sql right, Scope scope) {
        if (Keys.isNested(left.type())) {
            return scope.let(left, right, (a, b) -> when(a.isNotNull().and(b.isNotNull()), same(a, b)));
        }
        return isNumber(left) || isNumber(right)
                ? left.eq(right)
                : identity(left).eq(identity(right));
    }

    public static Sql same(Sql left, Sql right) {
        // Trino's pruning misreads IS NOT DISTINCT FROM between a widened column and a constant. It leaves arrays
        // alone.
        Type type = left.type();
        if (!(type.equals(Type.BOOLEAN) || type.equals(Type.VARCHAR) || left.isFloating() || Keys.isNested(type))) {
            return array(type, List.of(left)).same(array(type, List.of(right)));
        }
        return Keys.grouped(left).same(Keys.grouped(right));
    }

    public static Sql less(Sql left, Sql right, Scope scope) {
        if (isNumber(left) || isNumber(right)) {
            return isNumber(right) ? left.lt(right) : right.le(left).not();
        }
        return left.isFloating()
                ? scope.let(left, right, (a, b) -> a.lt(b).or(isNan(b).and(isNan(a).not())))
                : ordered(left, right, scope, Sql::lt);
    }

    public static Sql lessOrEqual(Sql left, Sql right, Scope scope) {
        if (isNumber(left) || isNumber(right)) {
            return isNumber(right) ? left.le(right) : right.lt(left).not();
        }
        return left.isFloating()
                ? scope.let(left, right, (a, b) -> a.le(b).or(isNan(b).and(a.isNotNull())))
                : ordered(left, right, scope, Sql::le);
    }

    private static Sql ordered(Sql left, Sql right, Scope scope, BinaryOperator<Sql> test) {
        return Keys.isNested(left.type())
                ? scope.let(left, right, (a, b) -> test.apply(Keys.ordered(a), Keys.ordered(b)))
                : test.apply(left, right);
    }

    /** What Trino's = compares as Spark does, and can join by hash. Not for nested values. */
    public static Sql identity(Sql value) {
        return value.isFloating()
                ? call("to_ieee754_64", Type.VARBINARY, Keys.grouped(value).cast(Type.DOUBLE))
                : value;
    }

    /** A floating-point constant other than NaN. Trino compares with it as Spark does, and can skip files by it. */
    private static boolean isNumber(Sql value) {
        Sql source = value instanceof Sql.Cast cast ? cast.value() : value;
        return value.isFloating()
                && source instanceof Sql.Literal literal
                && literal.value() instanceof Number number
                && !Double.isNaN(number.doubleValue());
    }
}
