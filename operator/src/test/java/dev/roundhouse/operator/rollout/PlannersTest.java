package dev.roundhouse.operator.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.operator.rollout.SimulatedGeneration.Pod;
import dev.roundhouse.operator.rollout.WorkerGoal.Budget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.statistics.Statistics;

class PlannersTest {
    private static final List<String> SETTINGS = List.of("a", "b", "c", SimulatedGeneration.BROKEN);
    private static final int WHOLE_PASS = Integer.MAX_VALUE;

    enum Happening {
        EDIT_WORKERS,
        EDIT_COORDINATOR,
        SCALE,
        EDIT_BUDGET,
        EDIT_STRATEGY,
        EDIT_DEADLINE,
        TOGGLE_PAUSE,
        TOGGLE_SUSPENSION,
        CORDON,
        DELETE_WORKER,
        CRASH_WORKER,
        CRASH_COORDINATOR,
        RESTART_OPERATOR,
        NOTHING
    }

    /** {@link SimulatedCluster} checks every step: no busy worker is removed before a deadline, and the budget holds. */
    @Property(seed = "20", tries = 600)
    void noWorkIsDroppedAndTheClusterConverges(
            @ForAll @Size(min = 5, max = 40) List<Happening> happenings, @ForAll @IntRange(max = 1 << 20) int seed) {
        SimulatedCluster cluster = new SimulatedCluster(new Random(seed));
        run(cluster, 20);
        for (Happening happening : happenings) {
            happen(happening, cluster);
            run(cluster, cluster.random.nextInt(12));
        }

        cluster.paused = false;
        cluster.suspendable = false;
        cluster.replicas = Math.max(1, cluster.replicas);
        cluster.template = cluster.template.replace(SimulatedGeneration.BROKEN, "a");
        cluster.revision = cluster.revision.replace(SimulatedGeneration.BROKEN, "a");
        run(cluster, 400);

        assertThat(cluster.recorded).singleElement().satisfies(generation -> {
            assertThat(generation.template()).isEqualTo(cluster.template);
            assertThat(generation.accepting()).isTrue();
            assertThat(cluster.real(generation).pods)
                    .hasSize(cluster.replicas)
                    .allMatch(pod ->
                            pod.revision.equals(cluster.revision) && pod.listed && !pod.isLeaving() && !pod.cordoned);
        });
        assertThat(cluster.standby).isNull();
        Map<String, Integer> settled = Map.copyOf(cluster.stepCounts);
        run(cluster, 10);
        assertThat(cluster.stepCounts).as("steps after it has converged").isEqualTo(settled);

        for (String step : List.of(
                "CancelDrain",
                "Force",
                "Remove",
                "ForcedStop",
                "GenerationClosed",
                "GenerationDraining",
                "Suspending",
                "Waking")) {
            Statistics.label(step).collect(settled.containsKey(step));
            Statistics.label(step).coverage(coverage -> coverage.check(true).count(count -> count >= 10));
        }
    }

    @Property(seed = "21", tries = 100)
    void aRevisionThatNeverStartsCostsNoMoreThanTheBudget(
            @ForAll @IntRange(min = 1, max = 6) int replicas,
            @ForAll @IntRange(max = 2) int surge,
            @ForAll @IntRange(max = 2) int unavailable) {
        SimulatedCluster cluster = new SimulatedCluster(new Random(replicas));
        cluster.replicas = replicas;
        cluster.budget = new Budget(surge, surge == 0 ? Math.max(1, unavailable) : unavailable);
        run(cluster, 40);

        cluster.revision = SimulatedGeneration.BROKEN;
        run(cluster, 100);
        List<Pod> pods = cluster.real(cluster.recorded.getFirst()).pods;
        pods.stream().filter(pod -> pod.listed).findFirst().ifPresent(pod -> pod.terminating = true);
        run(cluster, 100);

        assertThat(pods)
                .as("even after one of them was deleted")
                .filteredOn(pod -> pod.listed)
                .hasSizeGreaterThanOrEqualTo(replicas - cluster.budget.maxUnavailable());
    }

    private static void run(SimulatedCluster cluster, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            cluster.waiting += cluster.random.nextInt(cluster.suspendable ? 25 : 2) == 0 ? 1 : 0;
            cluster.tick();
            cluster.pass(WHOLE_PASS);
        }
    }

    private static void happen(Happening happening, SimulatedCluster cluster) {
        Random random = cluster.random;
        Optional<SimulatedGeneration> generation = any(List.copyOf(cluster.running.values()), random);
        Optional<Pod> pod = generation.flatMap(found -> any(found.pods, random));
        switch (happening) {
            case EDIT_WORKERS -> cluster.revision = any(SETTINGS, random).orElseThrow();
            case EDIT_COORDINATOR -> cluster.template = any(SETTINGS, random).orElseThrow();
            case SCALE -> cluster.replicas = random.nextInt(6);
            case EDIT_BUDGET -> {
                int surge = random.nextInt(3);
                cluster.budget = new Budget(surge, random.nextInt(surge == 0 ? 1 : 0, 3));
            }
            case EDIT_STRATEGY -> cluster.recreate = !cluster.recreate;
            case EDIT_DEADLINE -> cluster.deadlineSeconds = cluster.deadlineSeconds == null ? random.nextInt(8) : null;
            case TOGGLE_PAUSE -> cluster.paused = !cluster.paused && random.nextBoolean();
            case TOGGLE_SUSPENSION -> cluster.suspendable = !cluster.suspendable;
            case CORDON -> pod.ifPresent(found -> found.cordoned = true);
            case DELETE_WORKER -> pod.ifPresent(found -> found.terminating = true);
            case CRASH_WORKER -> pod.ifPresent(found -> generation.orElseThrow().crash(found));
            case CRASH_COORDINATOR -> generation.ifPresent(SimulatedGeneration::crashCoordinator);
            case RESTART_OPERATOR -> {
                cluster.tick();
                cluster.pass(random.nextInt(3));
                IntStream.range(0, random.nextInt(10)).forEach(_ -> cluster.tick());
                cluster.deafFor = random.nextInt(4);
            }
            case NOTHING -> {}
        }
    }

    private static <T> Optional<T> any(List<T> items, Random random) {
        return items.isEmpty() ? Optional.empty() : Optional.of(items.get(random.nextInt(items.size())));
    }
}
