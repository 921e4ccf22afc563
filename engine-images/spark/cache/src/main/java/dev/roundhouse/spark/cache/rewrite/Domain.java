package dev.roundhouse.spark.cache.rewrite;

import static dev.roundhouse.spark.cache.model.Scala.list;

import com.google.common.collect.DiscreteDomain;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Terms;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.jspecify.annotations.Nullable;

/** A predicate that is NULL where its subject is, true for these values of it, and false for all others. */
record Domain(String subject, ImmutableRangeSet<Domain.Value> values) {
    /** In Spark's order. Integers of all widths, and dates, are longs. */
    record Value(Object value, Comparator<Object> order) implements Comparable<Value> {
        @Override
        public int compareTo(Value other) {
            return order.compare(value, other.value);
        }
    }

    static Optional<Domain> of(Expression predicate, Terms terms) {
        if (predicate instanceof Not not) {
            return of(not.child(), terms).map(domain -> new Domain(domain.subject, domain.values.complement()));
        }
        if (predicate instanceof And and) {
            return both(and.left(), and.right(), terms, ImmutableRangeSet::intersection);
        }
        if (predicate instanceof Or or) {
            return both(or.left(), or.right(), terms, ImmutableRangeSet::union);
        }
        if (predicate instanceof In in) {
            // Spark turns a long list into a hash set, in which 0.0 and -0.0 may differ.
            return Expressions.equalMeansSame(in.value().dataType())
                    ? of(in.value(), list(in.list()), Range::singleton, terms)
                    : Optional.empty();
        }
        if (predicate instanceof BinaryComparison comparison) {
            boolean flipped = comparison.left() instanceof Literal;
            return range(comparison, flipped)
                    .flatMap(range -> of(
                            flipped ? comparison.right() : comparison.left(),
                            List.of(flipped ? comparison.left() : comparison.right()),
                            range,
                            terms));
        }
        return Optional.empty();
    }

    static String subject(Expression value, Terms terms) {
        return terms.of(Expressions.unwidened(value));
    }

    private static Optional<Function<Value, Range<Value>>> range(BinaryComparison comparison, boolean flipped) {
        if (comparison instanceof EqualTo) {
            return Optional.of(Range::singleton);
        }
        boolean below = (comparison instanceof LessThan || comparison instanceof LessThanOrEqual) != flipped;
        if (comparison instanceof LessThan || comparison instanceof GreaterThan) {
            return Optional.of(below ? Range::lessThan : Range::greaterThan);
        }
        if (comparison instanceof LessThanOrEqual || comparison instanceof GreaterThanOrEqual) {
            return Optional.of(below ? Range::atMost : Range::atLeast);
        }
        return Optional.empty();
    }

    private static Optional<Domain> both(
            Expression left, Expression right, Terms terms, BinaryOperator<ImmutableRangeSet<Value>> merge) {
        return of(left, terms)
                .flatMap(first -> of(right, terms)
                        .filter(second -> second.subject.equals(first.subject))
                        .map(second -> new Domain(first.subject, merge.apply(first.values, second.values))));
    }

    private static Optional<Domain> of(
            Expression subject, List<Expression> constants, Function<Value, Range<Value>> range, Terms terms) {
        if (!(subject.dataType() instanceof AtomicType type) || Expressions.isCollated(type)) {
            return Optional.empty();
        }
        boolean whole = type instanceof IntegralType || type instanceof DateType;
        RangeSet<Value> values = TreeRangeSet.create();
        for (Expression constant : constants) {
            if (!(constant instanceof Literal literal) || literal.value() == null) {
                return Optional.empty();
            }
            values.add(
                    whole
                            ? range.apply(Integers.of(((Number) literal.value()).longValue()))
                                    .canonical(Integers.ALL)
                            : range.apply(new Value(literal.value(), TypeUtils.getInterpretedOrdering(type))));
        }
        return Optional.of(new Domain(subject(subject, terms), ImmutableRangeSet.copyOf(values)));
    }

    /** So that "above 5" and "at least 6" are the same range. */
    private static final class Integers extends DiscreteDomain<Value> {
        static final Integers ALL = new Integers();

        static Value of(long number) {
            return new Value(number, Comparator.comparingLong(value -> (Long) value));
        }

        @Override
        public @Nullable Value next(Value value) {
            long number = (Long) value.value;
            return number == Long.MAX_VALUE ? null : of(number + 1);
        }

        @Override
        public @Nullable Value previous(Value value) {
            long number = (Long) value.value;
            return number == Long.MIN_VALUE ? null : of(number - 1);
        }

        @Override
        public long distance(Value start, Value end) {
            return DiscreteDomain.longs().distance((Long) start.value, (Long) end.value);
        }
    }
}
