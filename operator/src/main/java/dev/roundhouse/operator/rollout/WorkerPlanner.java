package dev.roundhouse.operator.rollout;

import com.google.common.collect.ImmutableMap;
import dev.roundhouse.operator.rollout.Worker.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * Decides what to do with a generation's workers. It is a pure function that remembers nothing: each pass picks the
 * workers to keep, and all others are to go. Scaling, rolling, leaving a node and taking back an edit are one case.
 *
 * <p>A missing worker is added while there are fewer than replicas + maxSurge. One that is to go begins its drain only
 * if replicas - maxUnavailable others are available, and is removed when the drain has finished. A draining worker that
 * is picked again has its drain cancelled. Until a worker of a new revision works, only as many are tried as the budget
 * allows, and the rest are kept, or made again, from the last revision that worked.
 */
public final class WorkerPlanner {
    public sealed interface Step {}

    public record Add(String revision) implements Step {}

    public record BeginDrain(Worker worker, String why) implements Step {}

    public record CancelDrain(Worker worker) implements Step {}

    /** No query needs it. */
    public record Remove(Worker worker, String why) implements Step {}

    /** Its deadline has passed. */
    public record Force(Worker worker) implements Step {}

    private static final Comparator<Worker> BEST_FIRST = Comparator.comparing(Worker::isLeaving)
            .thenComparing(Worker::state, Comparator.reverseOrder())
            .thenComparing(worker -> worker.name().length())
            .thenComparing(Worker::name);

    private WorkerPlanner() {}

    public static List<Step> plan(List<Worker> workers, WorkerGoal goal) {
        List<Worker> present = workers.stream()
                .filter(worker -> !worker.terminating())
                .sorted(BEST_FIRST)
                .toList();
        List<Step> steps = new ArrayList<>();
        if (goal.paused()) {
            present.stream().filter(Worker::isLeaving).map(CancelDrain::new).forEach(steps::add);
            steps.addAll(
                    Collections.nCopies(Math.max(0, goal.replicas() - present.size()), new Add(goal.provenRevision())));
        } else {
            List<Worker> going = new ArrayList<>(present);
            int room = goal.replicas()
                    + goal.budget().maxSurge()
                    - (int) workers.stream()
                            .filter(worker -> takesRoom(worker, goal))
                            .count();
            for (Map.Entry<String, Integer> quota : quotas(present, goal).entrySet()) {
                String revision = quota.getKey();
                List<Worker> kept = present.stream()
                        .filter(worker -> worker.revision().equals(revision)
                                && worker.unfit().isEmpty())
                        .limit(quota.getValue())
                        .toList();
                going.removeAll(new HashSet<>(kept));
                kept.stream().filter(Worker::isLeaving).map(CancelDrain::new).forEach(steps::add);
                // A worker of the old revision would soon be replaced, unless the new one fails.
                if (revision.equals(goal.wantedRevision()) || goal.troubled()) {
                    int added = Math.max(0, Math.min(room, quota.getValue() - kept.size()));
                    steps.addAll(Collections.nCopies(added, new Add(revision)));
                    room -= added;
                }
            }
            steps.addAll(seeOff(
                    going, (int) present.stream().filter(Worker::isAvailable).count(), goal));
        }
        steps.addAll(followDeletions(workers, goal));
        return steps;
    }

    private static List<Step> followDeletions(List<Worker> workers, WorkerGoal goal) {
        List<Step> steps = new ArrayList<>();
        workers.stream()
                .filter(worker -> worker.terminating() && worker.is(State.UNREADY))
                .forEach(worker -> {
                    if (worker.drainingSince().isEmpty()) {
                        steps.add(new BeginDrain(worker, "its pod was deleted or evicted"));
                    } else if (!goal.paused() && isOverdue(worker, goal)) {
                        steps.add(new Force(worker));
                    }
                });
        return steps;
    }

    /** For a generation that drains: no worker is added or picked to go, but those that are leaving are seen off. */
    public static List<Step> finishDrains(List<Worker> workers, WorkerGoal goal) {
        List<Step> steps = seeOff(
                workers.stream()
                        .filter(worker -> worker.isLeaving() && !worker.terminating())
                        .toList(),
                0,
                goal);
        steps.addAll(followDeletions(workers, goal));
        return steps;
    }

    /** Whether the wanted revision is known to work. */
    public static boolean isProven(List<Worker> workers, WorkerGoal goal) {
        return goal.wantedRevision().equals(goal.provenRevision())
                || workers.stream()
                        .anyMatch(worker ->
                                worker.isAvailable() && worker.revision().equals(goal.wantedRevision()));
    }

    /**
     * Whether the last workers are leaving, and no other can come first. They can go only when there is no query, so the
     * generation has to be closed. It stays so until they have gone or another works.
     */
    public static boolean mustClose(List<Worker> workers, boolean closed) {
        List<Worker> staying =
                workers.stream().filter(worker -> !worker.isLeaving()).toList();
        return workers.stream().anyMatch(worker -> worker.isLeaving() && worker.is(State.UNLISTED))
                && staying.stream().noneMatch(worker -> worker.is(closed ? State.WORKING : State.STOPPED));
    }

    private static Map<String, Integer> quotas(List<Worker> present, WorkerGoal goal) {
        if (isProven(present, goal)) {
            return Map.of(goal.wantedRevision(), goal.replicas());
        }
        WorkerGoal.Budget budget = goal.budget();
        return ImmutableMap.of(
                goal.wantedRevision(), Math.min(goal.replicas(), budget.maxSurge() + budget.maxUnavailable()),
                goal.provenRevision(), Math.max(0, goal.replicas() - budget.maxUnavailable()));
    }

    /** A pod that someone else deleted can drain for long, and is replaced at once unless there is no room to surge. */
    private static boolean takesRoom(Worker worker, WorkerGoal goal) {
        return !worker.terminating()
                || (worker.is(State.UNLISTED) && (goal.budget().maxSurge() == 0 || worker.isDrained()));
    }

    private static List<Step> seeOff(List<Worker> going, int available, WorkerGoal goal) {
        List<Step> steps = new ArrayList<>();
        int spare = available - (goal.replicas() - goal.budget().maxUnavailable());
        for (Worker worker : going.reversed().stream()
                .sorted(Comparator.comparing(worker -> worker.unfit().isEmpty()))
                .toList()) {
            String why = worker.unfit()
                    .orElse(
                            worker.revision().equals(goal.wantedRevision())
                                    ? "it is one more than is needed"
                                    : "its settings are outdated, or a restart was asked for");
            if (!worker.is(State.UNREADY)) {
                steps.add(new Remove(worker, why));
            } else if (worker.isDrained()) {
                steps.add(new Remove(worker, "no query needs it"));
            } else if (worker.isLeaving()) {
                if (isOverdue(worker, goal)) {
                    steps.add(new Force(worker));
                }
            } else if (!worker.is(State.JOINING) || spare >= (worker.isAvailable() ? 1 : 0)) {
                steps.add(new BeginDrain(worker, why));
                spare -= worker.isAvailable() ? 1 : 0;
            }
        }
        return steps;
    }

    private static boolean isOverdue(Worker worker, WorkerGoal goal) {
        return !worker.isDrained()
                && goal.deadline().forces(worker.drainingSince().orElseThrow(), worker.drain(), goal.answering());
    }
}
