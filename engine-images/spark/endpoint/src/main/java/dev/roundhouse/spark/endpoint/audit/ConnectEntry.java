package dev.roundhouse.spark.endpoint.audit;

import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.spark.connect.Operation;
import dev.roundhouse.spark.endpoint.client.Placement;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.endpoint.progress.ProgressListener;
import dev.roundhouse.spark.endpoint.query.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An execution of Spark Connect. Its first end counts. */
final class ConnectEntry implements Entry {
    private final String id;
    private final Operation operation;
    private final ProgressListener listener;
    private final Progress progress = new Progress();
    private final Set<SparkFacts.Table> tables = ConcurrentHashMap.newKeySet();
    private Status.State state = Status.State.RUNNING;
    private Failure whyCanceled = Failure.of(ErrorCode.USER_CANCELED, "The execution was canceled.");
    private @Nullable Instant ended;
    private @Nullable Failure failure;

    ConnectEntry(String id, Operation operation, ProgressListener listener) {
        this.id = id;
        this.operation = operation;
        this.listener = listener;
        listener.follow(operation.jobTag(), progress);
    }

    Operation operation() {
        return operation;
    }

    void found(Set<SparkFacts.Table> named) {
        tables.addAll(named);
    }

    void finish(long rows) {
        progress.gave(rows, 0);
        end(null);
    }

    synchronized void cancel() {
        end(whyCanceled);
    }

    synchronized void end(@Nullable Failure cause) {
        state = cause == null ? Status.State.FINISHED : Status.State.FAILED;
        failure = cause;
        ended = Instant.now();
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public synchronized Status status() {
        Duration elapsed = Duration.between(operation.started(), ended == null ? Instant.now() : ended);
        return new Status(state, Duration.ZERO, elapsed, progress.figures(), ConnectExecutions.NAME, null, failure);
    }

    @Override
    public synchronized boolean isOver() {
        return state.isDone();
    }

    @Override
    public void stop(Failure reason) {
        synchronized (this) {
            whyCanceled = reason;
        }
        operation.interrupt();
    }

    @Override
    public void release() {
        listener.forget(operation.jobTag());
    }

    @Override
    public QueryRecord record(Status status, AuditSettings settings) {
        return Records.of(
                id,
                status,
                operation.started(),
                Duration.ZERO,
                new QueryRecord.Client(
                        operation.user(), false, null, List.of(), null, ConnectExecutions.NAME, operation.tags()),
                new QueryRecord.Route(
                        null,
                        null,
                        null,
                        settings.group(),
                        settings.owner(),
                        settings.generation(),
                        Placement.UNASKED.engine(),
                        null),
                // Even SQL is not the whole of it, without its session's views, settings and arguments.
                new QueryRecord.Statement(
                        operation.text(), null, true, null, Records.names(tables), null, null, null, Map.of()));
    }
}
