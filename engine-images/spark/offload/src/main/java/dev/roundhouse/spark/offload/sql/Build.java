package dev.roundhouse.spark.offload.sql;

import com.google.errorprone.annotations.CompileTimeConstant;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Short ways to make expressions. */
public final class Build {
    public static final Sql TRUE = bool(true);
    public static final Sql FALSE = bool(false);

    private Build() {}

    public static Sql bool(boolean value) {
        return new Sql.Literal(Type.BOOLEAN, value);
    }

    public static Sql integer(int value) {
        return new Sql.Literal(Type.INTEGER, value);
    }

    public static Sql bigint(long value) {
        return new Sql.Literal(Type.BIGINT, value);
    }

    /** Of an integer or floating type. */
    public static Sql number(Type type, Number value) {
        return new Sql.Literal(type, value);
    }

    public static Sql decimal(BigDecimal value, int precision, int scale) {
        return new Sql.Literal(new Type.Decimal(precision, scale), value);
    }

    public static Sql text(String value) {
        return new Sql.Literal(Type.VARCHAR, value);
    }

    public static Sql nothing(Type type) {
        return new Sql.Literal(type, null);
    }

    /** The type is the one that Trino gives the call, whatever Spark's is. */
    public static Sql.Call call(@CompileTimeConstant String function, Type type, Sql... arguments) {
        return new Sql.Call(function, type, List.of(arguments));
    }

    public static Sql.Call call(@CompileTimeConstant String function, Type type, List<Sql> arguments) {
        return new Sql.Call(function, type, arguments);
    }

    /** Only the chosen branch is evaluated. A null condition chooses the second. */
    public static Sql when(Sql condition, Sql then, Sql otherwise) {
        Sql.When first = new Sql.When(condition, then);
        return otherwise instanceof Sql.Case rest
                ? new Sql.Case(
                        Stream.concat(Stream.of(first), rest.whens().stream()).toList(), rest.otherwise())
                : new Sql.Case(List.of(first), otherwise);
    }

    public static Sql when(Sql condition, Sql then) {
        return when(condition, then, nothing(then.type()));
    }

    public static Sql coalesce(Sql... values) {
        return values.length == 1 ? values[0] : call("coalesce", values[0].type(), values);
    }

    public static Sql array(Type element, List<Sql> elements) {
        Sql array = new Sql.ArrayOf(new Type.ArrayOf(element), elements);
        return elements.isEmpty() ? new Sql.Cast(array, array.type(), false) : array;
    }

    public static Sql row(List<Sql> fields) {
        return call("ROW", new Type.RowOf(fields.stream().map(Sql::type).toList()), fields);
    }

    public static Sql matches(Sql value, String pattern) {
        return call("regexp_like", Type.BOOLEAN, value, text(pattern));
    }

    /** The low 32 bits of a bigint, as Java's int arithmetic leaves them. */
    public static Sql wrapped(Sql value) {
        Sql shifted = call("bitwise_left_shift", Type.BIGINT, value, integer(Integer.SIZE));
        return call("bitwise_right_shift_arithmetic", Type.BIGINT, shifted, integer(Integer.SIZE));
    }

    /** An error that Spark raises too. TRY does not catch it. */
    public static Sql raise(Type type, @CompileTimeConstant String message) {
        return call("fail", Type.UNSTATED, text(message)).cast(type);
    }

    public static Sql all(List<Sql> conditions) {
        return chain(Operator.AND, TRUE, conditions);
    }

    public static Sql any(List<Sql> conditions) {
        return chain(Operator.OR, FALSE, conditions);
    }

    private static Sql chain(Operator operator, Sql neutral, List<Sql> conditions) {
        List<Sql> operands = conditions.stream()
                .flatMap(condition -> condition instanceof Sql.Infix infix && infix.operator() == operator
                        ? infix.operands().stream()
                        : Stream.of(condition))
                .filter(condition -> !condition.equals(neutral))
                .toList();
        return switch (operands.size()) {
            case 0 -> neutral;
            case 1 -> operands.get(0);
            default -> new Sql.Infix(operator, Type.BOOLEAN, operands);
        };
    }
}
