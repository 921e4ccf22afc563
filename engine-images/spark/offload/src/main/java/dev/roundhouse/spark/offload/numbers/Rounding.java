package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.coalesce;
import static dev.roundhouse.spark.offload.sql.Build.nothing;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Build;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BRound;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.Rint;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.RoundBase;
import org.apache.spark.sql.catalyst.expressions.RoundCeil;
import org.apache.spark.sql.catalyst.expressions.RoundFloor;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;

final class Rounding {
    private static final String LIMITS = "A scale below -37, or above 20 for a floating-point number. With a negative"
            + " scale, gives up on a floating-point number above 2^53.";
    private static final String LOW_SCALE = "A scale below -37.";

    /** A double's text has at most 17 digits, so these hold all that can decide its rounding. */
    private static final int SPARE_DIGITS = 18;

    static final Family FAMILY = new Family("Rounding")
            .function(
                    Round.class,
                    "`round`",
                    (node, scope) -> round(node, RoundingMode.HALF_UP, node.ansiEnabled(), scope))
            .limits(LIMITS)
            .function(
                    BRound.class,
                    "`bround`",
                    (node, scope) -> round(node, RoundingMode.HALF_EVEN, node.ansiEnabled(), scope))
            .limits(LIMITS)
            .function(Floor.class, "`floor`", (node, scope) -> whole(node, RoundingMode.FLOOR, scope))
            .function(Ceil.class, "`ceil`, `ceiling`", (node, scope) -> whole(node, RoundingMode.CEILING, scope))
            .function(
                    RoundFloor.class,
                    "`floor` with a scale",
                    (node, scope) -> round(node, RoundingMode.FLOOR, true, scope))
            .limits(LOW_SCALE)
            .function(
                    RoundCeil.class,
                    "`ceil` with a scale",
                    (node, scope) -> round(node, RoundingMode.CEILING, true, scope))
            .limits(LOW_SCALE)
            .function(Rint.class, "`rint`", (node, scope) -> scope.let(scope.of(node.child()), Rounding::nearest));

    private Rounding() {}

    /** From 2^52 on, doubles are one apart, so adding it rounds half to even. */
    private static Sql nearest(Sql value) {
        Sql offset = Numbers.floating(0x1p52);
        Sql size = Numbers.abs(value);
        return when(
                size.lt(offset),
                call("sign", Type.DOUBLE, value).times(size.plus(offset).minus(offset)),
                value);
    }

    private static Sql whole(UnaryExpression node, RoundingMode direction, Scope scope) {
        Sql value = scope.of(node.child());
        Type type = Types.of(node.dataType());
        if (value.type() instanceof Type.Decimal decimal && decimal.precision() > Digits.SHORT) {
            return decimal(value, 0, direction, type, scope);
        }
        Type result = value.isFloating() ? Type.DOUBLE : type;
        Sql whole = direction == RoundingMode.FLOOR ? call("floor", result, value) : call("ceiling", result, value);
        return value.isFloating() ? Integers.saturate(whole, type, scope) : whole;
    }

    private static Sql round(RoundBase node, RoundingMode direction, boolean ansi, Scope scope) {
        Type type = Types.of(node.dataType());
        Optional<Object> given = scope.constant(node.right(), node);
        if (given.isEmpty()) {
            return nothing(type);
        }
        int scale = (Integer) given.get();
        if (scale <= -Digits.MAX || (Type.isFloating(type) && scale > Digits.MAX - SPARE_DIGITS)) {
            throw Untranslatable.function(node.prettyName(), "a scale so far from zero");
        }
        Sql value = scope.of(node.left());
        if (type instanceof Type.Decimal) {
            return decimal(value, scale, direction, type, scope);
        }
        if (value.isFloating()) {
            return scope.let(value, x -> floating(x, scale, direction, scope));
        }
        if (scale >= 0) {
            return value;
        }
        Sql rounded = decimal(value.cast(Digits.of(value).type()), scale, direction, Digits.widest(0), scope);
        return ansi ? rounded.cast(type) : Integers.wrap(rounded, type, scope);
    }

    /** Spark rounds the number's text. One that fits no decimal has no digit to lose, or is not finite. */
    private static Sql floating(Sql value, int scale, RoundingMode direction, Scope scope) {
        Sql wide = value.cast(Type.DOUBLE);
        int kept = Math.max(0, scale);
        boolean byCast = direction == RoundingMode.HALF_UP && scale >= 0;
        Sql text = wide.tryCast(Digits.widest(byCast ? kept : kept + SPARE_DIGITS));
        Sql rounded = coalesce(
                Decimals.toFloating(decimal(text, scale, direction, Digits.widest(kept), scope), value.type()), value);
        return scale >= 0
                ? rounded
                : when(
                        Casts.hasUnsureText(wide, Double.POSITIVE_INFINITY),
                        scope.giveUp(value.type(), "a floating-point number above 2^53"),
                        rounded);
    }

    private static Sql decimal(Sql value, int scale, RoundingMode direction, Type type, Scope scope) {
        if (scale >= Digits.of(value).scale() || (direction == RoundingMode.HALF_UP && scale >= 0)) {
            return value.cast(type);
        }
        BigDecimal unit = BigDecimal.ONE.scaleByPowerOfTen(-scale);
        return scope.let(value, x -> {
            Sql kept = Decimals.truncate(x, scale);
            Sql step = when(
                    x.gt(Numbers.constant(0, x.type())),
                    new Sql.Literal(type, direction == RoundingMode.FLOOR ? BigDecimal.ZERO : unit),
                    new Sql.Literal(type, direction == RoundingMode.CEILING ? BigDecimal.ZERO : unit.negate()));
            Sql rounded = kept.cast(type);
            return when(goesOn(x, kept, unit, direction), rounded.plus(step).cast(type), rounded);
        });
    }

    /** Whether the dropped digits call for a step away from zero, if the direction allows one. */
    private static Sql goesOn(Sql value, Sql kept, BigDecimal unit, RoundingMode direction) {
        if (direction == RoundingMode.FLOOR || direction == RoundingMode.CEILING) {
            return value.ne(kept);
        }
        BigDecimal half = unit.multiply(new BigDecimal("0.5"));
        if (half.precision() - half.scale() > Digits.of(value).whole()) {
            return Build.FALSE;
        }
        Sql dropped = Numbers.abs(value.minus(kept).cast(value.type()));
        Sql limit = new Sql.Literal(value.type(), half);
        if (direction == RoundingMode.HALF_UP) {
            return dropped.ge(limit);
        }
        Sql odd = kept.modulo(Numbers.exact(unit.add(unit))).cast(value.type()).ne(Numbers.constant(0, value.type()));
        return dropped.gt(limit).or(dropped.eq(limit).and(odd));
    }
}
