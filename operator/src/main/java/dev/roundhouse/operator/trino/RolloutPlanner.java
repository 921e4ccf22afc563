package dev.roundhouse.operator.trino;

import dev.roundhouse.api.trino.Generation;
import dev.roundhouse.api.trino.Generation.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Decides which generations a cluster has, from what a pass saw. It is a pure function, and the pass records its
 * answer in the status before anything is made or removed.
 *
 * <p>At most one generation is Serving, and at most one is Starting. When the Serving one is not what the spec calls
 * for, one that is starts beside it. That one takes over once it is complete and has every catalog that works now, so
 * a generation that fails never gets a query. Where nothing is serving, it takes over as soon as it can run one. The
 * one it replaces is Draining until no router sends to it and it has finished its work. A Starting generation never
 * had a query, so it goes at once when the spec moves on or back.
 */
final class RolloutPlanner {
    private RolloutPlanner() {}

    static List<Generation> plan(List<GenerationState> states, Generation wanted, int workers) {
        Optional<GenerationState> serving = inPhase(states, Phase.Serving);
        boolean upToDate = serving.filter(
                        state -> Templates.same(state.generation().template(), wanted.template()))
                .isPresent();
        Optional<GenerationState> successor =
                inPhase(states, Phase.Starting).filter(state -> !upToDate && isMadeAs(state.generation(), wanted));
        boolean handOver =
                successor.filter(state -> mayTakeOver(state, serving, workers)).isPresent();

        List<Generation> next = new ArrayList<>();
        for (GenerationState state : states) {
            Generation generation = state.generation();
            switch (generation.phase()) {
                case Starting -> {
                    if (successor.isPresent()) {
                        next.add(handOver ? generation.in(Phase.Serving, state.wouldRunAQuery()) : generation);
                    }
                }
                case Serving ->
                    next.add(
                            handOver
                                    ? generation.in(Phase.Draining, false)
                                    : generation.in(Phase.Serving, state.wouldRunAQuery()));
                case Draining -> {
                    if (!isDrained(state)) {
                        next.add(generation);
                    }
                }
            }
        }
        if (!upToDate && successor.isEmpty()) {
            next.add(wanted);
        }
        return next;
    }

    static Optional<GenerationState> inPhase(List<GenerationState> states, Phase phase) {
        return states.stream()
                .filter(state -> state.generation().phase() == phase)
                .findFirst();
    }

    /** Images count only here: a new default restarts nothing that serves, but does mend what could not start. */
    private static boolean isMadeAs(Generation generation, Generation wanted) {
        return Templates.same(generation.template(), wanted.template())
                && generation.image().equals(wanted.image())
                && generation.addonImage().equals(wanted.addonImage());
    }

    private static boolean mayTakeOver(GenerationState successor, Optional<GenerationState> serving, int workers) {
        if (workers == 0) {
            return successor.coordinatorRunning()
                    && successor.contact().report().isPresent();
        }
        boolean breaksNothing =
                serving.map(successor::catalogsLackingFrom).orElse(List.of()).isEmpty();
        return breaksNothing
                && (serving.filter(GenerationState::wouldRunAQuery).isPresent()
                        ? successor.isComplete(workers)
                        : successor.wouldRunAQuery());
    }

    private static boolean isDrained(GenerationState state) {
        return !state.coordinatorRunning()
                || (!state.routedTo()
                        && state.contact()
                                .report()
                                .filter(report -> report.idle() || !report.started())
                                .isPresent());
    }
}
