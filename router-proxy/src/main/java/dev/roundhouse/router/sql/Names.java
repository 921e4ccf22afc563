package dev.roundhouse.router.sql;

import dev.roundhouse.router.rules.TableName;
import io.trino.sql.tree.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Completes names from the session. What it lacks stays open, since a coordinator may have a default for it. */
final class Names {
    private static final int MAX_SESSION_NAME = 1024;

    private Names() {}

    static TableName table(QualifiedName name, SqlSession session) {
        return table(name.getParts(), session);
    }

    static TableName table(List<String> parts, SqlSession session) {
        if (length(session.catalog()) + length(session.schema()) > MAX_SESSION_NAME) {
            throw new UnanalysableException(
                    "the session's catalog and schema have more than " + MAX_SESSION_NAME + " characters");
        }
        return table(parts, session.catalog(), session.schema());
    }

    static TableName table(List<String> parts, @Nullable String catalog, @Nullable String schema) {
        return switch (parts.size()) {
            case 1 -> new TableName(catalog, schema, parts.get(0));
            case 2 -> new TableName(catalog, parts.get(0), parts.get(1));
            case 3 -> new TableName(parts.get(0), parts.get(1), parts.get(2));
            default -> throw new UnanalysableException(String.join(".", parts) + " is not the name of a table");
        };
    }

    static TableName schema(QualifiedName name, SqlSession session) {
        List<String> parts = name.getParts();
        return switch (parts.size()) {
            case 1 -> new TableName(session.catalog(), parts.get(0), null);
            case 2 -> new TableName(parts.get(0), parts.get(1), null);
            default -> throw new UnanalysableException(name + " is not the name of a schema");
        };
    }

    static TableName catalog(@Nullable String name) {
        return new TableName(name, null, null);
    }

    private static int length(@Nullable String name) {
        return name == null ? 0 : name.length();
    }
}
