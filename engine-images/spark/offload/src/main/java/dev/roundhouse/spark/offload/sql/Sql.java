package dev.roundhouse.spark.offload.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression of Trino's, with its type. Users' text can only be in a {@link Literal} or a {@link Name}, which are
 * always quoted. {@link Build} makes most of these.
 */
public sealed interface Sql {
    Type type();

    /** A column, or a lambda's parameter. */
    record Name(String name, Type type) implements Sql {}

    /** The value is a Boolean, Number, String (hex digits for bytes), Period, LocalDate, or LocalDateTime (in UTC for an instant). */
    record Literal(Type type, @Nullable Object value) implements Sql {}

    record Call(String function, Type type, List<Sql> arguments) implements Sql {}

    record Unary(Operator operator, Type type, Sql operand) implements Sql {}

    /** Two operands, or more of AND or OR. */
    record Infix(Operator operator, Type type, List<Sql> operands) implements Sql {}

    record Cast(Sql value, Type type, boolean orNull) implements Sql {}

    record Case(List<When> whens, Sql otherwise) implements Sql {
        @Override
        public Type type() {
            return whens.get(0).result().type();
        }
    }

    record When(Sql condition, Sql result) {}

    record In(Sql value, List<Sql> items) implements Condition {}

    record Like(Sql value, Sql pattern, Sql escape) implements Condition {}

    record Subscript(Sql base, Sql index, Type type) implements Sql {}

    record ArrayOf(Type type, List<Sql> elements) implements Sql {}

    record Lambda(List<Name> parameters, Sql body) implements Sql {
        @Override
        public Type type() {
            return Type.UNSTATED;
        }
    }

    record Subquery(Query query, Type type) implements Sql {}

    record Exists(Query query) implements Condition {}

    record InQuery(Sql value, Query query) implements Condition {}

    record Aggregate(Call call, boolean distinct, @Nullable Sql filter) implements Sql {
        @Override
        public Type type() {
            return call.type();
        }
    }

    record Over(
            Call call,
            boolean ignoreNulls,
            List<Sql> partition,
            List<SortKey> order,
            @Nullable Frame frame) implements Sql {
        @Override
        public Type type() {
            return call.type();
        }
    }

    sealed interface Condition extends Sql {
        @Override
        default Type type() {
            return Type.BOOLEAN;
        }
    }

    default boolean isFloating() {
        return Type.isFloating(type());
    }

    default Sql cast(Type target) {
        return type().equals(target) ? this : new Cast(this, target, false);
    }

    default Sql tryCast(Type target) {
        return new Cast(this, target, true);
    }

    default Sql isNull() {
        return new Unary(Operator.IS_NULL, Type.BOOLEAN, this);
    }

    default Sql isNotNull() {
        return new Unary(Operator.IS_NOT_NULL, Type.BOOLEAN, this);
    }

    default Sql not() {
        return new Unary(Operator.NOT, Type.BOOLEAN, this);
    }

    default Sql negate() {
        return new Unary(Operator.MINUS, type(), this);
    }

    default Sql and(Sql other) {
        return Build.all(List.of(this, other));
    }

    default Sql or(Sql other) {
        return Build.any(List.of(this, other));
    }

    default Sql eq(Sql other) {
        return Operator.EQUAL.test(this, other);
    }

    default Sql ne(Sql other) {
        return Operator.NOT_EQUAL.test(this, other);
    }

    default Sql lt(Sql other) {
        return Operator.LESS.test(this, other);
    }

    default Sql le(Sql other) {
        return Operator.LESS_OR_EQUAL.test(this, other);
    }

    default Sql gt(Sql other) {
        return Operator.GREATER.test(this, other);
    }

    default Sql ge(Sql other) {
        return Operator.GREATER_OR_EQUAL.test(this, other);
    }

    default Sql same(Sql other) {
        return Operator.NOT_DISTINCT.test(this, other);
    }

    default Sql plus(Sql other) {
        return Operator.PLUS.compute(this, other);
    }

    default Sql minus(Sql other) {
        return Operator.MINUS.compute(this, other);
    }

    default Sql times(Sql other) {
        return Operator.TIMES.compute(this, other);
    }

    default Sql divide(Sql other) {
        return Operator.DIVIDE.compute(this, other);
    }

    default Sql modulo(Sql other) {
        return Operator.MODULO.compute(this, other);
    }

    /** Of an array, counted from 1. It fails outside the array. */
    default Sql element(Sql index) {
        return new Subscript(this, index, ((Type.ArrayOf) type()).element());
    }

    /** Of a row, counted from 0 as in Spark. */
    default Sql field(int ordinal) {
        return new Subscript(
                this, Build.integer(ordinal + 1), ((Type.RowOf) type()).fields().get(ordinal));
    }
}
