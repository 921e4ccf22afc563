package dev.roundhouse.trino.plugin.access;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.Offload;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.security.AccessDeniedException;
import io.trino.spi.security.Identity;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Fails a translation of Spark SQL whose answer could differ from Spark's. Routers hear of an edit a little before or
 * after the coordinator applies it, so only here is it certain which rules and catalogs a query gets.
 */
public final class OffloadGuard {
    private volatile Function<String, Optional<String>> definitions = _ -> Optional.empty();

    /** Takes what finds the definition of a catalog in force, by its name. */
    public void follow(Function<String, Optional<String>> newDefinitions) {
        definitions = newDefinitions;
    }

    static boolean isOffloaded(Identity asker) {
        return asker.getExtraCredentials().containsKey(Offload.CREDENTIAL);
    }

    void check(String check, Object[] arguments, Identity asker) {
        String sparks = asker.getExtraCredentials().get(Offload.CREDENTIAL);
        if (sparks != null
                && check.endsWith("SelectFromColumns")
                && arguments[1] instanceof CatalogSchemaTableName table) {
            String catalog = table.getCatalogName();
            Object expected = Json.read(sparks, Map.class).get(catalog);
            if (expected != null && !definitions.apply(catalog).equals(Optional.of(expected))) {
                throw refusal("Trino and Spark have different versions of the catalog " + catalog);
            }
        }
    }

    /** Sees what the user's rules have answered. */
    void checkAnswer(String question, @Nullable Object answer, Identity asker) {
        if (isOffloaded(asker)
                && (question.contains("RowFilter") || question.contains("ColumnMask"))
                && !isEmpty(answer)) {
            throw refusal("Trino's access rules filter rows or mask columns of a table");
        }
    }

    private static boolean isEmpty(@Nullable Object answer) {
        return switch (answer) {
            case Collection<?> filters -> filters.isEmpty();
            case Map<?, ?> masks -> masks.isEmpty();
            case Optional<?> mask -> mask.isEmpty();
            case null, default -> false;
        };
    }

    private static AccessDeniedException refusal(String cause) {
        return new AccessDeniedException(Offload.REFUSED + cause + ".");
    }
}
