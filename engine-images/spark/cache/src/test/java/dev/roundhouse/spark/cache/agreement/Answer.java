package dev.roundhouse.spark.cache.agreement;

import com.google.common.base.Throwables;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.jspecify.annotations.Nullable;

/**
 * What a query gave.
 *
 * @param types of the plan that ran. Those that Spark reports are fixed before any rewriting
 * @param rows whose values tell the zeros of doubles, and the scales of decimals, apart
 */
record Answer(
        String types, List<List<Object>> rows, @Nullable Throwable failure) {
    static Answer of(Dataset<Row> query) {
        try {
            List<List<Object>> rows = query.collectAsList().stream()
                    .map(row -> Arrays.asList(
                            IntStream.range(0, row.length()).mapToObj(row::get).toArray()))
                    .toList();
            return new Answer(query.queryExecution().executedPlan().schema().catalogString(), rows, null);
        } catch (Exception e) {
            return new Answer("", List.of(), e);
        }
    }

    /** Spark's name for the error, if it is one that a query's values or files can cause. */
    Optional<String> dataError() {
        return failure == null ? Optional.empty() : dataError(failure);
    }

    static Optional<String> dataError(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .map(cause -> cause instanceof SparkThrowable error ? error.getCondition() : null)
                .filter(Objects::nonNull)
                .filter(name -> name.matches(
                        ".*OVERFLOW.*|DIVIDE_BY_ZERO|CAST_INVALID_INPUT|NUMERIC_VALUE_OUT_OF_RANGE.*|.*FILE_NOT_EXIST"))
                .findFirst();
    }

    /** Where a query has two reasons to fail, Spark may meet either first. */
    Optional<String> difference(Answer on, boolean ordered) {
        if (failure != null || on.failure != null) {
            return dataError().isPresent() && on.dataError().isPresent()
                    ? Optional.empty()
                    : Optional.of("Off: %s%nOn: %s".formatted(this, on));
        }
        if (!types.equals(on.types)) {
            return Optional.of("Types off: %s%nTypes on: %s".formatted(types, on.types));
        }
        if (!surplus(on).isEmpty() || !on.surplus(this).isEmpty()) {
            return Optional.of("Only off: %s%nOnly on: %s"
                    .formatted(Iterables.limit(surplus(on), 8), Iterables.limit(on.surplus(this), 8)));
        }
        return ordered && !rows.equals(on.rows) ? Optional.of("The rows are in another order") : Optional.empty();
    }

    private Multiset<List<Object>> surplus(Answer other) {
        return Multisets.difference(HashMultiset.create(rows), HashMultiset.create(other.rows));
    }

    @Override
    public String toString() {
        return failure == null
                ? rows.size() + " rows"
                : Throwables.getRootCause(failure).toString();
    }
}
