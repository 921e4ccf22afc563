package dev.roundhouse.router.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What gives the names in a statement their meaning. The session's path is not among it, because a coordinator's
 * configuration can supply one that the router never sees.
 *
 * @param catalog null or blank when the client has set none
 * @param preparedStatements the values of X-Trino-Prepared-Statement, as and in the order sent
 */
public record SqlSession(@Nullable String catalog, @Nullable String schema, List<String> preparedStatements) {
    public SqlSession {
        catalog = catalog == null || catalog.isBlank() ? null : catalog.trim();
        schema = schema == null || schema.isBlank() ? null : schema.trim();
        preparedStatements = List.copyOf(preparedStatements);
    }
}
