package dev.roundhouse.operator.trino;

import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.trino.Generation.Phase;
import dev.roundhouse.operator.kube.Health;
import dev.roundhouse.operator.kube.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says how a cluster is, and what it waits for. */
final class ClusterHealth {
    private ClusterHealth() {}

    /** The states carry the phases that the planner has just given them. */
    static Health of(List<GenerationState> states, int workers) {
        Optional<GenerationState> serving = RolloutPlanner.inPhase(states, Phase.Serving);
        Optional<GenerationState> starting = RolloutPlanner.inPhase(states, Phase.Starting);
        GenerationState current = starting.or(() -> serving).orElseThrow();

        List<Problem> problems = new ArrayList<>(current.problems());
        if (starting.isPresent() && serving.isPresent()) {
            problems.addAll(serving.get().problems());
            brokenCatalog(current, serving.get()).ifPresent(problems::add);
        }
        return progress(current, states, workers).unless(problems);
    }

    private static Health progress(GenerationState current, List<GenerationState> states, int workers) {
        String name = current.generation().name();
        boolean serving = current.generation().phase() == Phase.Serving;
        if (workers == 0 && serving && current.workerPods() == 0) {
            return Health.resting("NoWorkers", "spec.workers.replicas is 0, so no query would run");
        }
        if (current.contact().report().isEmpty()) {
            return Health.waiting("Starting", "Waiting for the coordinator of " + name + " to start");
        }
        if (current.activeWorkers() != workers || current.workerPods() != workers) {
            return Health.waiting(
                    "WaitingForWorkers",
                    "%d of %d workers of %s are active"
                            .formatted(Math.min(current.activeWorkers(), workers), workers, name));
        }
        if (current.startedReport().isEmpty() || !current.coordinatorReady()) {
            return Health.waiting("Starting", "Waiting for the coordinator of " + name + " to load its catalogs");
        }
        if (!current.hasExactly(workers)) {
            return Health.waiting(
                    "WaitingForWorkers", "Waiting for the coordinator of " + name + " to forget a worker that is gone");
        }
        if (!current.hasItsResourceGroups() || !serving) {
            return Health.waiting("Applying", "Waiting for " + name + " to apply its live settings");
        }
        String summary = "%s serves with %d %s".formatted(name, workers, workers == 1 ? "worker" : "workers");
        return RolloutPlanner.inPhase(states, Phase.Draining)
                .map(old -> new Health(
                        true,
                        true,
                        "Draining",
                        summary + ", and " + old.generation().name()
                                + (old.routedTo() ? " waits for every router to drop it" : " is finishing its queries"),
                        old.problems()))
                .orElseGet(() -> Health.ready("Serving", summary));
    }

    private static Optional<Problem> brokenCatalog(GenerationState successor, GenerationState serving) {
        return successor.catalogsLackingFrom(serving).stream()
                .flatMap(catalog -> successor
                        .startedReport()
                        .map(report -> report.catalogs().get(catalog))
                        .map(TrinoReport.CatalogOutcome::error)
                        .map(error -> new Problem(
                                "CatalogWouldBreak",
                                "The catalog " + catalog + " works now, and fails on "
                                        + successor.generation().name(),
                                error))
                        .stream())
                .findFirst();
    }
}
