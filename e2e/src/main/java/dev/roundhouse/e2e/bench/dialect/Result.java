package dev.roundhouse.e2e.bench.dialect;

import io.trino.jdbc.TrinoResultSet;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One run of a query, timed from its submission to its last row.
 *
 * @param columns their names and types
 * @param rows with every digit. An absent value is NULL
 */
record Result(String queryId, List<String> columns, List<List<Optional<String>>> rows, double seconds) {
    static Result of(Connection connection, String sql) throws SQLException {
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            ResultSetMetaData metadata = result.getMetaData();
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= metadata.getColumnCount(); column++) {
                columns.add(metadata.getColumnLabel(column) + " " + metadata.getColumnTypeName(column));
            }
            List<List<Optional<String>>> rows = new ArrayList<>();
            while (result.next()) {
                List<Optional<String>> row = new ArrayList<>();
                for (int column = 1; column <= columns.size(); column++) {
                    row.add(Optional.ofNullable(result.getString(column)));
                }
                rows.add(row);
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Result(result.unwrap(TrinoResultSet.class).getQueryId(), columns, rows, seconds);
        }
    }

    /** The one row that aggregates give for no input does not count. */
    boolean hasRows() {
        return rows.size() > 1
                || rows.stream().flatMap(List::stream).flatMap(Optional::stream).anyMatch(value -> !value.equals("0"));
    }
}
