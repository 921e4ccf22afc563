package dev.roundhouse.spark.endpoint.query;

import dev.roundhouse.spark.endpoint.client.Answer;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.progress.Progress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A query at one moment.
 *
 * @param queued how long it has waited for its resource group
 * @param summary present once it has finished
 */
public record Status(
        State state,
        Duration queued,
        Duration elapsed,
        Progress.Figures figures,
        @Nullable String group,
        Answer.@Nullable Summary summary,
        @Nullable Failure failure) {
    /** Named as Trino's are. A query with rows runs until its last page has been fetched. */
    public enum State {
        QUEUED,
        PLANNING,
        RUNNING,
        FINISHED,
        FAILED;

        public boolean isDone() {
            return this == FINISHED || this == FAILED;
        }
    }

    public Status with(Progress.Figures other) {
        return new Status(state, queued, elapsed, other, group, summary, failure);
    }

    public Status failedBy(Failure cause) {
        return new Status(State.FAILED, queued, elapsed, figures, group, null, cause);
    }
}
