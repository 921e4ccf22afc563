package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.catalog;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.TrinoOrders;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoRequest;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.trino.plugin.secrets.SecretRequest;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class ChannelCases {
    private final Cluster cluster;

    ChannelCases(Cluster cluster) {
        this.cluster = cluster;
    }

    @Test
    void reportsWhatIsInForce() {
        TrinoReport report = cluster.report();
        assertThat(report.activity().activeWorkers()).containsExactly(cluster.worker.nodeId());
        assertThat(report.resourceGroupsDigest()).isEqualTo(Digests.of(ResourceGroups.DEFAULT));
        assertThat(report.catalogs()).isEqualTo(Map.of("tpch", Outcome.inForce(Cluster.TPCH.version())));
        assertThat(cluster.readiness()).isEqualTo(200);
    }

    @Test
    void refusesWhatDoesNotOpen() {
        LiveChannel stranger = new LiveChannel("another secret");
        assertThat(status(LiveChannel.PATH, stranger.seal(new TrinoRequest(null, TrinoOrders.NONE))))
                .isEqualTo(403);
        assertThat(status(SecretRequest.PATH, stranger.seal(new SecretRequest("id"))))
                .isEqualTo(403);
        assertThat(status(LiveChannel.PATH, "{}".getBytes(UTF_8))).isEqualTo(403);
        assertThat(status(LiveChannel.PATH, new byte[LiveChannel.MAX_MESSAGE_BYTES + 1]))
                .isEqualTo(413);
    }

    @Test
    void answersWhileOtherCallersStall() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        for (int count = 0; count < 40; count++) {
            Socket socket = new Socket(cluster.agent.getHost(), cluster.agent.getPort());
            stalled.add(socket);
            socket.getOutputStream().write("POST /live HTTP/1.1\r\nContent-Length: 2\r\n\r\nx".getBytes(UTF_8));
        }
        assertThat(cluster.report().started()).isTrue();

        // They were still being served, so the answer did not wait for them to be dropped.
        for (Socket socket : stalled) {
            try (socket) {
                socket.getOutputStream().write('x');
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 403");
            }
        }
    }

    @Test
    void keepsTheHighestRevisionFromFileOrRequest() throws IOException {
        TrinoSettings older = cluster.next(ResourceGroups.DEFAULT, catalog("older", "memory", Map.of(), Map.of()));
        TrinoSettings newer = cluster.next(ResourceGroups.DEFAULT, catalog("newer", "memory", Map.of(), Map.of()));
        cluster.store("{ not settings");
        Cluster.patiently().until(() -> cluster.coordinator.log().contains("not a valid TrinoSettings"));
        cluster.store("\uFEFF" + Json.write(newer) + "\r\n");
        cluster.awaitSettled();

        assertThat(cluster.send(older).revision()).isEqualTo(newer.revision());
        assertThat(cluster.user().column("SHOW CATALOGS")).containsExactly("newer", "system", "tpch");
    }

    private int status(String path, byte[] body) {
        return cluster.post(path, body).statusCode();
    }
}
