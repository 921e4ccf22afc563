package dev.roundhouse.operator.trino;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoReport.CatalogOutcome;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.api.trino.Generation;
import dev.roundhouse.api.trino.Generation.Phase;
import dev.roundhouse.operator.Fixtures;
import dev.roundhouse.operator.kube.Health;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.live.Contact;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RolloutPlannerTest {
    private static final TrinoSettings SETTINGS = new TrinoSettings(
            1,
            List.of(new CatalogSettings("lake", "v1", "iceberg", Map.of(), Map.of())),
            ResourceGroups.DEFAULT,
            false);

    /** What can be seen of a generation that should have two workers. */
    private enum Seen {
        DOWN,
        ONE_WORKER,
        GHOST_WORKER,
        BROKEN_CATALOG,
        OUT_OF_REACH,
        BUSY,
        IDLE
    }

    @Test
    void theFirstGenerationServesWithOneWorkerButIsNotYetReady() {
        List<GenerationState> states =
                pass(List.of(state(generation("a", 1), Seen.ONE_WORKER, false)), generation("a", 1));

        assertThat(states)
                .singleElement()
                .extracting(GenerationState::generation)
                .isEqualTo(generation("a", 1).in(Phase.Serving, true));
        assertThat(ClusterHealth.of(states, 2))
                .isEqualTo(Health.waiting("WaitingForWorkers", "1 of 2 workers of a1 are active"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DOWN", "ONE_WORKER", "GHOST_WORKER", "BROKEN_CATALOG", "OUT_OF_REACH"})
    void anIncompleteSuccessorDoesNotTakeOver(Seen seen) {
        Generation serving = generation("a", 1).in(Phase.Serving, true);
        List<GenerationState> states = pass(
                List.of(state(serving, Seen.BUSY, true), state(generation("b", 2), seen, false)), generation("b", 2));

        assertThat(states).extracting(GenerationState::generation).containsExactly(serving, generation("b", 2));
        Health health = ClusterHealth.of(states, 2);
        assertThat(health.ready()).isFalse();
        assertThat(health.problems())
                .extracting(Problem::reason)
                .isEqualTo(seen == Seen.BROKEN_CATALOG ? List.of("CatalogWouldBreak") : List.of());
    }

    @Test
    void aMomentWithoutWorkersDoesNotLetABrokenSuccessorIn() {
        GenerationState busy = state(generation("a", 1).in(Phase.Serving, true), Seen.BUSY, true);
        GenerationState blip = new GenerationState(
                busy.generation(), busy.settings(), true, true, 2, Set.of(), busy.contact(), true, List.of());

        assertThat(RolloutPlanner.plan(
                        List.of(blip, state(generation("b", 2), Seen.BROKEN_CATALOG, false)), generation("b", 2), 2))
                .extracting(Generation::phase)
                .containsExactly(Phase.Serving, Phase.Starting);
    }

    @Test
    void aCoordinatorOutOfTheOperatorsReachKeepsItsTraffic() {
        Generation serving = generation("a", 1).in(Phase.Serving, true);

        assertThat(RolloutPlanner.plan(List.of(state(serving, Seen.OUT_OF_REACH, true)), generation("a", 1), 2))
                .containsExactly(serving);
    }

    @Test
    void aNewAddonImageReplacesOnlyWhatHasNotStarted() {
        Generation old = generation("a", 1);
        Generation upgraded = new Generation("a2", Phase.Starting, false, old.image(), "addon:2", old.template());

        assertThat(RolloutPlanner.plan(List.of(state(old.in(Phase.Serving, true), Seen.BUSY, true)), upgraded, 2))
                .containsExactly(old.in(Phase.Serving, true));
        assertThat(RolloutPlanner.plan(List.of(state(old, Seen.DOWN, false)), upgraded, 2))
                .containsExactly(upgraded);
    }

    @Property(seed = "20", tries = 500)
    void neverDropsWorkAndAlwaysConverges(@ForAll @Size(max = 60) List<@IntRange(max = 1 << 20) Integer> steps) {
        List<Generation> recorded = List.of();
        int edits = 0;
        Generation wanted = generation("a", edits);
        for (int step : steps) {
            Random random = new Random(step * 7919L);
            if (random.nextInt(4) == 0) {
                wanted = generation(List.of("a", "b", "c").get(random.nextInt(3)), ++edits);
            }
            List<GenerationState> states = recorded.stream()
                    .map(generation -> state(
                            generation, Seen.values()[random.nextInt(Seen.values().length)], random.nextBoolean()))
                    .toList();
            List<Generation> next = RolloutPlanner.plan(states, wanted, 2);

            assertThat(next).extracting(Generation::name).doesNotHaveDuplicates();
            assertThat(next)
                    .filteredOn(generation -> generation.phase() == Phase.Serving)
                    .hasSizeLessThan(2);
            assertThat(next)
                    .filteredOn(generation -> generation.phase() == Phase.Starting)
                    .hasSizeLessThan(2);
            assertThat(next)
                    .filteredOn(Generation::accepting)
                    .allMatch(generation -> generation.phase() == Phase.Serving);
            for (GenerationState state : states) {
                boolean mayHaveWork = state.generation().phase() != Phase.Starting
                        && state.coordinatorRunning()
                        && (state.routedTo()
                                || !state.contact()
                                        .report()
                                        .map(TrinoReport::idle)
                                        .orElse(false));
                if (mayHaveWork) {
                    assertThat(next)
                            .extracting(Generation::name)
                            .contains(state.generation().name());
                }
            }
            recorded = next;
        }

        List<GenerationState> states = List.of();
        for (int calm = 0; calm < 4; calm++) {
            states = pass(
                    recorded.stream()
                            .map(generation -> state(generation, Seen.IDLE, false))
                            .toList(),
                    wanted);
            recorded = states.stream().map(GenerationState::generation).toList();
        }
        assertThat(recorded).singleElement().extracting(Generation::template).isEqualTo(wanted.template());
        assertThat(ClusterHealth.of(states, 2).reason()).isEqualTo("Serving");
    }

    private static List<GenerationState> pass(List<GenerationState> states, Generation wanted) {
        return RolloutPlanner.plan(states, wanted, 2).stream()
                .map(generation -> GenerationState.among(states, generation))
                .toList();
    }

    private static final Map<String, String> TEMPLATES = Stream.of("a", "b", "c")
            .collect(toMap(
                    spec -> spec,
                    spec -> Templates.of(Fixtures.cluster("adhoc", "config: {spec: " + spec + "}")
                            .getSpec())));

    private static Generation generation(String spec, int edit) {
        return new Generation(spec + edit, Phase.Starting, false, "trino", "addon:1", TEMPLATES.get(spec));
    }

    private static GenerationState state(Generation generation, Seen seen, boolean routedTo) {
        Set<String> ready = seen == Seen.ONE_WORKER ? Set.of("w0") : Set.of("w0", "w1");
        TrinoReport report = new TrinoReport(
                1,
                true,
                Digests.of(ResourceGroups.DEFAULT),
                null,
                Map.of(
                        "lake",
                        new CatalogOutcome("v1", seen == Seen.BROKEN_CATALOG ? "No factory for connector" : null)),
                seen == Seen.GHOST_WORKER ? Set.of("w0", "w1", "gone") : ready,
                seen == Seen.IDLE);
        boolean up = seen != Seen.DOWN;
        Contact<TrinoReport> contact =
                up && seen != Seen.OUT_OF_REACH ? Contact.answered(report) : Contact.failed("no answer");
        return new GenerationState(generation, Optional.of(SETTINGS), up, up, 2, ready, contact, routedTo, List.of());
    }
}
