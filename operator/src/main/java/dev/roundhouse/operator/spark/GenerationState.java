package dev.roundhouse.operator.spark;

import dev.roundhouse.api.cluster.Generation;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Drain;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.SparkReport;
import dev.roundhouse.api.live.Wait;
import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.cluster.Observation;
import dev.roundhouse.operator.cluster.Routing;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.rollout.Sighting;
import dev.roundhouse.operator.rollout.Sighting.Fitness;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a pass saw of one generation.
 *
 * @param outdated why it has to be replaced
 * @param catalogs those that its driver is given
 * @param driverRunning whether Spark's container runs, ready or not
 * @param leastExecutors how many it is to have at all times
 */
record GenerationState(
        Generation generation,
        Optional<String> outdated,
        List<CatalogSettings> catalogs,
        boolean driverRunning,
        boolean driverReady,
        int leastExecutors,
        Optional<SparkReport> report,
        Routing routing,
        List<Problem> problems)
        implements Observation {
    /** What was seen of this generation, under the phase that it now has. Nothing has been seen of a new one. */
    static GenerationState among(List<GenerationState> states, Generation generation) {
        return states.stream()
                .filter(state -> state.generation.name().equals(generation.name()))
                .map(seen -> new GenerationState(
                        generation,
                        seen.outdated,
                        seen.catalogs,
                        seen.driverRunning,
                        seen.driverReady,
                        seen.leastExecutors,
                        seen.report,
                        seen.routing,
                        seen.problems))
                .findFirst()
                .orElseGet(() -> new GenerationState(
                        generation,
                        Optional.empty(),
                        List.of(),
                        false,
                        false,
                        0,
                        Optional.empty(),
                        Routing.NONE,
                        List.of()));
    }

    /** Takes whether pods that are on their way out will make room. */
    Sighting sighting(Optional<GenerationState> serving, boolean roomComing) {
        return new Sighting(
                generation,
                outdated,
                fitness(),
                problems.stream().anyMatch(problem -> !roomComing || !LACK_OF_ROOM.contains(problem.reason())),
                serving.map(old -> wouldBreak(old).isEmpty() && routing.isAsGoodAs(old.routing))
                        .orElse(true),
                false,
                drain(),
                report.filter(SparkReport::unused).isPresent());
    }

    /** A driver that has not started has never let a query in. */
    @Override
    public Optional<Drain> drain() {
        return Optional.ofNullable(generation.closedSince())
                .flatMap(id -> report.map(found -> !found.started() && !routing.routedTo()
                        ? Drain.of(Wait.NOTHING, Set.of())
                        : found.drains().get(id)));
    }

    @Override
    public List<Problem> faults() {
        return problems;
    }

    Optional<SparkReport> startedReport() {
        return report.filter(SparkReport::started);
    }

    /** It holds up neither queries nor a rollout, as the sources give the same answers. */
    List<Problem> cacheProblems() {
        return report.map(SparkReport::cacheError).stream()
                .map(error -> new Problem(
                        "CacheUnavailable", "Queries on " + generation.name() + " run without caches", error))
                .toList();
    }

    int executors() {
        return report.map(SparkReport::executors).orElse(0);
    }

    /** A catalog that fails in this generation and has worked in the other, unless it is the same there and fails too. */
    Optional<Problem> wouldBreak(GenerationState other) {
        Map<String, Outcome> there =
                other.startedReport().map(SparkReport::catalogs).orElse(Map.of());
        return report.stream()
                .flatMap(found -> new TreeMap<>(found.catalogs()).entrySet().stream())
                .filter(here -> Optional.ofNullable(there.get(here.getKey()))
                        .filter(theirs -> theirs.usable()
                                && (theirs.error() == null
                                        || !content(here.getKey()).equals(other.content(here.getKey()))))
                        .isPresent())
                .flatMap(here -> Stream.ofNullable(here.getValue().error())
                        .map(error -> new Problem(
                                "CatalogWouldBreak",
                                "The catalog " + here.getKey() + " has worked so far, and fails on "
                                        + generation.name(),
                                error)))
                .findFirst();
    }

    private List<CatalogSettings> content(String catalog) {
        return catalogs.stream()
                .filter(settings -> settings.name().equals(catalog))
                .map(settings -> ClusterCatalogs.keyed(settings, "any"))
                .toList();
    }

    private Fitness fitness() {
        if (!driverRunning) {
            return Fitness.STOPPED;
        }
        if (report.isEmpty()) {
            // One that is only out of the operator's reach is left as it was: routers check it too.
            return generation.accepting() && driverReady ? Fitness.WORKING : Fitness.RUNNING;
        }
        if (!driverReady
                || startedReport().isEmpty()
                || (leastExecutors > 0 && executors() == 0 && !problems.isEmpty())) {
            return Fitness.ANSWERING;
        }
        return problems.isEmpty() && executors() >= leastExecutors ? Fitness.COMPLETE : Fitness.WORKING;
    }
}
