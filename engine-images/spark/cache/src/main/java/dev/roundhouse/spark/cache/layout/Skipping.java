package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.layout.FileTable.Extent;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.plan.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Finds the files that may have a row for some filters. With NULLs, "not true" is not "false", so each method asks
 * whether a condition may have one given outcome in a file. Whatever is not understood may have either.
 */
record Skipping(FileTable table, StructType schema) {
    List<DataFile> matching(List<Expression> filters) {
        IntStream files = IntStream.range(0, table.files().size());
        for (Expression filter : filters) {
            files = files.filter(mayBe(true, filter));
        }
        return files.mapToObj(table.files()::get).toList();
    }

    private IntPredicate mayBe(boolean outcome, Expression condition) {
        if (condition instanceof Not not) {
            return mayBe(!outcome, not.child());
        }
        if (condition instanceof And || condition instanceof Or) {
            IntPredicate left = mayBe(outcome, condition.children().apply(0));
            IntPredicate right = mayBe(outcome, condition.children().apply(1));
            return (condition instanceof And) == outcome ? left.and(right) : left.or(right);
        }
        if (condition instanceof IsNull test) {
            return mayBeNull(outcome, test.child());
        }
        if (condition instanceof IsNotNull test) {
            return mayBeNull(!outcome, test.child());
        }
        if (condition instanceof BinaryComparison comparison) {
            return mayCompare(outcome, comparison);
        }
        if (condition instanceof In in) {
            List<Literal> items = Scala.list(in.list()).stream()
                    .flatMap(item -> constant(item, in.value().dataType()).stream())
                    .toList();
            return items.size() == in.list().size()
                    ? mayBeIn(
                            outcome,
                            in.value(),
                            items.stream().map(Literal::value).toList())
                    : every(true);
        }
        if (condition instanceof InSet in) {
            return mayBeIn(outcome, in.child(), new ArrayList<>(CollectionConverters.asJava(in.hset())));
        }
        if (condition instanceof StartsWith test
                && outcome
                && !Expressions.isCollated(test.left().dataType())
                && test.right() instanceof Literal literal
                && literal.value() instanceof UTF8String prefix) {
            return mayHave(
                    test.left(),
                    (min, max) -> ((UTF8String) max).binaryCompare(prefix) >= 0
                            && (((UTF8String) min).binaryCompare(prefix) <= 0
                                    || ((UTF8String) min).startsWith(prefix)));
        }
        if (condition instanceof Literal literal) {
            return every(Objects.equals(literal.value(), outcome));
        }
        return mayHave(condition, (min, max) -> min.equals(outcome) || max.equals(outcome));
    }

    private IntPredicate mayCompare(boolean outcome, BinaryComparison comparison) {
        boolean mirrored = comparison.left().foldable();
        Expression column = mirrored ? comparison.right() : comparison.left();
        Optional<Literal> constant = constant(mirrored ? comparison.left() : comparison.right(), column.dataType());
        if (constant.isEmpty() || !Types.isOrdered(column.dataType())) {
            return every(true);
        }
        Object value = constant.get().value();
        if (value == null) {
            return comparison instanceof EqualNullSafe ? mayBeNull(outcome, column) : every(false);
        }
        if (comparison instanceof EqualTo || comparison instanceof EqualNullSafe) {
            IntPredicate ofValues = mayBeIn(outcome, column, List.of(value));
            return comparison instanceof EqualNullSafe && !outcome ? ofValues.or(mayBeNull(true, column)) : ofValues;
        }
        boolean less = comparison instanceof LessThan || comparison instanceof LessThanOrEqual;
        if (!less && !(comparison instanceof GreaterThan || comparison instanceof GreaterThanOrEqual)) {
            return every(true);
        }
        boolean strict = (comparison instanceof LessThan || comparison instanceof GreaterThan) == outcome;
        boolean below = (less != mirrored) == outcome;
        Comparator<Object> order = Types.order(column.dataType());
        return mayHave(column, (min, max) -> {
            int sign = below ? order.compare(min, value) : order.compare(value, max);
            return strict ? sign < 0 : sign <= 0;
        });
    }

    private IntPredicate mayBeIn(boolean outcome, Expression column, List<@Nullable Object> items) {
        if (items.isEmpty() || !Types.isOrdered(column.dataType())) {
            return every(true);
        }
        Comparator<Object> order = Types.order(column.dataType());
        List<Object> values =
                items.stream().filter(Objects::nonNull).sorted(order).toList();
        if (outcome) {
            return mayHave(column, (min, max) -> {
                int found = Collections.binarySearch(values, min, order);
                return found >= 0 || (-found - 1 < values.size() && order.compare(values.get(-found - 1), max) <= 0);
            });
        }
        // Spark's InSet can take the two zeros for different values.
        if (Expressions.isFloating(column.dataType())) {
            return every(true);
        }
        return values.size() < items.size()
                ? every(false)
                : mayHave(
                        column,
                        (min, max) -> order.compare(min, max) != 0 || Collections.binarySearch(values, min, order) < 0);
    }

    private IntPredicate mayBeNull(boolean outcome, Expression column) {
        return may(column, extent -> outcome ? extent.hasNulls() : extent.min() != null);
    }

    private IntPredicate mayHave(Expression column, BiPredicate<Object, Object> between) {
        return may(
                column,
                extent -> extent.min() != null && extent.max() != null && between.test(extent.min(), extent.max()));
    }

    private IntPredicate may(Expression column, Predicate<Extent> test) {
        List<Optional<Extent>> extents = extents(column);
        return file -> extents.get(file).map(test::test).orElse(true);
    }

    private List<Optional<Extent>> extents(Expression column) {
        if (column instanceof Attribute attribute
                && schema.getFieldIndex(attribute.name()).isDefined()) {
            return table.extents(schema.apply(attribute.name()));
        }
        if (column instanceof Cast cast && keepsOrder(cast.child().dataType(), cast.dataType())) {
            return extents(cast.child()).stream()
                    .map(known -> known.flatMap(extent -> cast(extent, cast)))
                    .toList();
        }
        return Collections.nCopies(table.files().size(), Optional.empty());
    }

    private static IntPredicate every(boolean may) {
        return file -> may;
    }

    private static boolean keepsOrder(DataType from, DataType to) {
        return from instanceof DateType
                ? to instanceof TimestampType || to instanceof TimestampNTZType
                : from instanceof NumericType && to instanceof NumericType && Cast.canUpCast(from, to);
    }

    private static Optional<Extent> cast(Extent extent, Cast cast) {
        if (extent.min() == null || extent.max() == null) {
            return Optional.of(extent);
        }
        return cast(extent.min(), cast)
                .flatMap(min -> cast(extent.max(), cast).map(max -> new Extent(min, max, extent.hasNulls())));
    }

    private static Optional<Object> cast(@Nullable Object value, Cast cast) {
        return evaluate(
                cast.withNewChildInternal(new Literal(value, cast.child().dataType())));
    }

    private static Optional<Literal> constant(Expression expression, DataType type) {
        if (!expression.foldable() || !expression.dataType().equals(type)) {
            return Optional.empty();
        }
        return expression instanceof Literal literal
                ? Optional.of(literal)
                : evaluate(expression).map(value -> new Literal(value, type));
    }

    /** Empty for NULL or a failure, which is for the query to meet. */
    private static Optional<Object> evaluate(Expression constant) {
        try {
            return Optional.ofNullable(constant.eval(InternalRow.empty()));
        } catch (Exception e) {
            return Optional.empty();
        }
    }
}
