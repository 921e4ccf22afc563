package dev.roundhouse.e2e;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Someone with Trino's JDBC driver. */
public record Client(String address, Map<String, String> properties) {
    public Client(String address, String user) {
        this(address, Map.of("user", user));
    }

    public Client as(String otherUser) {
        return with("user", otherUser);
    }

    public Client with(String property, String value) {
        Map<String, String> more = new HashMap<>(properties);
        more.put(property, value);
        return new Client(address, more);
    }

    public boolean connects() throws IOException {
        URI uri = URI.create("http://" + address);
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()), 2000);
            return true;
        }
    }

    public Connection connect() throws SQLException {
        Properties all = new Properties();
        all.putAll(properties);
        return DriverManager.getConnection("jdbc:trino://" + address, all);
    }

    /** The first column of each row. */
    public List<String> column(String sql) throws SQLException {
        try (Connection connection = connect()) {
            return column(connection, sql);
        }
    }

    public static List<String> column(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }

    public String value(String sql) throws SQLException {
        return requireNonNull(Iterables.getOnlyElement(column(sql)), "The value is NULL");
    }
}
