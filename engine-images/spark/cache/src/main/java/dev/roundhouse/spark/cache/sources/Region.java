package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.list;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** The rows whose columns are within these spans. A column without a span may have any value. */
public record Region(Map<String, Span> spans) {
    private static final int MAX_ALTERNATIVES = 32;

    /**
     * Catalyst's values from {@code low} to {@code high}, both absent if there is only NULL. They differ only for
     * integers, dates and timestamps.
     */
    public record Span(@Nullable Object low, @Nullable Object high, boolean nulls) {
        public static Span of(@Nullable Object value) {
            return new Span(value, value, value == null);
        }

        public boolean isPoint() {
            return low == null || (!nulls && low.equals(high));
        }

        public Expression contains(Expression column) {
            if (isPoint()) {
                return Conditions.in(column, Collections.singleton(low));
            }
            Expression between = Conditions.between(column, Objects.requireNonNull(low), Objects.requireNonNull(high));
            return nulls ? new Or(between, new IsNull(column)) : between;
        }
    }

    public boolean hasOneValue(String column) {
        Span span = spans.get(column);
        return span != null && span.isPoint();
    }

    public @Nullable Object value(String column) {
        return Objects.requireNonNull(spans.get(column)).low();
    }

    static LogicalPlan filter(Collection<Region> regions, LogicalPlan table) {
        List<Attribute> columns = list(table.output());
        Expression condition = regions.size() > MAX_ALTERNATIVES
                ? around(regions, columns)
                : Conditions.any(regions.stream()
                        .map(region -> around(List.of(region), columns))
                        .toList());
        return new Filter(condition, table);
    }

    private static Expression around(Collection<Region> regions, List<Attribute> columns) {
        List<Expression> conditions = new ArrayList<>();
        for (Attribute column : columns) {
            List<Span> spans = regions.stream()
                    .map(region -> region.spans().get(column.name()))
                    .filter(Objects::nonNull)
                    .toList();
            if (spans.size() == regions.size()) {
                conditions.add(
                        spans.stream().allMatch(Span::isPoint)
                                ? Conditions.in(
                                        column,
                                        spans.stream().map(Span::low).distinct().toList())
                                : hull(spans).contains(column));
            }
        }
        return Conditions.all(conditions);
    }

    private static Span hull(List<Span> spans) {
        Comparator<Object> order = Comparator.comparingLong(value -> ((Number) value).longValue());
        return new Span(
                spans.stream()
                        .map(Span::low)
                        .filter(Objects::nonNull)
                        .min(order)
                        .orElseThrow(),
                spans.stream()
                        .map(Span::high)
                        .filter(Objects::nonNull)
                        .max(order)
                        .orElseThrow(),
                spans.stream().anyMatch(Span::nulls));
    }
}
