package dev.roundhouse.spark.offload.numbers;

import dev.roundhouse.spark.offload.sql.Operator;
import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.sql.Type;
import dev.roundhouse.spark.offload.translate.Conversion.Mode;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Types;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Pmod;
import org.apache.spark.sql.catalyst.expressions.Remainder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.TryAdd;
import org.apache.spark.sql.catalyst.expressions.TryDivide;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.TryMod;
import org.apache.spark.sql.catalyst.expressions.TryMultiply;
import org.apache.spark.sql.catalyst.expressions.TrySubtract;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnaryPositive;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.IntegralType;

/** The operators, on numbers and on intervals. */
final class Arithmetic {
    private static final String FULL_SCALE = "A decimal of scale 38.";
    private static final String LONG_DECIMAL = "Gives up on a decimal of more than 34 digits.";

    private static final String CHAINED = "Integers in a chain of this operation that has a constant.";

    /** Spark negates a decimal in Scala's default context, which rounds to so many digits. */
    private static final int NEGATED_DIGITS = 34;

    static final Family FAMILY = new Family("Arithmetic")
            .function(Add.class, "`+`", (node, scope) -> compute(Operator.PLUS, node, scope))
            .limits(FULL_SCALE)
            .function(Subtract.class, "`-`", (node, scope) -> compute(Operator.MINUS, node, scope))
            .limits(FULL_SCALE)
            .function(Multiply.class, "`*`", (node, scope) -> compute(Operator.TIMES, node, scope))
            .limits("Decimals whose product loses 38 digits or more to rounding.")
            .function(Divide.class, "`/`", Division::quotient)
            .limits("Gives up on a decimal dividend of more than 50 digits, counting the zeros that the result's"
                    + " scale appends.")
            .function(IntegralDivide.class, "`div`", Division::wholeQuotient)
            .limits("Gives up on a decimal dividend of more than 38 digits at the divisor's scale.")
            .function(Remainder.class, "`%`, `mod`", Division::remainder)
            .limits(Division.LONG_QUOTIENT)
            .function(Pmod.class, "`pmod`", Division::positiveRemainder)
            .limits(FULL_SCALE + " " + Division.LONG_QUOTIENT)
            .replaced(UnaryPositive.class, "Unary `+`, `positive`")
            .function(
                    UnaryMinus.class,
                    "Unary `-`, `negative`",
                    (node, scope) -> signed(node.child(), node.failOnError(), scope, Sql::negate))
            .limits(LONG_DECIMAL)
            .function(
                    Abs.class, "`abs`", (node, scope) -> signed(node.child(), node.failOnError(), scope, Numbers::abs))
            .limits(LONG_DECIMAL)
            .replaced(TryAdd.class, "`try_add`")
            .limits(CHAINED)
            .replaced(TrySubtract.class, "`try_subtract`")
            .replaced(TryMultiply.class, "`try_multiply`")
            .limits(CHAINED)
            .replaced(TryDivide.class, "`try_divide`")
            .replaced(TryMod.class, "`try_mod`")
            .function(TryEval.class, "`try_add` and `try_subtract` of two intervals", Arithmetic::attempt)
            .limits("Operands other than columns and literals. The `try_` operators on text, dates and timestamps.");

    private Arithmetic() {}

    static Mode mode(BinaryArithmetic node) {
        return Mode.valueOf(node.evalMode().toString());
    }

    private static Sql compute(Operator operator, BinaryArithmetic node, Scope scope) {
        Type type = Types.of(node.dataType());
        Sql left = scope.of(node.left());
        Sql right = scope.of(node.right());
        Mode mode = mode(node);
        if (type instanceof Type.Decimal) {
            return operator == Operator.TIMES
                    ? DecimalProduct.of(left, right, type, mode, scope)
                    : DecimalSum.of(operator, left, right, type, mode, scope);
        }
        if (operator != Operator.MINUS && node.dataType() instanceof IntegralType) {
            checkChain(node, scope);
        }
        if (Type.isFloating(type) || mode == Mode.ANSI) {
            return operator.compute(left, right);
        }
        if (mode == Mode.TRY) {
            return Operands.attempted(left, right, scope, operator::compute);
        }
        return node.dataType() instanceof AnsiIntervalType
                ? operator.compute(left, right)
                : Integers.wrapping(operator, left, right, scope);
    }

    /** Spark's optimizer moves a chain's constants to its end, and gives all steps the mode of the last. */
    private static void checkChain(BinaryArithmetic node, Scope scope) {
        Predicate<Expression> isStep = node.getClass()::isInstance;
        Set<Expression> chain = scope.statement().origins().of(List.of(node), isStep);
        if (chain.stream().filter(isStep).anyMatch(step -> mode((BinaryArithmetic) step) == Mode.TRY)
                && chain.stream().filter(isStep.and(step -> !step.foldable())).count() > 1
                && chain.stream().anyMatch(Expression::foldable)) {
            throw Untranslatable.function("A try_ function", "a chain of its operation that has a constant");
        }
    }

    private static Sql signed(Expression operand, boolean failOnError, Scope scope, UnaryOperator<Sql> change) {
        Sql value = scope.of(operand);
        if (value.type() instanceof Type.Decimal decimal) {
            return change.apply(Decimals.limited(value, NEGATED_DIGITS - decimal.scale(), scope));
        }
        return failOnError || !(operand.dataType() instanceof IntegralType)
                ? change.apply(value)
                : Integers.exceptLeast(value, scope, change);
    }

    /** Spark hides every error of the operands too, and Trino's TRY only some. */
    private static Sql attempt(TryEval node, Scope scope) {
        if (node.child() instanceof BinaryArithmetic operation
                && (operation instanceof Add || operation instanceof Subtract)
                && Operands.isSimple(scope.of(operation.left()))
                && Operands.isSimple(scope.of(operation.right()))) {
            return Operands.attempt(scope.of(operation));
        }
        throw Untranslatable.function("A try_ function", "these arguments");
    }
}
