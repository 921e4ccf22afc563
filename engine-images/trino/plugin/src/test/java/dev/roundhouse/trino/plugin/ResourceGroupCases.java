package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.LONG_RESULT;
import static dev.roundhouse.trino.plugin.Cluster.groups;
import static dev.roundhouse.trino.plugin.Cluster.patiently;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.api.resourcegroups.Units;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

abstract class ResourceGroupCases {
    private final Cluster cluster;
    private final Client user;

    ResourceGroupCases(Cluster cluster) {
        this.cluster = cluster;
        user = cluster.user();
    }

    /** Applies one root group, and sends every query to the given group. */
    private TrinoReport apply(String root, String target) {
        return cluster.apply(groups(
                "{'rootGroups':[{%s}],'selectors':[{'group':'%s'}],'cpuQuotaPeriod':'100d',".formatted(root, target)
                        + "'physicalDataScanQuotaPeriod':'1h'}"));
    }

    private JsonNode state(String path) {
        return user.get("/v1/resourceGroupState/" + path);
    }

    @Test
    void appliesANewLimitToQueriesThatWait() {
        apply("'name':'narrow','hardConcurrencyLimit':1,'maxQueued':1", "narrow");
        Client.Query running = user.submit(LONG_RESULT).awaitRunning();
        Client.Query waiting = user.submit("SELECT 1").poll();
        patiently().until(() -> state("narrow").get("numQueuedQueries").asInt() == 1);
        assertThat(user.error("SELECT 2")).startsWith("QUERY_QUEUE_FULL");

        apply("'name':'narrow','hardConcurrencyLimit':2,'maxQueued':1", "narrow");
        assertThat(waiting.finish().values()).containsExactly("1");
        assertThat(running.finish().values()).hasSize(Cluster.LONG_RESULT_ROWS);
    }

    /** For a moment after a change of shape, queries may go to a stand-in. */
    private void awaitGroup(String group) {
        patiently().until(() -> {
            String joined = user.group("SELECT 1");
            assertThat(joined.replace("~", "")).isEqualTo(group);
            return joined.equals(group);
        });
    }

    @Test
    void turnsALeafIntoAParentAndBackUnderRunningQueries() {
        String leaf = "'name':'shape','maxRunning':9";
        apply(leaf, "shape");
        Client.Query inLeaf = user.submit(LONG_RESULT).awaitRunning();

        apply(leaf + ",'subGroups':[{'name':'${USER}','maxRunning':9}]", "shape.${USER}");
        awaitGroup("shape/alice");
        Client.Query inChild = user.submit(LONG_RESULT).awaitRunning();

        apply(leaf, "shape");
        awaitGroup("shape");
        assertThat(inLeaf.finish().group()).isEqualTo("shape");
        assertThat(inChild.finish().group()).isEqualTo("shape/alice");
        assertThat(List.of(inLeaf.error(), inChild.error())).containsOnly("");

        apply(leaf + ",'subGroups':[{'name':'${USER}','maxRunning':3}]", "shape.${USER}");
        awaitGroup("shape/alice");
        assertThat(state("shape/alice").get("hardConcurrencyLimit").asInt()).isEqualTo(3);
    }

    @Test
    void changesAGroupsShapeUnderQueuedQueries() {
        String leaf = "'name':'busy','maxRunning':1,'maxQueued':9";
        apply(leaf, "busy");
        assertReshapes(leaf + ",'subGroups':[{'name':'sub','maxRunning':1,'maxQueued':9}]", "busy.sub", "busy~+/sub");
        assertReshapes(leaf, "busy", "busy~+");
    }

    private void assertReshapes(String root, String target, String standIn) {
        Client.Query running = user.submit(LONG_RESULT).awaitRunning();
        Client.Query queued = user.submit("SELECT 2").poll();

        apply(root, target);
        patiently().during(Duration.ofSeconds(2)).until(() -> queued.state().equals("QUEUED"));
        assertThat(user.group("SELECT 1")).matches(standIn);
        assertThat(running.finish().error()).isEmpty();
        assertThat(queued.finish().values()).containsExactly("2");
        awaitGroup(target.replace('.', '/'));
    }

