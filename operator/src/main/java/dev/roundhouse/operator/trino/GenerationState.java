package dev.roundhouse.operator.trino;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.trino.Generation;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.live.Contact;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a pass saw of one generation.
 *
 * @param settings what its coordinator should have, unless they could not be stored
 * @param coordinatorRunning whether Trino's container runs, ready or not
 * @param readyWorkers node ids of the worker pods that are ready
 * @param routedTo whether some router may still send it a new query
 */
record GenerationState(
        Generation generation,
        Optional<TrinoSettings> settings,
        boolean coordinatorRunning,
        boolean coordinatorReady,
        int workerPods,
        Set<String> readyWorkers,
        Contact<TrinoReport> contact,
        boolean routedTo,
        List<Problem> problems) {
    /** What was seen of this generation, under the phase that it now has. Nothing has been seen of a new one. */
    static GenerationState among(List<GenerationState> states, Generation generation) {
        return states.stream()
                .filter(state -> state.generation.name().equals(generation.name()))
                .map(seen -> new GenerationState(
                        generation,
                        seen.settings,
                        seen.coordinatorRunning,
                        seen.coordinatorReady,
                        seen.workerPods,
                        seen.readyWorkers,
                        seen.contact,
                        seen.routedTo,
                        seen.problems))
                .findFirst()
                .orElseGet(() -> new GenerationState(
                        generation, Optional.empty(), false, false, 0, Set.of(), Contact.untried(), false, List.of()));
    }

    List<CatalogSettings> wantedCatalogs() {
        return settings.map(TrinoSettings::catalogs).orElse(List.of());
    }

    Optional<TrinoReport> startedReport() {
        return contact.report().filter(TrinoReport::started);
    }

    /** Workers that both Kubernetes and the coordinator vouch for. */
    int activeWorkers() {
        return (int) contact.report().stream()
                .flatMap(report -> report.activeWorkers().stream())
                .filter(readyWorkers::contains)
                .count();
    }

    /** A coordinator that is ready, and only out of the operator's reach, is left as it was: routers check it too. */
    boolean wouldRunAQuery() {
        if (!coordinatorReady || readyWorkers.isEmpty()) {
            return false;
        }
        return contact.report().isEmpty()
                ? generation.accepting()
                : startedReport().isPresent() && activeWorkers() > 0;
    }

    /** A worker that is gone but still listed would fail the queries that are sent to it. */
    boolean hasExactly(int workers) {
        return workerPods == workers
                && readyWorkers.size() == workers
                && startedReport()
                        .filter(report -> report.activeWorkers().equals(readyWorkers))
                        .isPresent();
    }

    boolean hasItsResourceGroups() {
        return settings.isPresent()
                && startedReport()
                        .map(TrinoReport::resourceGroupsDigest)
                        .equals(settings.map(wanted -> Digests.of(wanted.resourceGroups())));
    }

    boolean isComplete(int workers) {
        return problems.isEmpty() && wouldRunAQuery() && hasExactly(workers) && hasItsResourceGroups();
    }

    /** The catalogs that work in the other generation, as they are now meant to be, and don't in this one. */
    List<String> catalogsLackingFrom(GenerationState other) {
        return other.workingCatalogs().stream()
                .filter(Predicate.not(workingCatalogs()::contains))
                .sorted()
                .toList();
    }

    private Set<String> workingCatalogs() {
        Map<String, TrinoReport.CatalogOutcome> outcomes =
                startedReport().map(TrinoReport::catalogs).orElse(Map.of());
        return wantedCatalogs().stream()
                .filter(catalog ->
                        new TrinoReport.CatalogOutcome(catalog.version(), null).equals(outcomes.get(catalog.name())))
                .map(CatalogSettings::name)
                .collect(toSet());
    }
}
