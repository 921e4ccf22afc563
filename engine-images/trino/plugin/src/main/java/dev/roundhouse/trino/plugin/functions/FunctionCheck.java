package dev.roundhouse.trino.plugin.functions;

import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.client.StatementFailedException;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Has Trino parse, analyse and compile definitions. */
final class FunctionCheck {
    private final TrinoClient trino;
    private final FunctionStore store;
    private final Set<String> freeNames = new HashSet<>();
    private boolean hasCatalog;

    FunctionCheck(TrinoClient trino, FunctionStore store) {
        this.trino = trino;
        this.store = store;
    }

    /** The function as it is to be stored, if it works among the given ones. */
    StoredFunction compile(FunctionSettings settings, Collection<StoredFunction> visible)
            throws IOException, InterruptedException, InvalidFunctionException {
        Definition definition = Definition.of(settings.definition());
        FunctionStore.Trial trial = store.beginTrial(visible);
        try {
            if (!hasCatalog) {
                trino.execute("CREATE CATALOG IF NOT EXISTS " + TrinoWiring.FUNCTION_CATALOG + " USING "
                        + TrinoWiring.PLUGIN_NAME);
                hasCatalog = true;
            }
            trino.execute(definition.statement(), Map.of("X-Trino-Trace-Token", trial.token()));
        } catch (StatementFailedException e) {
            throw new InvalidFunctionException(Definition.explain(e.unmaskedExplanation()));
        }
        if (!freeNames.contains(definition.name()) && isBuiltIn(definition)) {
            throw new InvalidFunctionException("Trino has a built-in function named " + definition.name());
        }
        freeNames.add(definition.name());
        return new StoredFunction(
                settings, definition, Definition.runAsCaller(trial.created().resultNow()));
    }

    /** A call finds what SHOW FUNCTIONS leaves out: hidden functions, and forms such as coalesce. */
    private boolean isBuiltIn(Definition definition) throws IOException, InterruptedException {
        try {
            trino.execute(
                    "EXPLAIN (TYPE VALIDATE) SELECT " + definition.writtenName() + "()",
                    Map.of("X-Trino-Path", "system.builtin"));
            return true;
        } catch (StatementFailedException e) {
            return !e.errorName().equals("FUNCTION_NOT_FOUND")
                    || !e.unmaskedExplanation().contains("not registered");
        }
    }
}