    @Test
    void movesAGroupFromATemplateToItsOwnDeclaration() {
        String template = "{'name':'${USER}','maxRunning':2,'subGroups':[{'name':'inner','maxRunning':2}]}";
        apply("'name':'move','maxRunning':9,'subGroups':[" + template + "]", "move.${USER}.inner");
        assertThat(user.group("SELECT 1")).isEqualTo("move/alice/inner");

        apply(
                "'name':'move','maxRunning':9,'subGroups':[" + template + ",{'name':'alice','maxRunning':7}]",
                "move.alice");
        awaitGroup("move/alice");
        assertThat(state("move/alice").get("hardConcurrencyLimit").asInt()).isEqualTo(7);
    }

    @Test
    void putsRemovedSettingsBackToTheirDefaults() {
        apply("""
                'name':'reset','maxRunning':9,'schedulingPolicy':'query_priority','subGroups':[
                  {'name':'leaf','maxRunning':5,'softConcurrencyLimit':2,'maxQueued':3,'softMemoryLimit':'64MB',
                   'jmxExport':true}]""", "reset.leaf");
        user.column("SELECT 1");
        assertThat(state("reset/leaf").get("schedulingPolicy").asText()).isEqualTo("QUERY_PRIORITY");
        assertThat(metrics()).contains("reset_leaf");

        apply("'name':'reset','maxRunning':9,'subGroups':[{'name':'leaf','maxRunning':5}]", "reset.leaf");
        JsonNode leaf = state("reset/leaf");
        assertThat(leaf.get("schedulingPolicy").asText()).isEqualTo("FAIR");
        assertThat(leaf.get("softConcurrencyLimit").asInt()).isEqualTo(5);
        assertThat(leaf.get("maxQueuedQueries").asInt()).isZero();
        assertThat(leaf.get("softMemoryLimit")).isEqualTo(state("reset").get("softMemoryLimit"));
        assertThat(metrics()).doesNotContain("reset_leaf");
    }

    private String metrics() {
        return user.send("GET", "/metrics", "")
                .body()
                .lines()
                .filter(line -> line.contains("InternalResourceGroup"))
                .collect(joining("\n"))
                .replace('.', '_');
    }

    @Test
    void takesAShareOfTheClustersMemory() {
        apply("'name':'share','maxRunning':9,'softMemoryLimit':'25%'", "share");
        user.column("SELECT 1");
        long pool = Stream.of(cluster.coordinator, cluster.worker)
                .map(node -> cluster.client(node.uri()).get("/v1/status"))
                .mapToLong(status -> status.at("/memoryInfo/pool/maxBytes").asLong())
                .sum();

        assertThat(pool).isPositive();
        patiently()
                .untilAsserted(() -> assertThat(Units.bytes(
                                state("share").get("softMemoryLimit").asText()))
                        .isEqualTo(Math.round(pool / 4.0)));
    }

    @Test
    void holdsAGroupToItsCpuQuotaUntilThatIsRemoved() {
        apply("'name':'quota','maxRunning':9,'hardCpuLimit':'1ms'", "quota");
        patiently()
                .until(() -> user.error("SELECT max(comment) FROM tpch.tiny.lineitem")
                        .startsWith("QUERY_QUEUE_FULL"));

        apply("'name':'quota','maxRunning':9", "quota");
        assertThat(user.group("SELECT 1")).isEqualTo("quota");
    }

    @Test
    void keepsTheReservedGroupForTheOperator() {
        TrinoReport report = cluster.apply(
                groups("{'rootGroups':[{'name':'${SOURCE}','maxRunning':0}],'selectors':[{'group':'${SOURCE}'}]}"),
                Cluster.catalog("made_meanwhile", "memory", Map.of(), Map.of()));

        assertThat(report.catalogs().get("made_meanwhile").error()).isNull();
        assertThat(user.with("X-Trino-Source", ResourceGroups.RESERVED_GROUP).error("SELECT 1"))
                .isEqualTo("QUERY_REJECTED: The resource group roundhouse-operator is reserved");
        assertThat(user.error("SELECT 1"))
                .isEqualTo("QUERY_REJECTED: The query leaves the name of the resource group ${SOURCE} empty");
    }

    @Test
    void keepsTheLastGoodGroups() {
        TrinoReport report = apply("'name':'some','maxRunning':1", "other");

        assertThat(report.resourceGroupsError())
                .isEqualTo("resourceGroups.selectors[0].group: there is no group other");
        assertThat(report.resourceGroupsDigest()).isEqualTo(Digests.of(ResourceGroups.DEFAULT));
        assertThat(user.group("SELECT 1")).isEqualTo("global");
    }
}
