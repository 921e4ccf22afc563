package dev.roundhouse.spark.testing.tpch;

import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.testing.SparkProgram;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The TPC-H tables as files that Spark has written, with exact decimals, in FOLDER/FORMAT/TABLE. */
public record TpchData(double scale, Path folder) {
    static final int DIGITS = 15;

    /** Where the benchmarks keep it for their next run. */
    public static TpchData kept(Path root, double scale) {
        return new TpchData(scale, root.resolve("target/bench/tpch/scale-" + scale));
    }

    public static boolean isScale(String text) {
        return text.matches("\\d{1,4}(\\.\\d{1,4})?") && Double.parseDouble(text) >= 0.01;
    }

    /** In a JVM of its own. */
    public void generateIfMissing(String format) throws IOException {
        Path complete = folder.resolve(format + ".complete");
        if (Files.exists(complete)) {
            return;
        }
        System.out.println("Generating TPC-H at scale " + scale + " in " + format);
        SparkProgram.run(
                "dev.roundhouse.spark.testing.tpch.TpchWriter",
                List.of(),
                List.of(String.valueOf(scale), folder.toString(), format));
        Files.createFile(complete);
    }

    /** The statements that declare the tables of one format, in the current schema, on the folder or a copy of it. */
    public static List<String> declarations(String location, String format) {
        return TpchTable.getTables().stream()
                .map(table -> "CREATE TABLE %s (%s) USING %s LOCATION %s"
                        .formatted(
                                table.getTableName(),
                                columns(table),
                                format,
                                quoted(location + "/" + format + "/" + table.getTableName())))
                .toList();
    }

    public static void declare(Connection spark, String location, String format) throws SQLException {
        try (Statement statement = spark.createStatement()) {
            for (String declaration : declarations(location, format)) {
                statement.execute(declaration);
            }
        }
    }

    static String columns(TpchTable<?> table) {
        return table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column))
                .collect(joining(", "));
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER -> "INT";
            case DATE -> "DATE";
            case DOUBLE -> "DECIMAL(" + DIGITS + ", 2)";
            case VARCHAR -> "STRING";
        };
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
