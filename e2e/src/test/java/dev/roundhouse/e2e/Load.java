package dev.roundhouse.e2e;

import com.google.common.base.Throwables;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Clients that ask one question again and again, and note every answer and every failure. */
final class Load implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> outcomes = Collections.synchronizedList(new ArrayList<>());
    private final List<Future<?>> clients = new ArrayList<>();
    private volatile boolean stopped;

    /** One client keeps its connection, as a pool does, and the other connects for each query. */
    Load(Client client, String sql) {
        clients.add(threads.submit(() -> {
            try (Connection connection = client.connect()) {
                repeat(() -> Client.column(connection, sql));
            }
            return null;
        }));
        clients.add(threads.submit(() -> repeat(() -> client.column(sql))));
    }

    int count() {
        return outcomes.size();
    }

    /** The distinct answers and failures. */
    Set<String> finish() throws Exception {
        stopped = true;
        for (Future<?> client : clients) {
            client.get();
        }
        return Set.copyOf(outcomes);
    }

    @Override
    public void close() {
        stopped = true;
        threads.shutdownNow();
    }

    private void repeat(Query query) {
        while (!stopped) {
            try {
                outcomes.add(String.join(",", query.run()));
            } catch (SQLException e) {
                outcomes.add(e + " caused by " + Throwables.getRootCause(e));
            }
        }
    }

    private interface Query {
        List<String> run() throws SQLException;
    }
}
