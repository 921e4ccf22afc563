package dev.roundhouse.trino.plugin;

import static dev.roundhouse.trino.plugin.Cluster.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.AccessSettings;
import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

abstract class FunctionCases {
    private final Cluster cluster;
    private final Client user;

    FunctionCases(Cluster cluster) {
        this.cluster = cluster;
        user = cluster.user();
    }

    private Map<String, Outcome> apply(FunctionSettings... functions) {
        return cluster.apply(AccessSettings.NONE, functions).functions();
    }

    private static FunctionSettings constant(String resource, String name, String value) {
        return function(resource, "FUNCTION " + name + "() RETURNS int RETURN " + value);
    }

    @Test
    void takesDefinitionsAsPeoplePasteThem() {
        Map<String, Outcome> outcomes = apply(
                function(
                        "a",
                        "\uFEFF-- it's; mine\r\ncreate /* x */ or replace\r\nfunction Twice(x bigint)\r\nRETURNS bigint\r\nBEGIN\r\n RETURN 2 * x;\r\nEND; -- done\r\n"),
                function(
                        "b",
                        "CREATE FUNCTION twice(x varchar) RETURNS varchar SECURITY INVOKER RETURN x || ';\r\n--' || x;"),
                function(
                        "c",
                        "FUNCTION \"odd \"\"name\"(\"a\nb\" int) RETURNS row(\"c\nd\" varchar) COMMENT 'SECURITY DEFINER' RETURN row(current_user)"));

        assertThat(outcomes.values()).allMatch(outcome -> outcome.error() == null, outcomes.toString());
        assertThat(user.column("SELECT sum(twice(regionkey)) FROM tpch.tiny.region"))
                .containsExactly("20");
        assertThat(user.column("SELECT twice('é')")).containsExactly("é;\n--é");
        assertThat(user.column("SELECT \"odd \"\"name\"(1)[1]")).containsExactly("alice");
        assertThat(user.column("SHOW FUNCTIONS LIKE 'twice'")).hasSize(2);
        assertThat(user.column("SHOW CATALOGS")).containsExactly("system", "tpch");
        assertThat(user.column("SELECT DISTINCT table_catalog FROM system.jdbc.schemas"))
                .doesNotContain("roundhouse");

        apply();
        assertThat(user.error("SELECT twice(1)")).startsWith("FUNCTION_NOT_FOUND");
    }

    @Test
    void editsAFunctionAndItsCallerWithNoGap() {
        apply(constant("caller", "total", "part0() + 10"), constant("callee", "part0", "0"));
        try (Traffic traffic =
                new Traffic(user, "SELECT total()", "SELECT max(total() + regionkey) FROM tpch.tiny.region")) {
            for (int part = 1; part <= 4; part++) {
                apply(
                        constant("caller", "total", "part" + part + "() + " + (10 - part)),
                        constant("callee", "part" + part, String.valueOf(part)));
            }
            traffic.awaitRound();
            assertThat(traffic.answers()).containsExactlyInAnyOrder("10", "14");
        }
        assertThat(user.column("SHOW FUNCTIONS LIKE 'part_'")).containsExactly("part4");
    }

    @Test
    void keepsTheWorkingVersionThroughABadEdit() {
        FunctionSettings caller = constant("caller", "caller", "kept()");
        apply(caller, constant("kept", "kept", "7"));

        Map.of(
                        "CREATE FUNCTION kept()\nRETURNS int RETURN nothing",
                                "line 2:20: Column 'nothing' cannot be resolved",
                        "FUNCTION kept() RETURNS int RETURN kept()", "Recursive language functions",
                        "FUNCTION kept() RETURNS int RETURN caller()", "Recursive language functions",
                        "FUNCTION kept() RETURNS int RETURN 1; DROP CATALOG tpch", "mismatched input ';'",
                        "DROP CATALOG tpch", "A definition has the form",
                        "FUNCTION tpch.tiny.kept() RETURNS int RETURN 1", "no catalog or schema",
                        "FUNCTION kept() RETURNS int security definer RETURN 1", "SECURITY DEFINER is not allowed",
                        "FUNCTION abs(x varchar) RETURNS int RETURN 1", "built-in function named abs",
                        "FUNCTION coalesce(x int) RETURNS int RETURN 1", "built-in function named coalesce",
                        "FUNCTION now() RETURNS int RETURN 1", "built-in function named now")
                .forEach((definition, error) -> {
                    Outcome outcome =
                            apply(caller, function("kept", definition)).get("kept");
                    assertThat(outcome.error()).as(definition).contains(error);
                    assertThat(outcome.usable()).isTrue();
                });
        assertThat(user.column("SELECT caller()")).containsExactly("7");
    }

    @Test
    void reportsACallerWhoseCalleeHasGone() {
        FunctionSettings top = constant("top", "top", "middle()");
        FunctionSettings middle = constant("middle", "middle", "bottom()");
        FunctionSettings bottom = constant("bottom", "bottom", "3");
        apply(top, middle, bottom);

        cluster.send(cluster.next(
                ResourceGroups.DEFAULT, AccessSettings.NONE, List.of(top, middle), TrinoSettings.LastGood.NONE));
        assertThat(cluster.awaitSettled().functions().values())
                .allMatch(outcome -> !outcome.usable() && outcome.error().contains("'bottom' not registered"));

        assertThat(apply(top, middle, bottom).get("top").confirms(top)).isTrue();
        assertThat(user.column("SELECT top()")).containsExactly("3");
    }

    @Test
    void givesASignatureToTheOlderResource() {
        FunctionSettings younger = function("younger", "FUNCTION same(x integer) RETURNS int RETURN 2");
        apply(constant("older", "other", "0"), younger);

        Outcome outcome = apply(function("older", "FUNCTION SAME(y int) RETURNS int RETURN 1"), younger)
                .get("younger");
        assertThat(outcome)
                .isEqualTo(new Outcome(
                        younger.version(), "The older SqlFunction older already defines same(integer)", false));
        assertThat(user.column("SELECT same(0)")).containsExactly("1");

        apply(younger);
        assertThat(user.column("SELECT same(0)")).containsExactly("2");
    }

    @Test
    void keepsItsCatalogFromUsers() {
        apply(constant("kept", "kept", "7"));
        assertThat(List.of(
                        user.error("CREATE OR REPLACE FUNCTION roundhouse.functions.kept() RETURNS int RETURN 8"),
                        user.error("DROP FUNCTION roundhouse.functions.kept()")))
                .allMatch(error -> error.contains("managed through SqlFunction resources"));
        assertThat(user.column("SELECT kept()")).containsExactly("7");

        Map<String, Outcome> catalogs = cluster.apply(
                        Cluster.catalog("roundhouse", "memory", Map.of(), Map.of()),
                        Cluster.catalog("copy", "roundhouse", Map.of(), Map.of()))
                .catalogs();
        assertThat(List.of(catalogs.get("roundhouse"), catalogs.get("copy")))
                .allMatch(outcome -> outcome.error().contains("the operator's own"));
    }
}
