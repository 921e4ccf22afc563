package dev.roundhouse.router;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;

/** Runs queries with the JDBC driver, or poll by poll. */
final class Queries {
    private Queries() {}

    static Connection connect(int port, String properties) throws SQLException {
        return DriverManager.getConnection("jdbc:trino://127.0.0.1:" + port + "?" + properties);
    }

    static Set<String> clustersUsed(int port, String properties) throws SQLException {
        try (Connection connection = connect(port, properties)) {
            return clustersUsed(connection);
        }
    }

    static Set<String> clustersUsed(Connection connection) throws SQLException {
        Set<String> used = new HashSet<>();
        for (int i = 0; i < 4; i++) {
            used.add(value(connection, "SELECT node_id FROM system.runtime.nodes"));
        }
        return used;
    }

    static String value(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            String value = rows.getString(1);
            assertThat(rows.next()).isFalse();
            return value;
        }
    }

    static Wire.Reply poll(Wire.Reply reply, String... headers) throws IOException {
        URI next = URI.create(reply.json().getString("nextUri"));
        return Wire.send(next.getPort(), "GET " + next.getPath(), headers);
    }

    static String finish(Wire.Reply submitted) throws IOException {
        Wire.Reply reply = submitted;
        String value = null;
        while (reply.json().containsKey("nextUri")) {
            reply = poll(reply);
            if (reply.json().containsKey("data")) {
                value = reply.json()
                        .getJsonArray("data")
                        .getJsonArray(0)
                        .getValue(0)
                        .toString();
            }
        }
        assertThat(value).as(reply.text()).isNotNull();
        return value;
    }
}
