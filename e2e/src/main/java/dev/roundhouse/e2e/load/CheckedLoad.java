package dev.roundhouse.e2e.load;

import static dev.roundhouse.e2e.Sandbox.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.e2e.Client;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A client for each check, which runs it again and again, and notes whether it was right, wrong or lost. */
public final class CheckedLoad implements AutoCloseable {
    /** Between short queries, which would otherwise take the CPU that pods need to start. */
    private static final Duration PAUSE = Duration.ofSeconds(3);

    private static final Duration SHORT_PAUSE = Duration.ofMillis(500);

    /** Longer than the driver retries. A query that has not ended by then counts as lost. */
    private static final Duration LAST_ANSWERS = Duration.ofMinutes(3);

    private final Client client;
    private final List<Check> checks;
    private final List<Outcome> outcomes;
    private final Map<Thread, Attempt> attempts = new ConcurrentHashMap<>();
    private Map<Thread, Check> clients = Map.of();
    private volatile boolean running;
    private volatile boolean hurried;

    public CheckedLoad(Client client, List<Check> checks) {
        this(client, checks, new CopyOnWriteArrayList<>());
    }

    private CheckedLoad(Client client, List<Check> checks, List<Outcome> outcomes) {
        this.client = client;
        this.checks = List.copyOf(checks);
        this.outcomes = outcomes;
    }

    /** A further load, whose outcomes count with this one's. */
    public CheckedLoad alongside(List<Check> more) {
        return new CheckedLoad(client, more, outcomes);
    }

    public List<Outcome> outcomes() {
        return List.copyOf(outcomes);
    }

    /** It may start again after it has stopped. */
    public void start() {
        running = true;
        hurried = false;
        clients = new LinkedHashMap<>();
        checks.forEach(check -> clients.put(Thread.ofPlatform().daemon().start(() -> repeat(check)), check));
    }

    /** Waits until every long check has tasks on the cluster. */
    public void awaitUnderWay() {
        patiently("the long queries to start")
                .failFast(() ->
                        assertThat(Outcome.with(Outcome.Verdict.LOST, outcomes)).isEmpty())
                .until(() -> clients.entrySet().stream()
                        .filter(entry -> entry.getValue().isLong())
                        .map(entry -> attempts.get(entry.getKey()))
                        .allMatch(attempt -> attempt != null && attempt.hasTasks()));
    }

    /** Waits until all that has begun by now has ended. */
    public void awaitPresentQueries() {
        List<Attempt> present = List.copyOf(attempts.values());
        patiently("the present queries to end").until(() -> Collections.disjoint(present, attempts.values()));
    }

    /** Waits until each short check has run once more from its start. */
    public void awaitNewQueries() {
        Instant now = Instant.now();
        patiently("new queries to end")
                .until(() -> !running
                        || checks.stream()
                                .filter(check -> !check.isLong())
                                .allMatch(check -> outcomes.stream()
                                        .anyMatch(outcome -> outcome.check().equals(check.name())
                                                && outcome.began().isAfter(now))));
    }

    /** What has begun goes on at its usual pace. */
    public void submitNoMore() {
        running = false;
    }

    /** Hurries what has begun, and waits for it. */
    public void stop() throws InterruptedException {
        running = false;
        hurried = true;
        Instant deadline = Instant.now().plus(LAST_ANSWERS);
        for (Thread thread : clients.keySet()) {
            boolean ended = thread.join(Duration.between(Instant.now(), deadline));
            Attempt stuck = ended ? null : attempts.remove(thread);
            if (stuck != null) {
                outcomes.add(stuck.outcome(Outcome.Verdict.LOST, "It never ended."));
            }
        }
    }

    @Override
    public void close() {
        running = false;
        clients.keySet().forEach(Thread::interrupt);
    }

    boolean isHurried() {
        return hurried;
    }

    private void repeat(Check check) {
        try {
            while (running) {
                runOnce(check);
                Thread.sleep(check.isLong() ? SHORT_PAUSE : PAUSE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void runOnce(Check check) throws InterruptedException {
        Instant began = Instant.now();
        boolean noted = false;
        try (Connection connection = client.with("source", check.name()).connect()) {
            Attempt attempt = new Attempt(check, connection, this);
            attempts.put(Thread.currentThread(), attempt);
            outcomes.add(attempt.run());
            noted = true;
        } catch (SQLException e) {
            // Closing fails only to roll back a transaction that is already counted as lost.
            if (!noted) {
                outcomes.add(new Outcome(check.name(), "", began, Instant.now(), Outcome.Verdict.LOST, e.toString()));
            }
        } finally {
            attempts.remove(Thread.currentThread());
        }
    }
}
