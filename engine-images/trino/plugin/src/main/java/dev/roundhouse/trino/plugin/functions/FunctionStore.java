package dev.roundhouse.trino.plugin.functions;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toUnmodifiableList;

import dev.roundhouse.trino.plugin.identity.OperatorPrincipal;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.LanguageFunction;
import io.trino.spi.function.SchemaFunctionName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the connector serves: one edition of the functions to users, and another to a statement that tries one out. */
public final class FunctionStore {
    private volatile Edition published = Edition.of(List.of());
    private volatile @Nullable Trial trial;

    record Edition(Map<SchemaFunctionName, List<LanguageFunction>> byName) {
        static Edition of(Collection<StoredFunction> functions) {
            return new Edition(functions.stream()
                    .collect(groupingBy(
                            StoredFunction::nameInTrino, mapping(StoredFunction::function, toUnmodifiableList()))));
        }
    }

    /**
     * One CREATE FUNCTION of the agent's, which changes nothing that users see.
     *
     * @param token the statement's trace token, so that one which was given up can't answer for the next
     * @param created what Trino made of the definition
     */
    record Trial(String token, Edition visible, CompletableFuture<LanguageFunction> created) {}

    void publish(Collection<StoredFunction> functions) {
        published = Edition.of(functions);
    }

    Trial beginTrial(Collection<StoredFunction> visible) {
        Trial begun = new Trial(UUID.randomUUID().toString(), Edition.of(visible), new CompletableFuture<>());
        trial = begun;
        return begun;
    }

    /** By the user alone, as the session in which Trino analyses a function's body may lack the trace token. */
    Edition editionFor(ConnectorSession session) {
        Trial current = trial;
        return current != null && isOperator(session) ? current.visible() : published;
    }

    Optional<Trial> trialOf(ConnectorSession session) {
        return Optional.ofNullable(trial)
                .filter(current ->
                        isOperator(session) && session.getTraceToken().equals(Optional.of(current.token())));
    }

    private static boolean isOperator(ConnectorSession session) {
        return session.getUser().equals(OperatorPrincipal.USER);
    }
}
