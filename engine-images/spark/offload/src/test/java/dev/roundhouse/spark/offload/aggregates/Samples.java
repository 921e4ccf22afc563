package dev.roundhouse.spark.offload.aggregates;

import dev.roundhouse.spark.offload.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Views whose groups are made of edge values. */
final class Samples {
    static final String STAFF = """
            CREATE TEMPORARY VIEW staff AS SELECT * FROM VALUES
              (1, 'a', 'x', 10, 1.5D), (2, 'b', 'x', 30, 0.1D), (3, 'a', 'y', 10, NULL), (4, NULL, 'y', NULL, 0.7D),
              (5, 'a', NULL, 0, 1E17D), (6, 'b', 'x', 20, 0.3D), (7, 'a', 'x', NULL, 0.2D), (8, NULL, NULL, 5, -3D),
              (9, 'a', 'y', 10, 2.25D), (10, 'b', 'y', 20, 1D), (11, 'a', 'x', 12, 0.6D), (12, 'c', 'x', NULL, NULL)
            AS t(id, team, site, pay, score)""";

    private Samples() {}

    /** A relation with a group g for each ordered pair of the input's values, which are in v, at the places n. */
    static String pairs(Input input) {
        List<String> rows = new ArrayList<>();
        for (String first : input.values()) {
            for (String second : input.values()) {
                int group = rows.size();
                rows.add("(%d, 0, CAST(%s AS %s))".formatted(group, first, input.type()));
                rows.add("(%d, 1, CAST(%s AS %s))".formatted(group, second, input.type()));
            }
        }
        return "VALUES " + String.join(", ", rows) + " AS t(g, n, v)";
    }

    /** A relation with the input's values in v. */
    static String column(Input input) {
        return input.values().stream()
                .map(value -> "CAST(%s AS %s)".formatted(value, input.type()))
                .collect(Collectors.joining(", ", "VALUES ", " AS t(v)"));
    }

    static String byPair(String aggregates, Input input) {
        return "SELECT g, " + aggregates + " FROM " + pairs(input) + " GROUP BY g";
    }
}
