package dev.roundhouse.spark.cache.store;

import dev.roundhouse.spark.cache.store.Journal.Head;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All keys are one subject, since a change to one table's is checked against the others'. */
final class KeyJournal {
    private static final String KEYS = "keys";

    private final Journal<DeclaredKeys> journal;
    private final Leases leases;

    KeyJournal(Location location, Leases leases) {
        this.journal = new Journal<>(location, KEYS, DeclaredKeys.class);
        this.leases = leases;
    }

    DeclaredKeys read() {
        return content(journal.read().get(KEYS));
    }

    void change(UnaryOperator<DeclaredKeys> change) {
        leases.holding(KEYS, now -> {
            Head<DeclaredKeys> head = journal.read().get(KEYS);
            DeclaredKeys changed = change.apply(content(head));
            journal.write(KEYS, head, changed, now);
            return changed;
        });
    }

    private static DeclaredKeys content(@Nullable Head<DeclaredKeys> head) {
        return head == null ? DeclaredKeys.NONE : head.orThrow();
    }
}
