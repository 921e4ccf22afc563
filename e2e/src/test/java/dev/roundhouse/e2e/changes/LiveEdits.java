package dev.roundhouse.e2e.changes;

import static dev.roundhouse.e2e.Sandbox.manifest;
import static dev.roundhouse.e2e.Sandbox.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.function.SqlFunction;
import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.load.Check;
import dev.roundhouse.e2e.load.Checks;
import dev.roundhouse.e2e.load.LoadedCluster;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** Edits that restart nothing. */
record LiveEdits(Rig rig) {
    void addAndRemoveACatalog() throws Exception {
        withNoRestart("Adding and removing a catalog", rig.checks(), _ -> {
            rig.sandbox.apply(manifest("Catalog", "added", "{connector: tpch}"));
            rig.sandbox.awaitReady(Catalog.class, "added");
            assertThat(rig.client().value(Sandbox.Q6.replace("tpch", "added"))).isEqualTo(Sandbox.Q6_ANSWER);
            rig.sandbox.delete(Catalog.class, "added");
            patiently("the catalog to go")
                    .until(() -> !rig.client().column("SHOW CATALOGS").contains("added"));
        });
    }

    /** Several times, since a query would have to meet a gap of milliseconds. */
    void changeTheCatalog() throws Exception {
        withNoRestart("Changing the catalog that the load reads", rig.checks(), load -> {
            for (String application : List.of("second", "third", "fourth", "fifth")) {
                rig.database.applyCatalog(application);
                awaitAnswer("SELECT application FROM shop.public.caller", application);
            }
            load.awaitPresentQueries();
        });
    }

    void rotateThePassword() throws Exception {
        withNoRestart("Rotating that catalog's password", rig.checks(), load -> {
            String login = "SELECT login FROM shop.public.caller";
            assertThat(rig.client().value(login)).isEqualTo("blue");
            rig.database.handOut("green");
            awaitAnswer(login, "green");
            load.awaitPresentQueries();
            assertThat(rig.database.revoke("blue"))
                    .as("sessions of the old login")
                    .isZero();
            load.awaitNewQueries();
            assertThat(rig.client().value(login)).isEqualTo("green");
        });
    }

    /** The load's own group goes too, while its long queries run in it. */
    void editResourceGroups() throws Exception {
        String groups = """
                spec:
                  resourceGroups:
                    rootGroups: [{name: %1$s, hardConcurrencyLimit: 50, maxQueued: 200}, {name: reports, hardConcurrencyLimit: %2$d, maxQueued: 0}]
                    selectors: [{user: rex, group: reports}, {group: %1$s}]
                """;
        Client rex = rig.client().as("rex");
        rig.cluster.patch(groups.formatted("everyone", 5));
        rig.cluster.awaitSettled();
        withNoRestart("Editing resource groups", rig.checks(), _ -> {
            try (Connection connection = rex.connect();
                    Statement statement = connection.createStatement();
                    ResultSet unread = statement.executeQuery(Checks.MANY_ROWS)) {
                assertThat(unread.next()).isTrue();
                assertThat(rex.column(LoadedCluster.OWN_GROUP)).containsExactly("reports", "reports");

                rig.cluster.patch(groups.formatted("renamed", 1));
                rig.cluster.awaitSettled();
                assertThatThrownBy(() -> rex.column("SELECT 1"))
                        .hasMessageContaining("Too many queued queries for \"reports\"");
                assertThat(rig.client().as("newcomer").value(LoadedCluster.OWN_GROUP))
                        .isEqualTo("renamed");
            }
        });
    }

    void editAFunction() throws Exception {
        String call = "SELECT sum(with_tax(n)) FROM TABLE(sequence(1, 4)) AS t(n)";
        applyFunction(2);
        rig.sandbox.awaitReady(SqlFunction.class, "with-tax");
        assertThat(rig.client().value(call)).isEqualTo("20");
        try {
            withNoRestart("Editing a function", rig.checks(Check.of("function", call, "20", "30")), _ -> {
                applyFunction(3);
                awaitAnswer(call, "30");
                rig.sandbox.awaitReady(SqlFunction.class, "with-tax");
            });
        } finally {
            rig.sandbox.delete(SqlFunction.class, "with-tax");
        }
    }

    private void applyFunction(int factor) {
        rig.sandbox.apply(manifest(
                "SqlFunction",
                "with-tax",
                "definition: FUNCTION with_tax(x bigint) RETURNS bigint RETURN x * " + factor));
    }

    /** It asks with no pause, and fails if one of its queries does. */
    private void awaitAnswer(String sql, String answer) {
        patiently("the answer " + answer)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> rig.client().value(sql), answer::equals);
    }

    private void withNoRestart(String scenario, List<Check> checks, Rig.Change change) throws Exception {
        String generation = rig.cluster.generation();
        Set<String> workers = rig.cluster.workerIds();
        rig.lossless(scenario, checks, change);
        assertThat(rig.cluster.generation()).isEqualTo(generation);
        assertThat(rig.cluster.workerIds()).isEqualTo(workers);
    }
}
