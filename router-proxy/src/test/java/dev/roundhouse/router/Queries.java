package dev.roundhouse.router;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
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

    static Wire.Reply poll(Wire.Reply reply, int port) throws IOException {
        return Wire.send(
                port, "GET " + URI.create(reply.json().getString("nextUri")).getPath());
    }

    /** Starts a query that stays live, since nobody reads its result. Returns its id. */
    static String leaveRunning(int port, String sql, String... headers) throws IOException {
        Wire.Reply reply = Wire.submit(port, sql, headers);
        while (!reply.json().getString("nextUri").contains("/executing/")) {
            reply = poll(reply);
        }
        return reply.json().getString("id");
    }

    static String overHttp2(HttpClient client, String url, String sql, String... headers)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/v1/statement"))
                .headers(headers)
                .POST(HttpRequest.BodyPublishers.ofString(sql))
                .build();
        String value = null;
        while (request != null) {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.version()).isEqualTo(HttpClient.Version.HTTP_2);
            JsonObject results = new JsonObject(response.body());
            if (results.containsKey("data")) {
                value = results.getJsonArray("data").getJsonArray(0).getValue(0).toString();
            }
            String next = results.getString("nextUri");
            request = next == null
                    ? null
                    : HttpRequest.newBuilder(URI.create(next)).build();
        }
        return value;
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
