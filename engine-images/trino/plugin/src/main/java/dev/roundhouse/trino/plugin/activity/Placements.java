package dev.roundhouse.trino.plugin.activity;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.trino.plugin.client.TrinoClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link PinnedQueries} that have placed all their pinned splits. A query's flag "scheduled" says only that
 * each stage has a task. The sure sign is a task that has been told that a scan has no more splits.
 */
final class Placements {
    /** Far longer than Trino takes from analysing a query to listing it. */
    private static final Duration TIME_TO_LIST = Duration.ofSeconds(20);
    /** So many may pile up while no drain asks about them. */
    private static final int TIDY_ABOVE = 1000;

    private static final Set<String> PAST_PLACING = Set.of("FINISHING", "FINISHED", "FAILED");

    /** Trino 476 nests the stages, and 483 lists them. */
    private record Detail(
            String state,
            String retryPolicy,
            @Nullable Nested outputStage,
            @Nullable Listed stages) {
        Stream<? extends Stage> allStages() {
            if (outputStage != null) {
                return outputStage.withSubStages();
            }
            return stages == null ? Stream.empty() : stages.stages().stream();
        }
    }

    private interface Stage {
        String state();

        /** By the id of the plan node that scans each. */
        Map<String, Table> tables();

        List<Task> tasks();
    }

    private record Nested(String state, Map<String, Table> tables, List<Task> tasks, List<Nested> subStages)
            implements Stage {
        Stream<Nested> withSubStages() {
            return Stream.concat(Stream.of(this), subStages.stream().flatMap(Nested::withSubStages));
        }
    }

    private record Listed(List<Flat> stages) {}

    private record Flat(String state, Map<String, Table> tables, List<Task> tasks) implements Stage {}

    private record Table(@Nullable String connectorName) {}

    private record Task(@Nullable Set<String> noMoreSplits) {}

    private final TrinoClient trino;
    private final Inspector inspector;
    private final PinnedQueries pinned;
    private final InstantSource clock;

    Placements(TrinoClient trino, Inspector inspector, PinnedQueries pinned, InstantSource clock) {
        this.trino = trino;
        this.inspector = inspector;
        this.pinned = pinned;
        this.clock = clock;
    }

    /** Unless a drain waits for the outcome, this only keeps the memory small. */
    void forgetPlaced(boolean awaited) throws IOException, InterruptedException {
        Map<String, Instant> unplaced = pinned.unplaced();
        if (unplaced.size() <= (awaited ? 0 : TIDY_ABOVE)) {
            return;
        }
        Instant surelyListed = clock.instant().minus(TIME_TO_LIST);
        Map<String, String> states = inspector.liveStates();
        Set<String> placed = new HashSet<>();
        for (var query : unplaced.entrySet()) {
            String state = states.get(query.getKey());
            if (state == null && query.getValue().isBefore(surelyListed)) {
                placed.add(query.getKey());
            } else if (awaited && (state == null || state.equals("RUNNING") || state.equals("FINISHING"))) {
                trino.get("/v1/query/" + query.getKey() + (state == null ? "?pruned=true" : ""), Detail.class)
                        .filter(detail -> PAST_PLACING.contains(detail.state()) || (state != null && isPlaced(detail)))
                        .ifPresent(_ -> placed.add(query.getKey()));
            }
        }
        pinned.forget(placed);
    }

    /** With task retries, each task learns of the end of its own splits alone. */
    private boolean isPlaced(Detail query) {
        return !query.retryPolicy().equals("TASK")
                && query.allStages().findAny().isPresent()
                && query.allStages().allMatch(this::isPlaced);
    }

    private boolean isPlaced(Stage stage) {
        return stage.state().equals("FINISHED")
                || stage.tables().entrySet().stream()
                        .filter(scan -> scan.getValue().connectorName() == null
                                || pinned.isPinning(scan.getValue().connectorName()))
                        .allMatch(scan -> stage.tasks().stream()
                                .anyMatch(task -> requireNonNullElse(task.noMoreSplits(), Set.<String>of())
                                        .contains(scan.getKey())));
    }
}
