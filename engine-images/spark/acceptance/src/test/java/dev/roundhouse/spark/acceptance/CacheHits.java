package dev.roundhouse.spark.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** Tells whether a cache answered, by the count that SHOW CACHES gives. */
public record CacheHits(Connection connection, String cache) {
    /** The first value of a query that the cache must answer. */
    public String valueOf(String sql) throws SQLException {
        long before = count();
        String value;
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            value = rows.getString(1);
            assertThat(rows.next()).isFalse();
        }
        await("a hit of " + cache).atMost(Duration.ofMinutes(1)).until(() -> count() > before);
        return value;
    }

    public String state() throws SQLException {
        return shown("state");
    }

    private long count() throws SQLException {
        return Long.parseLong(shown("hits"));
    }

    private String shown(String column) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SHOW CACHES LIKE '" + cache + "'")) {
            assertThat(rows.next()).as("a cache %s", cache).isTrue();
            return rows.getString(column);
        }
    }
}
