package dev.roundhouse.trino.plugin.activity;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.TrinoSettings;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaTableName;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Knows the queries that read from a connector which ties each split to one node, and can hold new ones back. Trino
 * fails such a query if a node stops being active between the making of its split and the placing of it.
 */
public final class PinnedQueries {
    private static final Set<String> PINNING_CONNECTORS = Set.of("tpch", "tpcds", "memory", "jmx");
    private static final CatalogSchemaTableName TASKS = new CatalogSchemaTableName("system", "runtime", "tasks");
    /** A hold lapses unless it is renewed, so that no fault of the agent's keeps queries waiting. */
    private static final Duration LEASE = Duration.ofSeconds(45);

    private final InstantSource clock;
    /** These only grow, as a catalog's earlier version can stay in use. */
    private final Set<String> catalogs = ConcurrentHashMap.newKeySet();

    private final Set<String> connectors = ConcurrentHashMap.newKeySet();
    private final Map<String, Instant> unplaced = new HashMap<>();
    private final Set<String> held = new HashSet<>();
    private Instant heldUntil = Instant.MIN;

    public PinnedQueries(InstantSource clock) {
        this.clock = clock;
        connectors.add(TASKS.getCatalogName());
    }

    public void noteCatalogs(TrinoSettings settings) {
        Stream.concat(settings.catalogs().stream(), settings.lastGood().catalogs().stream())
                .filter(PinnedQueries::pinsSplits)
                .forEach(catalog -> {
                    connectors.add(catalog.connector());
                    catalogs.add(catalog.name());
                });
    }

    private static boolean pinsSplits(CatalogSettings catalog) {
        return PINNING_CONNECTORS.contains(catalog.connector())
                || Boolean.parseBoolean(catalog.properties().get("hive.force-local-scheduling"));
    }

    /** For access control, which sees each table that a query selects from before any split is made. May block. */
    public void noteSelect(String queryId, CatalogSchemaTableName table) {
        if (table.equals(TASKS)
                || (catalogs.contains(table.getCatalogName())
                        && !table.getSchemaTableName().getSchemaName().equals("information_schema"))) {
            pass(queryId);
        }
    }

    private synchronized void pass(String queryId) {
        try {
            while (!unplaced.containsKey(queryId) && isHolding()) {
                held.add(queryId);
                wait(1000);
            }
            unplaced.putIfAbsent(queryId, clock.instant());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TrinoException(StandardErrorCode.SERVER_SHUTTING_DOWN, "Trino is shutting down", e);
        } finally {
            held.remove(queryId);
        }
    }

    boolean isPinning(String connector) {
        return connectors.contains(connector);
    }

    /** The queries that may have a split to place, and when each passed. */
    synchronized Map<String, Instant> unplaced() {
        return Map.copyOf(unplaced);
    }

    synchronized void forget(Set<String> queryIds) {
        unplaced.keySet().removeAll(queryIds);
    }

    synchronized void hold() {
        heldUntil = clock.instant().plus(LEASE);
    }

    synchronized boolean isHolding() {
        return clock.instant().isBefore(heldUntil);
    }

    synchronized boolean isAnyHeld() {
        return !held.isEmpty();
    }

    /** All who were held get through, however soon the next hold begins. */
    synchronized void release() {
        heldUntil = Instant.MIN;
        held.forEach(queryId -> unplaced.put(queryId, clock.instant()));
        held.clear();
        notifyAll();
    }
}
