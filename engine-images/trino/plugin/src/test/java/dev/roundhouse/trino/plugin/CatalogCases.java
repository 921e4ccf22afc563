package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.catalog;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.trino.plugin.secrets.AgentSecretProvider;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class CatalogCases {
    private final Cluster cluster;
    private final Client user;

    CatalogCases(Cluster cluster) {
        this.cluster = cluster;
        user = cluster.user();
    }

    @Test
    void addsChangesAndRemovesACatalog() {
        cluster.apply(catalog("sales-eu.1", "tpch", Map.of(), Map.of()));
        assertThat(user.column("DESCRIBE \"sales-eu.1\".tiny.region")).contains("regionkey");

        cluster.apply(catalog("sales-eu.1", "tpch", Map.of("tpch.column-naming", "STANDARD"), Map.of()));
        assertThat(user.column("SELECT max(r_regionkey) FROM \"sales-eu.1\".tiny.region"))
                .containsExactly("4");

        cluster.apply();
        assertThat(user.column("SHOW CATALOGS")).containsExactly("system", "tpch");
    }

    @Test
    void leavesTheWorkingCatalogAloneThroughABadEditAndItsRevert() {
        CatalogSettings working = catalog("scratch", "memory", Map.of(), Map.of());
        cluster.apply(working);
        user.column("CREATE TABLE scratch.default.kept AS SELECT 7 AS seven");

        TrinoReport report = cluster.apply(catalog("scratch", "memory", Map.of("memory.nonsense", "1"), Map.of()));
        assertThat(report.catalogs().get("scratch").error())
                .contains("Configuration property 'memory.nonsense' was not used");
        assertThat(user.column("SELECT seven FROM scratch.default.kept")).containsExactly("7");

        assertThat(cluster.apply(working).catalogs().get("scratch").error()).isNull();
        assertThat(user.column("SELECT seven FROM scratch.default.kept")).containsExactly("7");
        assertThat(statements("CREATE CATALOG \"scratch\"")).hasSize(1);
    }

    @Test
    void retriesFailedCatalogsWithoutHoldingUpOthers() {
        TrinoReport report = cluster.apply(
                catalog("unknown", "no_such_connector", Map.of(), Map.of()),
                catalog("system", "memory", Map.of(), Map.of()),
                catalog("odd", "tpch WITH (a = 'b')", Map.of(), Map.of()),
                catalog("fine", "memory", Map.of(), Map.of()));

        assertThat(report.catalogs().get("unknown").error()).contains("No factory for connector 'no_such_connector'");
        assertThat(report.catalogs().get("system").error()).isEqualTo("The catalog name system is Trino's own");
        assertThat(report.catalogs().get("odd").error()).startsWith("A connector's name has only");
        assertThat(user.column("SHOW CATALOGS")).containsExactly("fine", "system", "tpch");
        Cluster.patiently().until(() -> statements("CREATE CATALOG \"unknown\"").size() > 1);
    }

    @Test
    void keepsTextAsTextAndErrorsShort() {
        String value = "é', \"tpch.column-naming\" = 'STANDARD') --";
        TrinoReport report = cluster.apply(
                catalog("a\"b", "tpch", Map.of("tpch.splits-per-node", value), Map.of()),
                catalog("long", "tpch", Map.of("tpch.splits-per-node", "x".repeat(5000)), Map.of()));

        assertThat(report.catalogs().get("a\"b").error()).contains("Invalid value '" + value + "'");
        assertThat(report.catalogs().get("long").error())
                .contains("Invalid value 'xxx")
                .hasSize(1000);
    }

    @Test
    void resolvesAndRotatesSecretsOnTheWorkerWithoutShowingThem() {
        String sum = "SELECT sum(acctbal) FROM hidden.tiny.supplier";
        cluster.apply(withSecrets("DECIMAL", "918273"));
        assertThat(user.column(sum)).containsExactly("400930.00");
        Client.Query running =
                user.submit(Cluster.LONG_RESULT.replace("tpch", "hidden")).awaitRunning();

        cluster.apply(withSecrets("DOUBLE", "827364"));
        assertThat(user.column("SELECT DISTINCT typeof(acctbal) FROM hidden.tiny.supplier"))
                .containsExactly("double");
        assertThat(running.finish().values()).hasSize(Cluster.LONG_RESULT_ROWS);

        AgentSecretProvider lateWorker = new AgentSecretProvider(cluster.agent, Cluster.SECRET);
        assertThat(lateWorker.resolveSecretValue(Cluster.SECRET.idOf("918273"))).isEqualTo("918273");
        assertThatThrownBy(() -> lateWorker.resolveSecretValue("0")).hasMessage("The coordinator has no secret 0");

        assertThat(statements("CREATE CATALOG \"hidden\"")).hasSize(2).allMatch(sql -> sql.contains("'${roundhouse:"));
        assertThat(List.of(
                        cluster.coordinator.log(),
                        cluster.worker.log(),
                        statements("").toString()))
                .noneMatch(text -> text.matches("(?s).*\\b(918273|827364)\\b.*"));
    }

    @Test
    void masksASecretThatTrinoQuotes() {
        TrinoReport report =
                cluster.apply(catalog("masked", "tpch", Map.of(), Map.of("tpch.splits-per-node", " hunter2\n")));

        assertThat(report.catalogs().get("masked").error())
                .containsPattern("Invalid value ' ?\\*\\*\\* ?' for type int \\(property 'tpch.splits-per-node'\\)");
        assertThat(List.of(
                        report.toString(),
                        cluster.coordinator.log(),
                        user.get("/v1/query").toString()))
                .noneMatch(text -> text.contains("hunter2"));
    }

    private static CatalogSettings withSecrets(String numbers, String rowsPerPage) {
        return catalog(
                "hidden",
                "tpch",
                Map.of(),
                Map.of("tpch.double-type-mapping", numbers, "tpch.max-rows-per-page", rowsPerPage));
    }

    private List<String> statements(String prefix) {
        return cluster.operator()
                .get("/v1/query")
                .valueStream()
                .map(query ->
                        query.path("preparedQuery").asText(query.get("query").asText()))
                .filter(sql -> sql.startsWith(prefix))
                .toList();
    }
}
