package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.seq;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Conditions of many terms, as trees too shallow to overflow Catalyst's stack. */
public final class Conditions {
    private static final LocalDate ONE_CALENDAR_SINCE = LocalDate.of(1901, 1, 1);

    private Conditions() {}

    public static Expression all(List<? extends Expression> terms) {
        return terms.isEmpty() ? Literal.TrueLiteral() : balanced(terms, And::new);
    }

    public static Expression any(List<? extends Expression> terms) {
        return terms.isEmpty() ? Literal.FalseLiteral() : balanced(terms, Or::new);
    }

    /** Unlike IN, it holds for a NULL among the values. */
    public static Expression in(Expression column, Collection<? extends @Nullable Object> values) {
        List<Expression> literals = values.stream()
                .filter(Objects::nonNull)
                .<Expression>map(value -> new Literal(value, column.dataType()))
                .toList();
        List<Expression> terms = new ArrayList<>();
        if (!literals.isEmpty()) {
            terms.add(new In(comparedWith(column, values), seq(literals)));
        }
        if (literals.size() < values.size()) {
            terms.add(new IsNull(column));
        }
        return any(terms);
    }

    /** Includes both ends. */
    static Expression between(Expression column, Object low, Object high) {
        return new And(
                new GreaterThanOrEqual(comparedWith(column, List.of(low)), new Literal(low, column.dataType())),
                new LessThanOrEqual(comparedWith(column, List.of(high)), new Literal(high, column.dataType())));
    }

    /**
     * On its way into a scan's filter, invalid UTF-8 is replaced and an old date changes calendars, so the scan would
     * skip the very rows that are wanted. No scan is given a filter on a function of its column.
     */
    private static Expression comparedWith(Expression column, Collection<? extends @Nullable Object> values) {
        return values.stream().anyMatch(value -> isChangedByScans(value, column.dataType()))
                ? new Greatest(seq(List.of(column, column)))
                : column;
    }

    private static boolean isChangedByScans(@Nullable Object value, DataType type) {
        if (value instanceof Integer days && type instanceof DateType) {
            return days < ONE_CALENDAR_SINCE.toEpochDay();
        }
        if (value instanceof Long micros && (type instanceof TimestampType || type instanceof TimestampNTZType)) {
            return TimeUnit.MICROSECONDS.toDays(micros) < ONE_CALENDAR_SINCE.toEpochDay();
        }
        return value instanceof UTF8String text && !text.isValid();
    }

    private static Expression balanced(List<? extends Expression> terms, BinaryOperator<Expression> operator) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.get(0)
                : operator.apply(
                        balanced(terms.subList(0, half), operator),
                        balanced(terms.subList(half, terms.size()), operator));
    }
}
