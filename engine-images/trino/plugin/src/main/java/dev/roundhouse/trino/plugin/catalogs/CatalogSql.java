package dev.roundhouse.trino.plugin.catalogs;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.secrets.SecretStore;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

final class CatalogSql {
    private static final Pattern CONNECTOR = Pattern.compile("[a-z][a-z0-9_]*");

    private CatalogSql() {}

    /** Why the catalog can't be put to Trino at all. */
    static Optional<String> problem(CatalogSettings catalog) {
        if (catalog.name().equals("system")) {
            return Optional.of("The catalog name system is Trino's own");
        }
        if (catalog.name().equals(TrinoWiring.FUNCTION_CATALOG)) {
            return Optional.of("The catalog name " + catalog.name() + " is the operator's own");
        }
        if (!CONNECTOR.matcher(catalog.connector()).matches()) {
            return Optional.of("A connector's name has only lower-case letters, digits and underscores");
        }
        return Optional.empty();
    }

    /** The connector goes unquoted, because Trino would take the quotes as part of its name. */
    static String create(String name, CatalogSettings catalog, SecretStore secrets) {
        Map<String, String> properties = new TreeMap<>(catalog.properties());
        catalog.secretProperties().forEach((key, value) -> properties.put(key, secrets.referenceTo(value)));
        String create = "CREATE CATALOG " + identifier(name) + " USING " + catalog.connector();
        if (properties.isEmpty()) {
            return create;
        }
        return properties.entrySet().stream()
                .map(property -> identifier(property.getKey()) + " = " + literal(property.getValue()))
                .collect(joining(", ", create + " WITH (", ")"));
    }

    static String drop(String name) {
        return "DROP CATALOG IF EXISTS " + identifier(name);
    }

    private static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String literal(String value) {
        return "'" + value.replace("'", "''") + "'";
    }
}
