package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.sql.Build.call;
import static dev.roundhouse.spark.offload.sql.Build.integer;
import static dev.roundhouse.spark.offload.sql.Build.raise;
import static dev.roundhouse.spark.offload.sql.Build.when;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Bin;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.BitwiseCount;
import org.apache.spark.sql.catalyst.expressions.BitwiseGet;
import org.apache.spark.sql.catalyst.expressions.BitwiseNot;
import org.apache.spark.sql.catalyst.expressions.BitwiseOr;
import org.apache.spark.sql.catalyst.expressions.BitwiseXor;
import org.apache.spark.sql.catalyst.expressions.ShiftLeft;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.ShiftRightUnsigned;

final class Bits {
    static final Family FAMILY = new Family("Bits")
            .function(BitwiseAnd.class, "`&`", (node, scope) -> combined(node, scope, Integers::and))
            .function(BitwiseOr.class, "`|`", (node, scope) -> combined(node, scope, Integers::or))
            .function(BitwiseXor.class, "`^`", (node, scope) -> combined(node, scope, Integers::xor))
            .function(
                    BitwiseNot.class,
                    "`~`",
                    (node, scope) -> Integers.not(scope.of(node.child())).cast(Types.of(node.dataType())))
            .function(
                    ShiftLeft.class,
                    "`<<`, `shiftleft`",
                    (node, scope) -> shifted(node, scope, (a, b) -> call("bitwise_left_shift", a.type(), a, b)))
            .function(
                    ShiftRight.class,
                    "`>>`, `shiftright`",
                    (node, scope) ->
                            shifted(node, scope, (a, b) -> call("bitwise_right_shift_arithmetic", a.type(), a, b)))
            .function(
                    ShiftRightUnsigned.class,
                    "`>>>`, `shiftrightunsigned`",
                    (node, scope) -> shifted(node, scope, Bits::down))
            .function(
                    BitwiseCount.class,
                    "`bit_count`",
                    (node, scope) -> call(
                                    "bit_count",
                                    Type.BIGINT,
                                    scope.of(node.child()).cast(Type.BIGINT),
                                    integer(Long.SIZE))
                            .cast(Type.INTEGER))
            .function(
                    BitwiseGet.class,
                    "`bit_get`, `getbit`",
                    (node, scope) -> Operands.repeated(scope.of(node.left()), scope.of(node.right()), scope, Bits::bit))
            .function(Bin.class, "`bin`", (node, scope) -> scope.let(scope.of(node.child()), Bits::binary));

    private Bits() {}

    /** Fills with zeros. */
    static Sql down(Sql value, Sql places) {
        return call("bitwise_right_shift", value.type(), value, places);
    }

    private static Sql combined(BinaryExpression node, Scope scope, BinaryOperator<Sql> operation) {
        return operation.apply(scope.of(node.left()), scope.of(node.right())).cast(Types.of(node.dataType()));
    }

    /** Java uses only the low bits of the distance. */
    private static Sql shifted(BinaryExpression node, Scope scope, BinaryOperator<Sql> shift) {
        Sql value = scope.of(node.left());
        Sql places = Integers.and(scope.of(node.right()), integer(Integers.bits(value.type()) - 1));
        return shift.apply(value, places.cast(Type.INTEGER));
    }

    private static Sql bit(Sql value, Sql position) {
        Sql outside = position.lt(integer(0)).or(position.ge(integer(Integers.bits(value.type()))));
        return when(
                value.isNotNull().and(outside),
                raise(Type.TINYINT, "The position is outside the number's bits"),
                Integers.and(down(value, position), integer(1)).cast(Type.TINYINT));
    }

    private static Sql binary(Sql value) {
        UnaryOperator<Sql> digits =
                number -> call("to_base", Type.VARCHAR, number, integer(2)).cast(Type.VARCHAR);
        Sql unsigned = call(
                "concat",
                Type.VARCHAR,
                digits.apply(down(value, integer(1))),
                digits.apply(Integers.and(value, integer(1))));
        return when(value.lt(integer(0)), unsigned, digits.apply(value));
    }
}
