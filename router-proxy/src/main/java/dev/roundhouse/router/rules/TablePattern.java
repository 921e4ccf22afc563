package dev.roundhouse.router.rules;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A pattern for catalog.schema.table, each part of which is matched by itself and without regard to case. */
final class TablePattern {
    private final Wildcard catalog;
    private final Wildcard schema;
    private final Wildcard table;
    private final Wildcard whole;

    TablePattern(String pattern) {
        String lowerCase = pattern.toLowerCase(Locale.ROOT);
        List<String> parts = Splitter.on('.').limit(3).splitToList(lowerCase);
        catalog = new Wildcard(parts.get(0));
        schema = new Wildcard(parts.get(1));
        table = new Wildcard(parts.get(2));
        whole = new Wildcard(lowerCase);
    }

    /** Whether all that the name could stand for matches. */
    boolean covers(TableName name) {
        return covers(catalog, name.catalog()) && covers(schema, name.schema()) && covers(table, name.table());
    }

    /** Whether some of it may. A schema "hr.eu" counts as part of hr, which it is where namespaces nest. */
    boolean overlaps(TableName name) {
        if (overlaps(catalog, name.catalog()) && overlaps(schema, name.schema()) && overlaps(table, name.table())) {
            return true;
        }
        if (!hasDot(name.catalog()) && !hasDot(name.schema())) {
            return false;
        }
        return !name.isExact()
                ? overlaps(catalog, name.catalog())
                : whole.matches(name.catalog() + "." + name.schema() + "." + name.table());
    }

    private static boolean covers(Wildcard pattern, @Nullable String part) {
        return part == null ? pattern.matchesEverything() : pattern.matches(part);
    }

    private static boolean overlaps(Wildcard pattern, @Nullable String part) {
        return part == null || pattern.matches(part);
    }

    private static boolean hasDot(@Nullable String part) {
        return part != null && part.contains(".");
    }
}
