package dev.roundhouse.spark.guard;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known so far of one statement. */
final class Findings {
    private final boolean allowCode;
    private final Set<SparkFacts.Table> tables = new HashSet<>();
    private final Set<SparkFacts.Table> named = new HashSet<>();
    private final Set<String> paths = new HashSet<>();
    private @Nullable StatementType command;
    private @Nullable StatementType wrapper;
    private boolean writes;
    private boolean runsCode;
    private boolean reachesSchemas;
    private boolean pastQueries;

    Findings(boolean allowCode) {
        this.allowCode = allowCode;
    }

    void command(StatementType type, boolean commandWrites) {
        if (command == null || (commandWrites && !writes)) {
            command = type;
        }
        writes |= commandWrites;
        reachesSchemas |= commandWrites;
    }

    /** The statement only shows something of the one inside it. */
    void onlyLooks(StatementType type) {
        wrapper = requireNonNullElse(wrapper, type);
    }

    void table(SparkFacts.Table table) {
        tables.add(table);
        if (table.schema() != null) {
            named.add(table);
        }
    }

    /** The rules see a procedure's whole catalog instead. */
    void argument(SparkFacts.Table table) {
        named.add(table);
    }

    void path(String path) {
        tables.add(SparkFacts.Table.ANY);
        paths.add(path);
    }

    void tellsOfQueries() {
        pastQueries = true;
    }

    /** From now on, naming a schema reaches all its tables. */
    void reachSchemas() {
        reachesSchemas = true;
    }

    /** Refuses, or else counts the statement as one that could do anything. The action follows "SQL may not". */
    void needsCode(String action) {
        if (!allowCode) {
            throw RefusedException.needs("allowCode", action);
        }
        runsCode = true;
        tables.add(SparkFacts.Table.ANY);
    }

    boolean hasCommand() {
        return command != null;
    }

    boolean reachesSchemas() {
        return reachesSchemas;
    }

    Reach reach() {
        return new Reach(Set.copyOf(named), Set.copyOf(paths), pastQueries);
    }

    SparkFacts facts() {
        StatementType type = requireNonNullElse(wrapper, requireNonNullElse(command, StatementType.SELECT));
        return new SparkFacts(type, runsCode || (writes && wrapper == null), tables);
    }
}
