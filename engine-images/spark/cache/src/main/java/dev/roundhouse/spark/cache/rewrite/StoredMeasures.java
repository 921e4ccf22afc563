package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Measure;
import dev.roundhouse.spark.cache.plan.RowOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import scala.Option;

/** Computes a query's aggregates from a cache. */
final class StoredMeasures {
    enum From {
        /** The cache has the join's rows. */
        ROWS,
        /** Each of the query's groups is one row of the cache. */
        SAME_GROUPS,
        FINER_GROUPS
    }

    /** An aggregate comes out exactly if the absolute values of this column add up to less than the limit. */
    record Bound(Attribute column, double limit, AggregateExpression aggregate) {}

    /** Every integer below it is a double, so sums that stay below it don't depend on their order. */
    private static final double EXACT_DOUBLES = 0x1p53;

    private static final double LONGS = 0x1p63;

    private final StoredValues values;
    private final From from;
    private final Settings settings;
    private final List<Bound> bounds = new ArrayList<>();

    StoredMeasures(StoredValues values, From from, Settings settings) {
        this.values = values;
        this.from = from;
        this.settings = settings;
    }

    List<Bound> bounds() {
        return bounds;
    }

    Expression of(AggregateExpression aggregate) {
        Measure measure = new Measure(aggregate);
        if (from == From.ROWS) {
            return overRows(measure);
        }
        if (measure.kind() != Measure.Kind.AVERAGE || measure.magnitude().isEmpty()) {
            checkOrder(aggregate);
        }
        Optional<Expression> whole = fromStored(measure, Option.empty());
        if (whole.isPresent()) {
            return whole.get();
        }
        if (from == From.FINER_GROUPS) {
            Measure unfiltered =
                    new Measure(measure.function().toAggregateExpression(aggregate.isDistinct(), Option.empty()));
            Optional<Expression> derived = attempt(
                            aggregate, filter -> fromStored(unfiltered, filter).or(() -> overKeys(measure, filter)))
                    .or(() -> attempt(
                            aggregate,
                            filter -> new Branches(values, unfiltered, this::limit).rolledUp(filter, bounds)));
            if (derived.isPresent()) {
                return derived.get();
            }
        }
        throw new Mismatch(() -> values.measure(aggregate).isPresent()
                ? Names.of(aggregate) + " can't be rolled up, and it has no grouping just as the query's"
                : "it lacks " + Names.of(aggregate));
    }

    /** The way is given the aggregate's filter, over keys. */
    private Optional<Expression> attempt(
            AggregateExpression aggregate, Function<Option<Expression>, Optional<Expression>> way) {
        try {
            return way.apply(aggregate.filter().map(values::of));
        } catch (Mismatch e) {
            // The missing aggregate says more than its missing column.
            return Optional.empty();
        }
    }

    private Expression overRows(Measure measure) {
        AggregateExpression rewritten =
                (AggregateExpression) measure.aggregate().mapChildren(values::of);
        Optional<Attribute> column = measure.kind() == Measure.Kind.AVERAGE || mayOverflow(measure)
                ? storedIntegers(new Measure(rewritten).argument())
                : Optional.empty();
        if (column.isEmpty()) {
            checkOrder(measure.aggregate());
        } else if (mayOverflow(measure)) {
            bounds.add(new Bound(column.get(), LONGS, measure.aggregate()));
        } else if (!settings.inexactSums()) {
            bounds.add(new Bound(column.get(), EXACT_DOUBLES, measure.aggregate()));
        }
        return rewritten;
    }

    /** On its way, in some orders, though the total fits. */
    private static boolean mayOverflow(Measure measure) {
        return measure.kind() == Measure.Kind.SUM
                && measure.argument().dataType() instanceof LongType
                && measure.mode().equals(EvalMode.ANSI());
    }

    private Optional<Attribute> storedIntegers(Expression value) {
        return Expressions.unwidened(value) instanceof Attribute column
                        && column.dataType() instanceof IntegralType
                        && values.keys().contains(column)
                ? Optional.of(column)
                : Optional.empty();
    }

