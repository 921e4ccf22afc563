package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.plan.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import scala.Option;
import scala.Tuple2;

/**
 * An aggregate of a CASE that decides by keys. All the rows of a cache's group take the same branch, so the group's share
 * is the stored aggregate of that branch.
 */
final class Branches {
    private final StoredValues values;
    private final Measure wanted;
    private final ToDoubleFunction<Measure> limits;
    private final List<StoredMeasures.Bound> bounds = new ArrayList<>();

    /** @param limits gives the magnitude below which a sum or an average is exact */
    Branches(StoredValues values, Measure wanted, ToDoubleFunction<Measure> limits) {
        this.values = values;
        this.wanted = wanted;
        this.limits = limits;
    }

    /** Adds to the bounds those on which the result depends. */
    Optional<Expression> rolledUp(Option<Expression> filter, List<StoredMeasures.Bound> required) throws Mismatch {
        if (wanted.kind() == Measure.Kind.OTHER || wanted.function().children().size() != 1) {
            return Optional.empty();
        }
        Expression result = switch (wanted.kind()) {
            case COUNT -> merged(wanted.count(), this::count, filter);
            case SUM -> merged(wanted.sum(), this::sum, filter);
            case AVERAGE ->
                Averages.of(
                        (Average) wanted.function(),
                        merged(wanted.sum(), this::sum, filter),
                        merged(wanted.count(), this::count, filter));
            default -> merged(wanted.aggregate(), this::extreme, filter);
        };
        bounds.forEach(bound -> required.add(
                new StoredMeasures.Bound(bound.column(), bound.limit() / bounds.size(), bound.aggregate())));
        return Optional.of(result);
    }

    private Expression merged(
            AggregateExpression whole, UnaryOperator<Expression> ofBranch, Option<Expression> filter) {
        return new Measure(whole)
                .rolledUp(share(wanted.argument(), whole.dataType(), ofBranch), wanted.mode(), filter)
                .orElseThrow();
    }

    private Expression share(Expression value, DataType type, UnaryOperator<Expression> ofBranch) {
        UnaryOperator<Expression> below = branch -> share(branch, type, ofBranch);
        if (value instanceof CaseWhen choice) {
            return new CaseWhen(
                    seq(list(choice.branches()).stream()
                            .map(branch -> new Tuple2<>(values.of(branch._1()), below.apply(branch._2())))
                            .toList()),
                    choice.elseValue().map(below::apply));
        }
        if (value instanceof If choice) {
            return new If(
                    values.of(choice.predicate()), below.apply(choice.trueValue()), below.apply(choice.falseValue()));
        }
        if (value instanceof Literal constant && constant.value() == null) {
            return new Literal(null, type);
        }
        return isWidening(value)
                ? below.apply(value.children().head())
                : Measure.cast(ofBranch.apply(value), type, wanted.mode());
    }

    private Expression count(Expression value) {
        return stored(value.nullable() ? of(value).count() : Measure.countOfRows());
    }

    private Expression extreme(Expression value) {
        return value instanceof Literal ? value : stored(of(value).aggregate());
    }

    private Expression sum(Expression value) {
        if (isZero(value)) {
            return value;
        }
        if (value instanceof Coalesce first
                && first.children().size() == 2
                && isZero(first.children().last())) {
            DataType type = wanted.sum().dataType();
            return new Coalesce(seq(list(first.children()).stream()
                    .map(part -> share(part, type, this::sum))
                    .toList()));
        }
        Measure branch = of(value);
        // A magnitude is in units of its own last digit.
        double unit = Math.pow(10, scale(wanted.argument()) - scale(value));
        branch.magnitude()
                .ifPresent(magnitude -> bounds.add(new StoredMeasures.Bound(
                        stored(magnitude),
                        Math.min(limits.applyAsDouble(branch), limits.applyAsDouble(wanted) / unit),
                        wanted.aggregate())));
        return stored(branch.sum());
    }

    /** The same aggregate of another value. */
    private Measure of(Expression value) {
        return new Measure(
                ((AggregateFunction) wanted.function().withNewChildren(seq(List.of(value)))).toAggregateExpression());
    }

    private Attribute stored(AggregateExpression aggregate) {
        return values.measure(aggregate).orElseThrow(() -> new Mismatch(() -> "it lacks " + Names.of(aggregate)));
    }

    private static boolean isWidening(Expression value) {
        return value instanceof Cast cast
                && isExact(cast.dataType())
                && isExact(cast.child().dataType())
                && Cast.canUpCast(cast.child().dataType(), cast.dataType());
    }

    private static boolean isExact(DataType type) {
        return type instanceof IntegralType || type instanceof DecimalType;
    }

    private static boolean isZero(Expression value) {
        return value instanceof Literal constant
                && (constant.value() instanceof Decimal decimal
                        ? decimal.isZero()
                        : constant.value() instanceof Number number && number.doubleValue() == 0);
    }

    private static int scale(Expression value) {
        return value.dataType() instanceof DecimalType decimal ? decimal.scale() : 0;
    }
}
