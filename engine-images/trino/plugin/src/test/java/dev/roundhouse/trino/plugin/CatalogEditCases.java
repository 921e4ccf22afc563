package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.catalog;
import static dev.roundhouse.trino.plugin.Cluster.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class CatalogEditCases {
    private static final String LONG_RESULT = Cluster.LONG_RESULT.replace("tpch", "edited");
    private static final ResourceGroups ONE_AT_A_TIME = Cluster.groups("""
            {'rootGroups':[{'name':'single','maxRunning':1,'maxQueued':9},{'name':'rest','maxRunning':9}],
             'selectors':[{'user':'alice','group':'single'},{'group':'rest'}]}""");

    private final Cluster cluster;
    private final Client user;

    CatalogEditCases(Cluster cluster) {
        this.cluster = cluster;
        user = cluster.user();
    }

    private static CatalogSettings tpch(String name, int splits) {
        return catalog(name, "tpch", Map.of(), Map.of("tpch.splits-per-node", String.valueOf(splits)));
    }

    @Test
    void losesNoQueryToRepeatedEdits() {
        cluster.apply(tpch("edited", 1), tpch("other", 1));
        try (Traffic traffic = new Traffic(
                user,
                "SELECT count(*) FROM edited.tiny.nation JOIN other.tiny.region USING (regionkey)",
                "SELECT count(*) FROM system.jdbc.catalogs",
                "SHOW CATALOGS",
                "USE edited.tiny")) {
            for (int splits : List.of(2, 1, 2, 3, 1, 4)) {
                TrinoReport report = cluster.apply(tpch("edited", splits), tpch("other", splits));
                assertThat(report.catalogs().values()).allMatch(outcome -> outcome.error() == null);
            }
            traffic.awaitRound();
            assertThat(traffic.answers()).containsExactlyInAnyOrder("25", "4", "edited,other,system,tpch", "");
        }
    }

    @Test
    void finishesWhatBeganOnAnOldVersion() {
        cluster.apply(ONE_AT_A_TIME, tpch("edited", 5), tpch("removed", 5));
        Client transaction = user.as("bob")
                .with("X-Trino-Transaction-Id", "NONE")
                .submit("START TRANSACTION")
                .finish()
                .inTransaction();
        String join = "SELECT count(*) FROM edited.tiny.nation JOIN removed.tiny.region USING (regionkey)";
        assertThat(transaction.column(join)).containsExactly("25");
        Client.Query running = user.submit(LONG_RESULT).awaitRunning();
        Client.Query queued = user.submit(join).poll();

        cluster.apply(ONE_AT_A_TIME, catalog("edited", "memory", Map.of(), Map.of()));
        assertThat(user.as("bob").error(join)).startsWith("SCHEMA_NOT_FOUND");
        // Trino prunes dropped catalogs every 5 s, where it may.
        patiently().during(Duration.ofSeconds(6)).until(() -> queued.state().equals("QUEUED"));

        assertThat(running.finish().values()).hasSize(Cluster.LONG_RESULT_ROWS);
        assertThat(queued.finish().values()).as(queued.error()).containsExactly("25");
        assertThat(transaction.column(join)).containsExactly("25");
        transaction.column("COMMIT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"USE edited.tiny", "SELECT * FROM system.jdbc.catalogs"})
    void waitsForAQueryThatWillLookTheCatalogUp(String sql) {
        CatalogSettings working = tpch("edited", 1);
        cluster.apply(ONE_AT_A_TIME, working);
        Client.Query running = user.submit(LONG_RESULT).awaitRunning();
        Client.Query queued = user.submit(sql).poll();

        cluster.send(cluster.next(ONE_AT_A_TIME, tpch("edited", 2), tpch("added", 1)));
        TrinoReport blocked = cluster.awaitReport(
                report -> report.catalogEditBlocked() && report.catalogs().containsKey("added"));
        assertThat(blocked.catalogs().get("edited")).isEqualTo(Outcome.inForce(working.version()));
        assertThat(user.as("bob").column("SELECT count(*) FROM edited.tiny.region"))
                .containsExactly("5");

        running.finish();
        assertThat(queued.finish().error()).isEmpty();
        assertThat(cluster.awaitSettled().catalogEditBlocked()).isFalse();
    }

    @Test
    void putsAnEditBeforeAdditions() {
        cluster.apply(tpch("edited", 1));
        CatalogSettings edited = tpch("edited", 2);
        cluster.send(cluster.next(
                ResourceGroups.DEFAULT,
                Stream.concat(IntStream.range(0, 20).mapToObj(index -> tpch("many" + index, 1)), Stream.of(edited))
                        .toArray(CatalogSettings[]::new)));

        assertThat(cluster.awaitReport(report -> report.catalogs().containsKey("many0"))
                        .catalogs()
                        .get("edited"))
                .isEqualTo(Outcome.inForce(edited.version()));
        cluster.awaitSettled();
        assertThat(user.column("SELECT count(*) FROM many19.tiny.region")).containsExactly("5");
    }
}
