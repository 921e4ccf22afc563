package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.plan.RowOrder;
import java.util.Optional;
import java.util.function.Supplier;

/** Says why something may not be given its rows in a cache's order. */
final class Orders {
    private Orders() {}

    static void require(RowOrder effect, Supplier<String> what, Settings settings) throws Mismatch {
        Optional<Mismatch> objection = objection(effect, what, settings);
        if (objection.isPresent()) {
            throw objection.get();
        }
    }

    static Optional<Mismatch> objection(RowOrder effect, Supplier<String> what, Settings settings) {
        if (effect == RowOrder.VALUES) {
            return Optional.of(new Mismatch(() -> what.get() + " depends on the order of rows"));
        }
        if (effect == RowOrder.ROUNDING && !settings.inexactSums()) {
            return Optional.of(new Mismatch(() -> "%s adds in floating point, so its last digits could differ (see %s)"
                    .formatted(what.get(), Settings.INEXACT_SUMS)));
        }
        return Optional.empty();
    }
}
