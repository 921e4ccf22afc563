package dev.roundhouse.spark.testing.storage;

import dev.roundhouse.api.live.CatalogSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** An Iceberg catalog that both engines can use: its tables are listed in PostgreSQL, and their files are in a folder. */
public record LocalLake(PostgresServer database, Path folder) implements AutoCloseable {
    /** In Trino, and in the database. */
    public static final String NAME = "lake";

    private static final String DATABASE = "postgres";

    public static LocalLake start(Path folder) throws IOException {
        return new LocalLake(PostgresServer.start(), folder);
    }

    /** Of Iceberg's own catalog, which has to be used before Trino's: it creates the database's tables. */
    public Map<String, String> icebergProperties() {
        return Map.of(
                "type",
                "jdbc",
                "uri",
                database.url(DATABASE),
                "jdbc.user",
                PostgresServer.USER,
                "jdbc.password",
                database.password(),
                "jdbc.schema-version",
                "V1",
                "warehouse",
                warehouse(),
                "cache-enabled",
                "false");
    }

    public Map<String, String> trinoProperties() {
        return Map.of(
                "connector.name",
                "iceberg",
                "fs.hadoop.enabled",
                "true",
                "iceberg.catalog.type",
                "jdbc",
                "iceberg.jdbc-catalog.catalog-name",
                NAME,
                "iceberg.jdbc-catalog.driver-class",
                "org.postgresql.Driver",
                "iceberg.jdbc-catalog.connection-url",
                database.url(DATABASE),
                "iceberg.jdbc-catalog.connection-user",
                PostgresServer.USER,
                "iceberg.jdbc-catalog.connection-password",
                database.password(),
                "iceberg.jdbc-catalog.schema-version",
                "V1",
                "iceberg.jdbc-catalog.default-warehouse-dir",
                warehouse());
    }

    /** As the operator gives it to a driver. */
    public CatalogSettings sparkSettings() {
        String prefix = "spark.sql.catalog." + NAME;
        Map<String, String> properties = new HashMap<>();
        properties.put(prefix, "dev.roundhouse.spark.catalogs.IcebergCatalog");
        icebergProperties().forEach((name, value) -> properties.put(prefix + "." + name, value));
        return new CatalogSettings(NAME, "1", "iceberg", properties, Map.of());
    }

    /** Notes the schema's tables in the folder, for the database of a later run. */
    public void keep(String schema) throws IOException {
        Files.writeString(listOf(schema), database.execute(DATABASE, """
                SELECT format('INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, metadata_location,'
                    ' iceberg_type) VALUES (%%L, %%L, %%L, %%L, %%L);',
                    catalog_name, table_namespace, table_name, metadata_location, iceberg_type)
                FROM iceberg_tables WHERE table_namespace = '%s'""".formatted(schema.replace("'", "''"))));
    }

    /** False if the schema was not kept. */
    public boolean restore(String schema) throws IOException {
        boolean kept = Files.exists(listOf(schema));
        if (kept) {
            database.execute(DATABASE, Files.readString(listOf(schema)));
        }
        return kept;
    }

    private Path listOf(String schema) {
        return folder.resolve(schema + ".sql");
    }

    private String warehouse() {
        return "file://" + folder;
    }

    /** The folder stays. */
    @Override
    public void close() {
        database.close();
    }
}
