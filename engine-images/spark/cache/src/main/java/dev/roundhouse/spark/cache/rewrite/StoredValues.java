package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.plan.Expressions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/** Writes a query's expressions over a cache's columns and the further leaves', and notes which columns that took. */
final class StoredValues {
    private final Pattern pattern;
    private final Reading reading;
    private final Set<Attribute> keys = new HashSet<>();
    private final Set<Attribute> measures = new HashSet<>();

    StoredValues(Pattern pattern, Reading reading) {
        this.pattern = pattern;
        this.reading = reading;
    }

    Set<Attribute> keys() {
        return keys;
    }

    Set<Attribute> measures() {
        return measures;
    }

    Expression of(Expression value) {
        return of(value, false);
    }

    /** For a value that is only compared or grouped by. */
    Expression compared(Expression value) {
        return of(value, true);
    }

    Optional<Attribute> measure(AggregateExpression aggregate) {
        Optional<Attribute> stored = pattern.measure(reading.terms().of(aggregate));
        stored.ifPresent(measures::add);
        return stored;
    }

    private Expression of(Expression value, boolean compared) {
        if (value.references().isEmpty()) {
            return value;
        }
        Optional<Attribute> key = pattern.key(reading.terms().of(value));
        if (key.isPresent()) {
            if (!compared && pattern.shape().aggregated() && !Expressions.equalMeansSame(value.dataType())) {
                throw new Mismatch(() -> "its groups have 0.0 and -0.0 as one value of " + Names.of(value));
            }
            keys.add(key.get());
            return key.get();
        }
        if (value instanceof Attribute column) {
            if (reading.isFurther(column)) {
                return column;
            }
            throw new Mismatch(() ->
                    (pattern.shape().aggregated() ? "it is not grouped by " : "it lacks the column ") + column.name());
        }
        boolean compares = value instanceof BinaryComparison || value instanceof IsNull || value instanceof IsNotNull;
        return value.mapChildren(child -> of(child, compares));
    }
}
