package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.TrinoReport;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class LifecycleCases {
    private final Cluster cluster;
    private final Client user;

    LifecycleCases(Cluster cluster) {
        this.cluster = cluster;
        user = cluster.user();
    }

    @Test
    void losesItsWorkerAndRestartsFromTheFileAlone() throws IOException {
        cluster.store(Json.write(cluster.next(
                Cluster.groups("{'rootGroups':[{'name':'stored','maxRunning':9}],'selectors':[{'group':'stored'}]}"),
                Cluster.catalog("broken", "no_such_connector", Map.of(), Map.of()),
                Cluster.catalog("stored", "tpch", Map.of(), Map.of("tpch.column-naming", "STANDARD")))));
        cluster.awaitSettled();
        cluster.worker.kill();
        cluster.awaitReport(report -> report.activity().activeWorkers().isEmpty());

        cluster.coordinator.restart();
        TrinoReport withoutWorkers = cluster.report();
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

        TrinoReport report = cluster.awaitReport(
                candidate -> !candidate.activity().activeWorkers().isEmpty());
        assertThat(report.catalogs().get("broken").error()).contains("no_such_connector");
    }
}
