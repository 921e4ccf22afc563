package dev.roundhouse.router.rules;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a statement reaches, in lower case. A null part could be anything: dropping a schema reaches every table in
 * it, and a procedure may reach any table of its catalog.
 */
public record TableName(
        @Nullable String catalog,
        @Nullable String schema,
        @Nullable String table) {
    public TableName {
        catalog = lowerCase(catalog);
        schema = lowerCase(schema);
        table = lowerCase(table);
    }

    public boolean isExact() {
        return catalog != null && schema != null && table != null;
    }

    /** A part with a dot in it is quoted, so that no name reads as if it were in another schema. */
    @Override
    public String toString() {
        return print(catalog) + "." + print(schema) + "." + print(table);
    }

    private static String print(@Nullable String part) {
        if (part == null) {
            return "*";
        }
        return part.contains(".") || part.contains("\"") ? '"' + part.replace("\"", "\"\"") + '"' : part;
    }

    private static @Nullable String lowerCase(@Nullable String part) {
        return part == null ? null : part.toLowerCase(Locale.ROOT);
    }
}
