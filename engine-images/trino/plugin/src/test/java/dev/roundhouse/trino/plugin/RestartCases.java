package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.access;
import static dev.roundhouse.trino.plugin.Cluster.catalog;
import static dev.roundhouse.trino.plugin.Cluster.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.AccessSettings;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class RestartCases {
    private final Cluster cluster;

    RestartCases(Cluster cluster) {
        this.cluster = cluster;
    }

    @Test
    void fallsBackToTheLastGoodSettingsAndStaysShutWithoutRules() throws IOException {
        AccessSettings badRules = access("{'tabels':[]}");
        CatalogSettings badCatalog = catalog("sales", "tpch", Map.of("nonsense", "1"), Map.of());
        List<FunctionSettings> functions = List.of(
                function("caller", "FUNCTION caller(x bigint) RETURNS bigint RETURN twice(x)"),
                function("twice", "FUNCTION twice(x bigint) RETURNS bigint RETURN y"));
        List<CatalogSettings> goodCatalogs = List.of(catalog("sales", "tpch", Map.of(), Map.of()));
        List<FunctionSettings> goodFunctions =
                List.of(function("twice", "FUNCTION twice(x bigint) RETURNS bigint RETURN 2 * x"));
        cluster.store(Json.write(cluster.next(
                ResourceGroups.DEFAULT,
                badRules,
                functions,
                new TrinoSettings.LastGood(goodCatalogs, goodFunctions, null),
                badCatalog)));
        cluster.coordinator.restart();

        TrinoReport shut = cluster.awaitReport(
                report -> report.access() != null && !report.functions().isEmpty());
        assertThat(shut.access().error()).contains("tabels");
        assertThat(List.of(shut.started(), shut.access().usable())).containsOnly(false);
        assertThat(cluster.readiness()).isEqualTo(503);
        String sql = "SELECT max(caller(regionkey)) FROM sales.tiny.region";
        assertThat(cluster.user().error(sql)).startsWith("SERVER_STARTING_UP");
        assertThat(cluster.user().send("GET", "/v1/query", "").statusCode()).isNotEqualTo(200);

        AccessSettings goodRules = access("{'tables':[{'privileges':['SELECT'],'filter':'regionkey < 4'}]}");
        cluster.send(cluster.next(
                ResourceGroups.DEFAULT,
                badRules,
                functions,
                new TrinoSettings.LastGood(goodCatalogs, goodFunctions, goodRules),
                badCatalog));
        TrinoReport open = cluster.awaitSettled();
        assertThat(List.of(
                        open.access(),
                        open.catalogs().get("sales"),
                        open.functions().get("twice")))
                .allMatch(outcome -> outcome.usable() && outcome.error() != null);
        assertThat(cluster.user().column(sql)).containsExactly("6");
        cluster.awaitReport(report -> !report.activity().provenWorkers().isEmpty());
    }
}