    private void checkOrder(AggregateExpression aggregate) {
        Orders.require(RowOrder.of(aggregate.aggregateFunction()), () -> Names.of(aggregate), settings);
    }

    private Optional<Expression> fromStored(Measure measure, Option<Expression> filter) {
        List<AggregateExpression> parts = measure.stored();
        List<Attribute> columns =
                parts.stream().map(values::measure).flatMap(Optional::stream).toList();
        if (columns.size() < parts.size()) {
            return Optional.empty();
        }
        // Sums that wrap around do so alike in any order.
        boolean wraps = measure.kind() == Measure.Kind.SUM
                && measure.aggregate().dataType() instanceof IntegralType
                && measure.mode().equals(EvalMode.LEGACY());
        if (measure.magnitude().isPresent() && !wraps) {
            bounds.add(new Bound(columns.get(2), limit(measure), measure.aggregate()));
        }
        Optional<Expression> value = merged(measure, parts.get(0), columns.get(0), filter);
        if (measure.kind() != Measure.Kind.AVERAGE) {
            return value;
        }
        return Optional.of(Averages.of(
                (Average) measure.function(),
                value.orElseThrow(),
                merged(measure, parts.get(1), columns.get(1), filter).orElseThrow()));
    }

    private Optional<Expression> merged(
            Measure wanted, AggregateExpression stored, Expression column, Option<Expression> filter) {
        return from == From.SAME_GROUPS
                ? Optional.of(column)
                : new Measure(stored).rolledUp(column, wanted.mode(), filter);
    }

    private double limit(Measure measure) {
        DataType sum = measure.sum().dataType();
        double fits = sum instanceof DecimalType decimal ? Math.pow(10, decimal.precision()) : LONGS;
        if (measure.function() instanceof Average average) {
            return Averages.sumsDoubles(average)
                    ? Math.min(fits, settings.inexactSums() ? LONGS : EXACT_DOUBLES)
                    : fits;
        }
        return fits;
    }

    /** An aggregate of keys or of further tables' columns. Each row of the cache stands for as many as it counted. */
    private Optional<Expression> overKeys(Measure measure, Option<Expression> filter) {
        AggregateExpression aggregate = measure.aggregate();
        if (aggregate.isDistinct() || measure.kind() == Measure.Kind.EXTREME) {
            return Optional.of(aggregate.mapChildren(values::of));
        }
        Attribute rows = values.measure(Measure.countOfRows()).orElseThrow();
        if (measure.kind() == Measure.Kind.COUNT) {
            Expression counts = Expressions.and(list(measure.function().children()).stream()
                    .<Expression>map(argument -> new IsNotNull(values.compared(argument)))
                    .toList());
            return measure.rolledUp(new If(counts, rows, Expressions.literal(0L)), measure.mode(), filter);
        }
        if (measure.kind() != Measure.Kind.SUM) {
            return Optional.empty();
        }
        return times(values.of(measure.argument()), rows, measure)
                .map(product -> Measure.cast(
                        Measure.sum(product, measure.mode()).toAggregateExpression(false, filter),
                        aggregate.dataType(),
                        measure.mode()));
    }

    /** Empty where the product could be rounded. */
    private static Optional<Expression> times(Expression value, Expression rows, Measure measure) {
        DecimalType counts = new DecimalType(19, 0);
        if (mayOverflow(measure)) {
            return Optional.of(new Multiply(
                    Measure.cast(value, counts, measure.mode()),
                    Measure.cast(rows, counts, measure.mode()),
                    Measure.context(measure.mode())));
        }
        if (value.dataType() instanceof IntegralType) {
            return Optional.of(new Multiply(
                    Measure.cast(value, DataTypes.LongType, measure.mode()), rows, Measure.context(measure.mode())));
        }
        if (value.dataType() instanceof DecimalType decimal
                && decimal.precision() + counts.precision() < DecimalType.MAX_PRECISION()) {
            return Optional.of(
                    new Multiply(value, Measure.cast(rows, counts, measure.mode()), Measure.context(measure.mode())));
        }
        return Optional.empty();
    }
}
