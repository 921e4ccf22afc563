package dev.roundhouse.trino.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.trino.plugin.identity.OperatorPrincipal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

abstract class IdentityCases {
    private final Cluster cluster;

    IdentityCases(Cluster cluster) {
        this.cluster = cluster;
    }

    private Client user(String protocol) {
        return protocol.equals("http") ? cluster.user() : cluster.user().with("X-Forwarded-Proto", protocol);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void servesOrdinaryClients(String protocol) {
        Client user = user(protocol);
        assertThat(user.column("SELECT upper(name) FROM tpch.tiny.region WHERE regionkey = 2"))
                .containsExactly("ASIA");
        assertThat(user.column("SHOW TABLES FROM tpch.tiny")).hasSize(8);
        assertThat(
                        user.column(
                                "SELECT column_name FROM tpch.information_schema.columns WHERE table_schema = 'tiny' AND table_name = 'region'"))
                .containsExactlyInAnyOrder("regionkey", "name", "comment");
        assertThat(user.as("bob").column("SELECT user FROM system.runtime.queries"))
                .contains("alice", "bob");
        assertThat(user.send("GET", "/metrics?name%5B%5D=trino_execution_name_QueryManager_RunningQueries", "")
                        .body())
                .contains("trino_execution_name_QueryManager_RunningQueries");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void refusesTheOperatorsNameToOthers(String protocol) {
        Client user = user(protocol);
        String reserved = "PERMISSION_DENIED: Access Denied: The user name roundhouse-operator is reserved";
        Client claimant = user.as(OperatorPrincipal.USER);

        assertThat(claimant.error("SELECT 1")).isEqualTo(reserved);
        assertThat(claimant.with(OperatorPrincipal.TOKEN_HEADER, "wrong").error("SELECT 1"))
                .isEqualTo(reserved);
        assertThat(claimant.with("X-Trino-Original-User", "alice").error("SELECT 1"))
                .isEqualTo(reserved);
        assertThat(user.error("SET SESSION AUTHORIZATION \"roundhouse-operator\""))
                .isEqualTo(reserved);
        assertThat(claimant.send("GET", "/v1/query", "").statusCode()).isNotEqualTo(200);
    }

    @Test
    void refusesAWrongToken() {
        assertThat(cluster.operator()
                        .with(OperatorPrincipal.TOKEN_HEADER, "wrong")
                        .send("GET", "/v1/query", "")
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void refusesCatalogStatementsToUsers() {
        assertThat(cluster.user().error("DROP CATALOG tpch")).contains("PERMISSION_DENIED", "Catalog resources");
        assertThat(cluster.user().error("CREATE CATALOG mine USING tpch"))
                .contains("PERMISSION_DENIED", "Catalog resources");
    }

    @Test
    void keepsTheRefusalsOfTrinosDefault() {
        assertThat(cluster.user().error("SET SESSION AUTHORIZATION bob")).contains("cannot impersonate user bob");
        assertThat(cluster.user()
                        .with("Content-Type", "application/json")
                        .send("PUT", "/v1/info/state", "\"ACTIVE\"")
                        .statusCode())
                .isEqualTo(403);
    }

    @Test
    void hidesTheOperatorsQueries() {
        JsonNode query = cluster.operator()
                .get("/v1/query?state=FINISHED")
                .valueStream()
                .filter(candidate -> candidate.at("/session/user").asText().equals(OperatorPrincipal.USER))
                .findFirst()
                .orElseThrow();
        String path = "/v1/query/" + query.get("queryId").asText();
        Client user = cluster.user();

        assertThat(query.at("/resourceGroupId/0").asText()).isEqualTo(ResourceGroups.RESERVED_GROUP);
        assertThat(user.column("SELECT user FROM system.runtime.queries"))
                .contains("alice")
                .doesNotContain(OperatorPrincipal.USER);
        assertThat(user.send("GET", path, "").statusCode()).isEqualTo(403);
        assertThat(user.send("DELETE", path, "").statusCode()).isEqualTo(403);
    }

    @Test
    void takesTheUserAndGroupsThatARouterVouchesFor() {
        cluster.requireRouter(
                Cluster.groups(
                        "{'rootGroups': [{'name': 'sales', 'maxRunning': 5}], 'selectors': [{'userGroup': 'sales, eu', 'group': 'sales'}]}"));
        Client vouched = cluster.router("zo%C3%AB", "sales%2C+eu,staff");

        assertThat(vouched.column("SELECT current_user")).containsExactly("zoë");
        assertThat(vouched.column("SELECT * FROM UNNEST(current_groups())"))
                .containsExactlyInAnyOrder("sales, eu", "staff");
        assertThat(cluster.router("zo%C3%AB", "").group("SELECT 1"))
                .as("the same name with no groups")
                .isEqualTo("QUERY_REJECTED");
        assertThat(vouched.group("SELECT 1")).isEqualTo("sales");
        assertThat(vouched.error("DROP CATALOG tpch")).contains("PERMISSION_DENIED");
        assertThat(cluster.router(OperatorPrincipal.USER, "").error("DROP CATALOG tpch"))
                .contains("is reserved");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void refusesUsersWhoGoRoundARequiredRouter(String protocol) {
        cluster.requireRouter(ResourceGroups.DEFAULT);
        assertThat(cluster.router("alice", "").column("SELECT 1")).containsExactly("1");

        assertThat(user(protocol).error("SELECT 1")).contains("only through a router");
        assertThat(user(protocol).send("GET", "/v1/query", "").statusCode()).isNotEqualTo(200);
        assertThat(cluster.router("alice", "")
                        .with(RouterIdentity.TOKEN_HEADER, "wrong")
                        .send("POST", "/v1/statement", "SELECT 1")
                        .statusCode())
                .isEqualTo(401);

        Client monitor = user(protocol).as(RouterIdentity.MONITOR_USER);
        assertThat(monitor.send("GET", "/v1/resourceGroupState/global", "").statusCode())
                .isEqualTo(403);
        assertThat(cluster.router(RouterIdentity.MONITOR_USER, "").error("SELECT 1"))
                .contains("PERMISSION_DENIED");
        assertThat(cluster.router(RouterIdentity.MONITOR_USER, "").get("/v1/query"))
                .isNotEmpty();
    }
}
