package dev.roundhouse.e2e.bench.dialect;

import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.e2e.bench.report.Report;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The runs of one query, each with engine=spark and engine=auto. Every answer is compared. */
final class Trial {
    private final Query query;
    private final Stack stack;
    private final Connection spark;
    private final Connection auto;
    private final List<Double> sparkSeconds = new ArrayList<>();
    private final List<Double> autoSeconds = new ArrayList<>();
    private @Nullable Ties<List<Optional<String>>> ties;
    private @Nullable String fallback;
    private @Nullable String difference;
    private boolean hasRows;

    Trial(Query query, Stack stack, Connection spark, Connection auto) {
        this.query = query;
        this.stack = stack;
        this.spark = spark;
        this.auto = auto;
    }

    void run(boolean sparkFirst) throws SQLException {
        Optional<Result> first = attempt(sparkFirst ? spark : auto);
        Optional<Result> second = attempt(sparkFirst ? auto : spark);
        if (first.isEmpty() && second.isEmpty()) {
            fallback = "It fails on Spark too.";
        } else if (first.isEmpty() || second.isEmpty()) {
            difference = "it fails with only one of the two settings";
        } else {
            compare((sparkFirst ? first : second).get(), (sparkFirst ? second : first).get());
        }
    }

    private Optional<Result> attempt(Connection connection) {
        try {
            return Optional.of(Result.of(connection, query.sql()));
        } catch (SQLException e) {
            Report.line("%s with engine=%s: %s", query.name(), connection.equals(spark) ? "spark" : "auto", e);
            return Optional.empty();
        }
    }

    private void compare(Result expected, Result found) throws SQLException {
        if (!"spark".equals(stack.route(expected).engine())) {
            throw new IllegalStateException(query.name() + " did not run on Spark with engine=spark");
        }
        QueryRecord.Route route = stack.route(found);
        if (!"trino".equals(route.engine())) {
            fallback = String.valueOf(
                    route.offload() == null ? null : route.offload().reason());
        }
        sparkSeconds.add(expected.seconds());
        autoSeconds.add(found.seconds());
        hasRows = expected.hasRows();
        if (!found.columns().equals(expected.columns())) {
            difference = "the columns are " + found.columns() + ", not " + expected.columns();
        } else if (found.rows().size() != expected.rows().size()) {
            difference = "it has " + found.rows().size() + " rows, not "
                    + expected.rows().size();
        } else if (!found.rows().equals(expected.rows())) {
            OptionalInt misplaced = ties(expected.columns().size()).firstMisplaced(found.rows());
            misplaced.ifPresent(position -> difference = "row %d is %s, where Spark has %s"
                    .formatted(position + 1, shown(found, position), shown(expected, position)));
        }
    }

    private Ties<List<Optional<String>>> ties(int columns) throws SQLException {
        if (ties == null) {
            ties = new Ties<>(
                    Result.of(spark, query.totallyOrdered(columns, "ASC NULLS FIRST"))
                            .rows(),
                    Result.of(spark, query.totallyOrdered(columns, "DESC NULLS LAST"))
                            .rows());
        }
        return ties;
    }

    private static List<String> shown(Result result, int position) {
        return result.rows().get(position).stream()
                .map(value -> value.orElse("NULL"))
                .toList();
    }

    /** What follows is warm. */
    void forgetTimes() {
        sparkSeconds.clear();
        autoSeconds.clear();
    }

    String name() {
        return query.name();
    }

    /** In every run. */
    boolean ranOnTrino() {
        return fallback == null && !autoSeconds.isEmpty();
    }

    boolean isWrong() {
        return difference != null;
    }

    boolean hasRows() {
        return hasRows;
    }

    double sparkSeconds() {
        return median(sparkSeconds);
    }

    double autoSeconds() {
        return median(autoSeconds);
    }

    double lastSparkSeconds() {
        return sparkSeconds.isEmpty() ? Double.NaN : sparkSeconds.getLast();
    }

    double lastAutoSeconds() {
        return autoSeconds.isEmpty() ? Double.NaN : autoSeconds.getLast();
    }

    private static double median(List<Double> seconds) {
        return seconds.isEmpty() ? Double.NaN : Report.median(seconds);
    }

    void print() {
        Report.line(
                "%-5s spark %6.2f s  auto %6.2f s  on %s%s%s",
                query.name(),
                sparkSeconds(),
                autoSeconds(),
                ranOnTrino() ? "Trino" : "Spark: " + fallback,
                hasRows ? "" : "  (no rows)",
                isWrong() ? "  WRONG: " + difference : "");
    }
}
