package dev.roundhouse.trino.plugin;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Clients that each repeat one statement, and keep every different answer or error. */
final class Traffic implements AutoCloseable {
    private final Set<String> answers = ConcurrentHashMap.newKeySet();
    private final Map<String, Integer> runs = new ConcurrentHashMap<>();
    private final List<CompletableFuture<Void>> clients;
    private volatile boolean stopped;

    Traffic(Client client, String... statements) {
        Stream.of(statements).forEach(sql -> runs.put(sql, 0));
        clients = Stream.of(statements)
                .map(sql -> CompletableFuture.runAsync(() -> repeat(client, sql), Thread::startVirtualThread))
                .toList();
    }

    private void repeat(Client client, String sql) {
        while (!stopped) {
            Client.Query query = client.submit(sql).finish();
            answers.add(query.error().isEmpty() ? String.join(",", query.values()) : query.error());
            runs.merge(sql, 1, Integer::sum);
        }
    }

    /** Waits until every client has run its statement from start to end. */
    void awaitRound() {
        Map<String, Integer> before = Map.copyOf(runs);
        Cluster.patiently().until(() -> runs.keySet().stream().allMatch(sql -> runs.get(sql) > before.get(sql) + 1));
    }

    Set<String> answers() {
        close();
        return answers;
    }

    @Override
    public void close() {
        stopped = true;
        clients.forEach(CompletableFuture::join);
    }
}
