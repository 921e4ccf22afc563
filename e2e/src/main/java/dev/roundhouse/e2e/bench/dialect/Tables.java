package dev.roundhouse.e2e.bench.dialect;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.testing.Folders;
import dev.roundhouse.spark.testing.ssb.SsbData;
import dev.roundhouse.spark.testing.storage.LocalLake;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Fills the lake with a suite's tables, unless an earlier run has. */
final class Tables {
    private Tables() {}

    /** Returns their schema. */
    static String prepare(Stack stack, Suite suite, double scale) throws IOException, SQLException {
        String factor = BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
        String schema = suite.key() + "_" + factor.replace('.', '_');
        try (Connection spark = stack.connect(schema, "spark");
                Connection trino = stack.connectToTrino()) {
            execute(spark, "CREATE SCHEMA " + schema);
            // Trino's very first query waits for so long that Spark would take it back.
            rows(trino, "SHOW SCHEMAS FROM " + LocalLake.NAME);
            if (stack.lake().restore(schema)) {
                return schema;
            }
            System.out.println("Generating " + schema);
            Folders.delete(stack.lake().folder().resolve(schema));
            String target = LocalLake.NAME + "." + schema;
            if (suite == Suite.SSB) {
                fillSsb(spark, trino, new SsbData(scale), target);
            } else {
                copy(trino, "%s.\"sf%s\"".formatted(suite.key(), factor), target);
            }
        }
        stack.lake().keep(schema);
        return schema;
    }

    /** ANALYZE adds the counts of distinct values that the tables which Trino writes have. */
    private static void fillSsb(Connection spark, Connection trino, SsbData data, String target) throws SQLException {
        for (String statement : data.statements("iceberg")) {
            execute(spark, statement);
        }
        for (String table : data.tables().keySet()) {
            execute(trino, "ANALYZE " + target + "." + table);
        }
    }

    private static void copy(Connection trino, String source, String target) throws SQLException {
        for (List<String> row : rows(trino, "SHOW TABLES FROM " + source)) {
            String table = row.getFirst();
            // No query reads the generator's note on itself, and Spark lacks one of its types.
            if (!table.equals("dbgen_version")) {
                String columns = rows(trino, "DESCRIBE " + source + "." + table).stream()
                        .map(column -> item(column.get(0), column.get(1)))
                        .collect(joining(", "));
                execute(
                        trino,
                        "CREATE TABLE %s.%s AS SELECT %s FROM %s.%s".formatted(target, table, columns, source, table));
            }
        }
    }

    /** Iceberg has no CHAR, so padding would count. Spark's queries know one column by an older name. */
    private static String item(String name, String type) {
        String value = type.startsWith("char") ? "rtrim(CAST(" + name + " AS varchar))" : name;
        return value + " AS " + name.replace("c_last_review_date_sk", "c_last_review_date");
    }

    private static List<List<String>> rows(Connection connection, String sql) throws SQLException {
        return Result.of(connection, sql).rows().stream()
                .map(row -> row.stream().map(value -> value.orElse("")).toList())
                .toList();
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
