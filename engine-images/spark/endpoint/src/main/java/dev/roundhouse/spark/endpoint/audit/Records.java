package dev.roundhouse.spark.endpoint.audit;

import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.QueryRecord.Outcome;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.audit.trail.EngineMetrics.ErrorType;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.endpoint.query.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** The parts of a record that are made alike for every {@link Entry}. */
final class Records {
    private Records() {}

    /** The status counts from when the driver took the query, which is that much after its start. */
    static QueryRecord of(
            String id,
            Status status,
            Instant started,
            Duration inRouter,
            QueryRecord.Client client,
            QueryRecord.Route route,
            QueryRecord.Statement statement) {
        Failure failure = status.failure();
        Progress.Figures figures = status.figures();
        Duration elapsed = status.elapsed().plus(inRouter);
        return new QueryRecord(
                id,
                outcome(status),
                started,
                status.state().isDone() ? started.plus(elapsed) : null,
                client,
                route,
                statement,
                failure == null ? null : new QueryRecord.Failure(failure.code().name(), failure.message()),
                new QueryRecord.Usage(
                        status.queued().plus(inRouter).toMillis(),
                        elapsed.toMillis(),
                        figures.cpuMillis(),
                        figures.inputRows(),
                        figures.inputBytes(),
                        figures.outputRows(),
                        figures.outputBytes(),
                        figures.writtenRows(),
                        figures.writtenBytes(),
                        figures.peakMemoryBytes()));
    }

    private static Outcome outcome(Status status) {
        Failure failure = status.failure();
        if (failure == null) {
            return switch (status.state()) {
                case QUEUED -> Outcome.QUEUED;
                case FINISHED -> Outcome.FINISHED;
                default -> Outcome.RUNNING;
            };
        }
        return switch (failure.code()) {
            case PERMISSION_DENIED -> Outcome.DENIED;
            case QUERY_REJECTED, QUERY_QUEUE_FULL -> Outcome.REJECTED;
            case USER_CANCELED, ADMINISTRATIVELY_KILLED, ABANDONED_QUERY -> Outcome.CANCELED;
            default -> Outcome.FAILED;
        };
    }

    static ErrorType errorType(Status status) {
        Failure failure = status.failure();
        if (failure == null) {
            return ErrorType.NONE;
        }
        return switch (failure.code().type()) {
            case "USER_ERROR" -> ErrorType.USER;
            case "INSUFFICIENT_RESOURCES" -> ErrorType.RESOURCES;
            default -> ErrorType.INTERNAL;
        };
    }

    static List<String> names(Collection<SparkFacts.Table> tables) {
        return tables.stream()
                .filter(table -> table.name() != null)
                .map(table -> table.catalog() + "." + table.schema() + "." + table.name())
                .sorted()
                .toList();
    }
}
