package dev.roundhouse.spark.testing.storage;

import java.io.IOException;
import java.nio.file.Path;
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

    private String warehouse() {
        return "file://" + folder;
    }

    /** The folder stays. */
    @Override
    public void close() {
        database.close();
    }
}
