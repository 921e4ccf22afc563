package dev.roundhouse.spark.cache.plan;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.sources.Tables;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Which tables a cache's query has come to. Its names may mean others at each analysis, and rules go by the tables. */
public final class TablesRead {
    private static final ThreadLocal<Consumer<LogicalPlan>> LISTENER = ThreadLocal.withInitial(() -> plan -> {});

    private TablesRead() {}

    public static Set<Table> by(LogicalPlan analysed) {
        return Plans.relations(analysed).stream()
                .flatMap(relation -> Tables.of(relation).stream())
                .collect(toSet());
    }

    /** The listener hears of each {@link Analysis} that the work makes on this thread, before a row is read, and may throw. */
    public static <T> T during(Consumer<Set<Table>> listener, Supplier<T> work) {
        Consumer<LogicalPlan> outer = LISTENER.get();
        LISTENER.set(outer.andThen(plan -> listener.accept(by(plan))));
        try {
            return work.get();
        } finally {
            LISTENER.set(outer);
        }
    }

    static void announce(LogicalPlan analysed) {
        LISTENER.get().accept(analysed);
    }
}
