package dev.roundhouse.spark.testing.tpch;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One run of a query, timed from its submission to its last row.
 *
 * @param rows with every digit, in the order that they came in. Only ties are sorted, since SQL leaves their order open
 */
public record Answer(List<String> rows, double seconds, Optional<Operators> operators) {
    private static final Pattern COUNTS =
            Pattern.compile("Comet ran (\\d+) of \\d+ operators; (\\d+) fell back to Spark:? ?(.*)");

    public record Operators(int inComet, int inSpark, String fallbacks) {}

    public static Answer of(Connection connection, TpchQuery query) throws SQLException {
        return of(connection, query.sql(), query.sortColumns());
    }

    public static Answer of(Connection connection, String sql, List<String> sortColumns) throws SQLException {
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            List<List<String>> ties = new ArrayList<>();
            List<String> lastKey = List.of();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= columns; column++) {
                    row.add(result.getString(column));
                }
                List<String> key = new ArrayList<>();
                for (String column : sortColumns) {
                    key.add(result.getString(column));
                }
                if (ties.isEmpty() || !key.equals(lastKey)) {
                    ties.add(new ArrayList<>());
                }
                ties.getLast().add(row.toString());
                lastKey = key;
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            return new Answer(
                    ties.stream().flatMap(tie -> tie.stream().sorted()).toList(), seconds, operators(statement));
        }
    }

    /** Fails unless the plain answer has the same rows. */
    public void requireEqual(String query, Answer plain) {
        if (plain.rows.equals(rows)) {
            return;
        }
        int same = 0;
        while (same < Math.min(plain.rows.size(), rows.size())
                && plain.rows.get(same).equals(rows.get(same))) {
            same++;
        }
        throw new IllegalStateException("%s differs: it has %d rows and the plain answer %d, with %s against %s"
                .formatted(
                        query,
                        rows.size(),
                        plain.rows.size(),
                        rows.stream().skip(same).findFirst().orElse("no row"),
                        plain.rows.stream().skip(same).findFirst().orElse("no row")));
    }

    private static Optional<Operators> operators(Statement statement) throws SQLException {
        for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            Matcher counts = COUNTS.matcher(String.valueOf(warning.getMessage()));
            if (counts.find()) {
                return Optional.of(new Operators(
                        Integer.parseInt(counts.group(1)), Integer.parseInt(counts.group(2)), counts.group(3)));
            }
        }
        return Optional.empty();
    }
}
