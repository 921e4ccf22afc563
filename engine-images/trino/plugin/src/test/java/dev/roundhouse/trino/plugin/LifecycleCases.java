package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.TrinoReport;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class LifecycleCases {
    private static final Duration OVER_THE_QUIET_PERIOD = Duration.ofSeconds(14);

    private final Cluster cluster;
    private final Client user;

    LifecycleCases(Cluster cluster) {
        this.cluster = cluster;
        user = cluster.user();
    }

    private void assertStaysBusy() {
        Instant end = Instant.now().plus(OVER_THE_QUIET_PERIOD);
        assertThat(cluster.awaitReport(report -> report.idle() || Instant.now().isAfter(end))
                        .idle())
                .isFalse();
    }

    private Client startTransaction() {
        return user.with("X-Trino-Transaction-Id", "NONE")
                .submit("START TRANSACTION")
                .finish()
                .inTransaction();
    }

    @Test
    void isIdleOnlyWhenNoUserWouldNoticeAStop() {
        Client.Query unread = user.submit("SELECT name FROM tpch.tiny.region").poll();
        cluster.setDraining(true);
        assertStaysBusy();
        assertThat(unread.finish().values()).hasSize(5);

        Client transaction = startTransaction();
        assertStaysBusy();
        transaction.column("COMMIT");

        // The agent now asks for its workers every second, and those queries must not count.
        cluster.expectWorkers(cluster.worker.nodeId(), "absent");
        cluster.awaitReport(TrinoReport::idle);
        cluster.expectWorkers(cluster.worker.nodeId());
        user.column("SELECT 1");
        assertThat(cluster.report().idle()).isFalse();
    }

    @Test
    void losesItsWorkerAndRestartsFromTheFileAlone() throws IOException {
        cluster.store(Json.write(cluster.next(
                Cluster.groups("{'rootGroups':[{'name':'stored','maxRunning':9}],'selectors':[{'group':'stored'}]}"),
                Cluster.catalog("broken", "no_such_connector", Map.of(), Map.of()),
                Cluster.catalog("stored", "tpch", Map.of(), Map.of("tpch.column-naming", "STANDARD")))));
        cluster.awaitSettled();
        startTransaction();
        cluster.worker.kill();
        cluster.expectWorkers();
        cluster.awaitReport(report -> report.activeWorkers().isEmpty());
        cluster.setDraining(true);
        assertStaysBusy();

        cluster.coordinator.restart();
        TrinoReport withoutWorkers = cluster.awaitReport(TrinoReport::idle);
        assertThat(withoutWorkers.started()).isFalse();
        assertThat(withoutWorkers.catalogs()).isEmpty();
        assertThat(cluster.readiness()).isEqualTo(503);

        String sql = "SELECT max(r_regionkey) FROM stored.tiny.region";
        assertThat(user.error(sql)).startsWith("SERVER_STARTING_UP");
        cluster.worker.restart();
        assertThat(patiently().until(() -> user.error(sql), error -> !error.startsWith("SERVER_STARTING_UP")))
                .isEmpty();
        assertThat(user.group(sql)).isEqualTo("stored");
        assertThat(cluster.readiness()).isEqualTo(200);

        cluster.expectWorkers(cluster.worker.nodeId());
        TrinoReport report =
                cluster.awaitReport(candidate -> !candidate.activeWorkers().isEmpty());
        assertThat(report.catalogs().get("broken").error()).contains("no_such_connector");
    }
}
