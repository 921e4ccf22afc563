package dev.roundhouse.api.live;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a coordinator knows of its workers and queries.
 *
 * @param activeWorkers node ids of the workers that it gives work to
 * @param provenWorkers those of them that have run their part of a query
 * @param proofError why that query fails, while it does
 * @param drains the drains of {@link TrinoOrders}, by id
 */
public record TrinoActivity(
        Set<String> activeWorkers,
        Set<String> provenWorkers,
        @Nullable String proofError,
        Map<String, Drain> drains,
        @Nullable Load load) {
    public static final TrinoActivity NONE = new TrinoActivity(Set.of(), Set.of(), null, Map.of(), null);

    /**
     * How far a drain has come.
     *
     * @param queries how many queries a stop might fail now
     * @param queryIds the first few of them
     */
    public record Drain(Wait waitsFor, int queries, List<String> queryIds) {
        private static final int MOST_IDS = 20;

        public static Drain of(Wait waitsFor, Set<String> queryIds) {
            return new Drain(
                    waitsFor,
                    queryIds.size(),
                    queryIds.stream().sorted().limit(MOST_IDS).toList());
        }

        public boolean finished() {
            return waitsFor == Wait.NOTHING;
        }
    }

    public enum Wait {
        /** Running queries would fail with no worker to give their further work to. */
        ANOTHER_WORKER,
        /** It may still be given new work. */
        NOTICE,
        QUERIES,
        TRANSACTIONS,
        /** A query has ended, and its client may not yet have heard so. */
        CLIENTS,
        NOTHING
    }

    /**
     * The answer to {@link TrinoOrders.LoadQuestion}.
     *
     * @param peak the most queries that ran or waited at once
     * @param wholeWindow whether the coordinator has watched for as long as the peak goes back
     */
    public record Load(int peak, boolean wholeWindow, boolean unused) {}
}
