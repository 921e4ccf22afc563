package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.model.Cache;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What became of each cache in a statement, for EXPLAIN. A statement has many blocks, so the most telling verdict stays. */
final class Verdicts {
    private enum Rank {
        USED,
        MATCHED,
        PASSED_OVER
    }

    private record Verdict(Rank rank, String text) {}

    private static final Verdicts UNSEEN = new Verdicts(false);

    /** EXPLAIN plans its statement on its own thread, and Spark hands nothing from it to a rule. */
    private static final ThreadLocal<Verdicts> CURRENT = ThreadLocal.withInitial(() -> UNSEEN);

    private final boolean shown;
    private final Map<String, Verdict> byName = new TreeMap<>();

    private Verdicts(boolean shown) {
        this.shown = shown;
    }

    static Verdicts current() {
        return CURRENT.get();
    }

    /** A line for each cache that was considered while the work ran. */
    static String during(Runnable work) {
        Verdicts verdicts = new Verdicts(true);
        CURRENT.set(verdicts);
        try {
            work.run();
        } finally {
            CURRENT.remove();
        }
        return verdicts.byName.values().stream()
                .sorted(Comparator.comparing(Verdict::rank))
                .map(verdict -> verdict.text() + "\n")
                .collect(Collectors.joining());
    }

    boolean areShown() {
        return shown;
    }

    void used(Cache cache, String how) {
        add(cache, Rank.USED, () -> how);
    }

    void matched(Cache cache, String objection) {
        add(cache, Rank.MATCHED, () -> objection);
    }

    void passedOver(Cache cache, Supplier<String> reason) {
        add(cache, Rank.PASSED_OVER, reason);
    }

    private void add(Cache cache, Rank rank, Supplier<String> detail) {
        if (shown) {
            String name = cache.definition().name().toString();
            String text =
                    rank == Rank.USED ? "Used " + name + detail.get() : "Passed over " + name + ": " + detail.get();
            byName.merge(name, new Verdict(rank, text), (old, fresh) -> rank.compareTo(old.rank()) < 0 ? fresh : old);
        }
    }
}
