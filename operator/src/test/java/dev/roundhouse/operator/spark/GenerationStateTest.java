package dev.roundhouse.operator.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.SparkReport;
import dev.roundhouse.operator.Fixtures;
import dev.roundhouse.operator.cluster.Routing;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.rollout.Sighting.Fitness;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerationStateTest {
    private static final Problem NO_ROOM = new Problem("Unschedulable", "Pod", "no node");
    private static final Outcome WORKS = Outcome.inForce("1");
    private static final Outcome NEVER_WORKED = new Outcome("1", "refused", false);
    private static final Outcome HAS_WORKED = new Outcome("1", "refused", true);

    @ParameterizedTest
    @CsvSource({
        "0, 0, false, COMPLETE",
        "2, 2, false, COMPLETE",
        "2, 1, false, WORKING",
        "1, 0, false, WORKING",
        "2, 1, true, WORKING",
        "1, 0, true, ANSWERING"
    })
    void aDriverTakesQueriesUnlessItsExecutorsCannotCome(int least, int executors, boolean troubled, Fitness fitness) {
        assertThat(state(least, executors, "a", WORKS, troubled ? List.of(NO_ROOM) : List.of())
                        .sighting(Optional.empty(), false)
                        .fitness())
                .isEqualTo(fitness);
    }

    @Test
    void aLackOfRoomIsWorthWaitingOutWhileOldPodsGo() {
        GenerationState state = state(2, 1, "a", WORKS, List.of(NO_ROOM));

        assertThat(state.sighting(Optional.empty(), true).troubled()).isFalse();
        assertThat(state.sighting(Optional.empty(), false).troubled()).isTrue();
    }

    @Test
    void aBrokenCacheLocationIsAProblemThatHoldsNothingUp() {
        GenerationState state = state(
                1, "a", new SparkReport(1, true, null, 1, Map.of(), "no such bucket", Map.of(), false), List.of());

        assertThat(state.cacheProblems())
                .singleElement()
                .returns("CacheUnavailable", Problem::reason)
                .returns("no such bucket", Problem::cause);
        assertThat(state.sighting(Optional.of(catalog("a", WORKS)), false).fitness())
                .isEqualTo(Fitness.COMPLETE);
        assertThat(state.wouldBreak(catalog("a", WORKS))).isEmpty();
        assertThat(catalog("a", WORKS).cacheProblems()).isEmpty();
    }

    @Test
    void onlyACatalogThatGetsWorseHoldsUpAReplacement() {
        assertThat(catalog("a", NEVER_WORKED).wouldBreak(catalog("a", WORKS))).isPresent();
        assertThat(catalog("edited", NEVER_WORKED).wouldBreak(catalog("a", HAS_WORKED)))
                .isPresent();
        assertThat(catalog("a", NEVER_WORKED).wouldBreak(catalog("a", HAS_WORKED)))
                .isEmpty();
        assertThat(catalog("edited", NEVER_WORKED).wouldBreak(catalog("a", NEVER_WORKED)))
                .isEmpty();
        assertThat(catalog("edited", WORKS).wouldBreak(catalog("a", WORKS))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "running: {} | false | false",
                "terminated: {exitCode: 0} | true | false",
                "terminated: {exitCode: 52} | true | true"
            })
    void anExecutorEndsWithItsContainerWhateverItsSidecarDoes(String state, boolean ended, boolean failed) {
        Pod pod = Fixtures.parse(
                Pod.class,
                "{status: {phase: Running, containerStatuses: [{name: mesh, state: {running: {}}}, {name: spark, state: {%s}}]}}"
                        .formatted(state));

        assertThat(pod).returns(ended, ExecutorPods::hasEnded).returns(failed, ExecutorPods::hasFailed);
    }

    private static GenerationState catalog(String uri, Outcome outcome) {
        return state(1, 1, uri, outcome, List.of());
    }

    private static GenerationState state(
            int least, int executors, String uri, Outcome outcome, List<Problem> problems) {
        return state(
                least,
                uri,
                new SparkReport(1, true, null, executors, Map.of("lake", outcome), null, Map.of(), false),
                problems);
    }

    private static GenerationState state(int least, String uri, SparkReport report, List<Problem> problems) {
        return new GenerationState(
                Blueprint.wanted(Fixtures.spark("etl", ""), Fixtures.INSTALLATION),
                Optional.empty(),
                List.of(new CatalogSettings("lake", "1", "iceberg", Map.of("uri", uri), Map.of())),
                true,
                true,
                least,
                Optional.of(report),
                Routing.NONE,
                problems);
    }
}
