package dev.roundhouse.e2e.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs the statement on standard input against a JDBC URL, and prints its result. */
public final class Sql {
    private static final int MAX_ROWS = 1000;

    private Sql() {}

    public static void main(String[] arguments) throws IOException {
        String sql = statement(new String(System.in.readAllBytes(), UTF_8));
        try (Connection connection = DriverManager.getConnection(arguments[0], "demo", null);
                Statement statement = connection.createStatement()) {
            System.out.print(statement.execute(sql) ? format(statement.getResultSet()) : "Done\n");
        } catch (SQLException e) {
            System.err.println("error: " + e.getMessage() + (e.getCause() instanceof IOException io ? ": " + io : ""));
            System.exit(1);
        }
    }

    /** Trino refuses the byte-order mark and the closing semicolon that saved files often have. */
    static String statement(String text) {
        return text.replaceFirst("^\uFEFF", "").strip().replaceFirst(";$", "");
    }

    private static String format(ResultSet result) throws SQLException {
        List<String> header = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
            header.add(result.getMetaData().getColumnLabel(column));
        }
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            if (rows.size() == MAX_ROWS) {
                return new Table(header, rows).format() + "(the first " + MAX_ROWS + " rows)\n";
            }
            List<String> row = new ArrayList<>();
            for (int column = 1; column <= header.size(); column++) {
                row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
            }
            rows.add(row);
        }
        return new Table(header, rows).format();
    }
}
