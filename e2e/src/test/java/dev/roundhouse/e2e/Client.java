package dev.roundhouse.e2e;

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
import java.util.List;

/** Someone with Trino's JDBC driver. */
record Client(String address, String user) {
    Client as(String otherUser) {
        return new Client(address, otherUser);
    }

    boolean connects() throws IOException {
        URI uri = URI.create("http://" + address);
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()), 2000);
            return true;
        }
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:trino://" + address, user, null);
    }

    /** The first column of each row. */
    List<String> column(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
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

    String value(String sql) throws SQLException {
        return Iterables.getOnlyElement(column(sql));
    }
}
