package dev.roundhouse.spark.endpoint.progress;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;

/** What one query's jobs have done so far, as Spark's events tell it, which is with a short delay. */
public final class Progress {
    /** The tasks are those of the stages that have started. */
    public record Figures(
            int executors,
            int tasks,
            int runningTasks,
            int completedTasks,
            long cpuMillis,
            long taskMillis,
            long inputRows,
            long inputBytes,
            long outputRows,
            long outputBytes,
            long writtenRows,
            long writtenBytes,
            long spilledBytes,
            long peakMemoryBytes) {}

    /** What Trino says that it has done, with splits as tasks. */
    public record OnTrino(
            int nodes,
            int splits,
            int runningSplits,
            int completedSplits,
            long cpuMillis,
            long wallMillis,
            long inputRows,
            long inputBytes,
            long spilledBytes,
            long peakMemoryBytes) {}

    private final Set<String> executors = new HashSet<>();
    private final List<QueryExecution> executions = new ArrayList<>();
    private boolean recordsExecutions;
    private boolean recomputed;
    private int tasks;
    private int runningTasks;
    private int completedTasks;
    private long cpuNanos;
    private long taskMillis;
    private long inputRows;
    private long inputBytes;
    private long outputRows;
    private long outputBytes;
    private long writtenRows;
    private long writtenBytes;
    private long spilledBytes;
    private long peakMemoryBytes;
    private @Nullable OnTrino trino;

    /** Trino's while it has the query. */
    public synchronized Figures figures() {
        return trino == null
                ? ownFigures()
                : new Figures(
                        trino.nodes(),
                        trino.splits(),
                        trino.runningSplits(),
                        trino.completedSplits(),
                        trino.cpuMillis(),
                        trino.wallMillis(),
                        trino.inputRows(),
                        trino.inputBytes(),
                        outputRows,
                        outputBytes,
                        0,
                        0,
                        trino.spilledBytes(),
                        trino.peakMemoryBytes());
    }

    /** Without Trino's, which the translation's own record counts. */
    public synchronized Figures ownFigures() {
        return new Figures(
                executors.size(),
                tasks,
                runningTasks,
                Math.min(completedTasks, tasks),
                TimeUnit.NANOSECONDS.toMillis(cpuNanos),
                taskMillis,
                inputRows,
                inputBytes,
                outputRows,
                outputBytes,
                writtenRows,
                writtenBytes,
                spilledBytes,
                peakMemoryBytes);
    }

    /** Null once Spark takes over. */
    public synchronized void onTrino(@Nullable OnTrino latest) {
        trino = latest;
    }

    /** Counts what has gone to the client. */
    public synchronized void gave(long rows, long bytes) {
        outputRows += rows;
        outputBytes += bytes;
    }

    /** Whether a task may have succeeded twice, which counts its rows twice in its operators' metrics. */
    public synchronized boolean recomputed() {
        return recomputed;
    }

    /** Starts to keep the executions that end. A command can start others, which only events tell of. */
    public synchronized void recordExecutions() {
        recordsExecutions = true;
    }

    /** Stops recording. The first to end comes first. */
    public synchronized List<QueryExecution> takeExecutions() {
        recordsExecutions = false;
        List<QueryExecution> taken = List.copyOf(executions);
        executions.clear();
        return taken;
    }

    synchronized void executionEnded(QueryExecution execution) {
        if (recordsExecutions) {
            executions.add(execution);
        }
    }

    synchronized void stageStarted(int stageTasks, boolean again) {
        tasks += stageTasks;
        recomputed |= again;
    }

    synchronized void taskStarted(String executor, boolean speculative) {
        executors.add(executor);
        runningTasks++;
        recomputed |= speculative;
    }

    /** Spark takes back a task that had succeeded, when its output is lost with its executor. */
    synchronized void taskTakenBack() {
        completedTasks--;
        recomputed = true;
    }

    synchronized void taskEnded(boolean succeeded, @Nullable TaskMetrics metrics) {
        runningTasks = Math.max(0, runningTasks - 1);
        if (succeeded) {
            completedTasks++;
        }
        if (metrics != null) {
            cpuNanos += metrics.executorCpuTime();
            taskMillis += metrics.executorRunTime();
            inputRows += metrics.inputMetrics().recordsRead();
            inputBytes += metrics.inputMetrics().bytesRead();
            writtenRows += succeeded ? metrics.outputMetrics().recordsWritten() : 0;
            writtenBytes += metrics.outputMetrics().bytesWritten();
            spilledBytes += metrics.diskBytesSpilled();
            peakMemoryBytes = Math.max(peakMemoryBytes, metrics.peakExecutionMemory());
        }
    }
}
