package dev.roundhouse.operator.offload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.Settings;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.spark.SparkClusterStatus;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.api.trino.TrinoClusterStatus;
import dev.roundhouse.operator.Fixtures;
import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.cluster.Templates;
import dev.roundhouse.operator.kube.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffloadsTest {
    private static final String BOTH = "groups: [adhoc, etl]";
    private static final TrinoCluster ADHOC = Fixtures.cluster("adhoc", "");
    private static final Catalog LAKE = iceberg("lake", "one", BOTH);

    private final SparkCluster etl = Fixtures.spark("etl", "offload: {group: adhoc}");

    OffloadsTest() {
        Fixtures.withStatus(etl, SparkClusterStatus.class, generation("etl-1", etl.getSpec()));
    }

    @Test
    void sharesWhatBothGroupsSeeUnderSparksNames() {
        List<Catalog> catalogs = List.of(
                LAKE,
                iceberg("sparks", "one", "groups: [etl]"),
                iceberg("trinos", "one", "groups: [adhoc]"),
                Fixtures.resource(
                        Catalog.class,
                        "warehouse",
                        "{connector: hive, hive: {metastore: {uris: ['thrift://one:9083']}, warehouse: 'file:///w'}, %s}"
                                .formatted(BOTH)));
        Offloads offloads = new Offloads(List.of(ADHOC, etl), catalogs);
        Offload offload = offload(offloads, catalogs);

        assertThat(offload.catalogs()).isEqualTo(Map.of("lake", "lake", "spark_catalog", "warehouse"));
        assertThat(ClusterCatalogs.forTrino(ADHOC, "adhoc", 476, catalogs, _ -> Optional.empty())
                        .settings("another secret", List.of()))
                .filteredOn(catalog -> offload.definitions().containsKey(catalog.name()))
                .hasSize(2)
                .allMatch(catalog -> offload.definitions().get(catalog.name()).equals(catalog.definition()));
        assertThat(offloads.problems(etl)).isEmpty();
    }

    @Test
    void anOldGenerationLosesACatalogOnlyToAnEditThatMatters() {
        Catalog moved = iceberg("lake", "two", BOTH);
        Catalog tuned = iceberg("lake", "one", BOTH + ", properties: {iceberg.file-format: ORC}");

        assertThat(offload(new Offloads(List.of(ADHOC, etl), List.of(moved)), List.of(LAKE))
                        .catalogs())
                .isEmpty();
        assertThat(offload(new Offloads(List.of(ADHOC, etl), List.of(tuned)), List.of(LAKE))
                        .catalogs())
                .containsKey("lake");
        assertThat(ofSpark(List.of(tuned))).isEqualTo(ofSpark(List.of(LAKE)));
    }

    @Test
    void anEditThatChangesNoneOfSparksPropertiesReplacesNoDriver() {
        String catalog =
                "{connector: iceberg, iceberg: {warehouse: 'file:///w', jdbc: {url: 'jdbc:postgresql://db/x', %s}}, %s}";
        Catalog before =
                Fixtures.resource(Catalog.class, "lake", catalog.formatted("password: {name: old, key: key}", BOTH));
        Catalog after = Fixtures.resource(
                Catalog.class,
                "lake",
                catalog.formatted(
                        "password: {name: renamed, key: key}, driverClass: their.Driver",
                        BOTH + ", properties: {iceberg.security: READ_ONLY}"));

        assertThat(ofSpark(List.of(after))).hasSize(1).isEqualTo(ofSpark(List.of(before)));
        assertThat(offload(new Offloads(List.of(ADHOC, etl), List.of(after)), List.of(before))
                        .catalogs())
                .isEmpty();
        assertThat(offload(new Offloads(List.of(ADHOC, etl), List.of(before)), List.of(after))
                        .catalogs())
                .containsKey("lake");
    }

    @Test
    void sparksOwnConfigCountsAsACatalogsProperties() {
        SparkCluster tuned = Fixtures.spark(
                "etl",
                "offload: {group: adhoc},"
                        + " config: {spark.sql.catalog.odd.prefix: other, spark.sql.catalog.lake.clients: '4'}");
        Fixtures.withStatus(tuned, SparkClusterStatus.class, generation("etl-1", tuned.getSpec()));
        List<Catalog> catalogs = List.of(LAKE, iceberg("odd", "one", BOTH));
        Offloads offloads = new Offloads(List.of(ADHOC, tuned), catalogs);

        assertThat(offload(offloads, catalogs).catalogs()).containsOnlyKeys("lake");
        assertThat(offloads.problems(tuned))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("Catalog odd", "spec.config[spark.sql.catalog.odd.prefix]");
    }

    @ParameterizedTest
    @CsvSource({
        "properties, iceberg.security",
        "properties, hive.timestamp-precision",
        "properties, hive.parquet.time-zone",
        "properties, iceberg.hive-catalog-name",
        "sparkProperties, cache-enabled"
    })
    void aPropertyThatMayChangeValuesKeepsItsCatalogOnSpark(String field, String property) {
        List<Catalog> catalogs =
                List.of(LAKE, iceberg("odd", "one", "%s, %s: {%s: x}".formatted(BOTH, field, property)));
        Offloads offloads = new Offloads(List.of(ADHOC, etl), catalogs);

        assertThat(offload(offloads, catalogs).catalogs()).containsOnlyKeys("lake");
        assertThat(offloads.problems(etl))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("Catalog odd", "spec." + field + "[" + property + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            accessControl: {tables: [{privileges: [SELECT], filter: 'a = 1'}]}  | filter rows
            accessControl: {tables: [{columns: [{name: a, mask: 'NULL'}]}]}     | mask columns
            coordinator: {config: {deprecated.regex-library: RE2J}}             | deprecated.regex-library
            workers: {replicas: 1, jvmOptions: [-Duser.timezone=Asia/Tokyo]}    | -Duser.timezone
            jvmOptions: [-Daccess-control.config-files=/etc/theirs]             | -Daccess-control.config-files
            env: [{name: JAVA_TOOL_OPTIONS, value: -Da=b -Duser.timezone=CET}]  | -Duser.timezone
            env: [{name: TZ, value: Asia/Tokyo}]                                | TZ
            files: {session-property-config.properties: x}                      | session-property-config.properties
            """)
    void oneUnfitClusterRefusesTheGroup(String fields, String cause) {
        Offloads offloads =
                new Offloads(List.of(ADHOC, Fixtures.cluster("second", "group: adhoc, " + fields), etl), List.of(LAKE));

        assertThat(offload(offloads, List.of(LAKE)).refusal()).contains("TrinoCluster second", cause);
        assertThat(offloads.problems(etl)).singleElement().satisfies(problem -> {
            assertThat(problem.reason()).isEqualTo("OffloadRefused");
            assertThat(problem.message()).contains(cause);
        });
    }

    @Test
    void rulesThatOnlyDenyAreNoObstacle() {
        TrinoCluster strict = Fixtures.cluster(
                "adhoc",
                "jvmOptions: [-Duser.timezone=UTC], env: [{name: TZ, value: UTC}],"
                        + " accessControl: {tables: [{table: filter, columns: [{name: mask, allow: false}]}]}");
        assertThat(new Offloads(List.of(strict, etl), List.of()).problems(etl)).isEmpty();
    }

    @Test
    void aSettingCountsUntilItsGenerationHasGone() {
        TrinoCluster mended = Fixtures.withStatus(
                Fixtures.cluster("adhoc", ""),
                TrinoClusterStatus.class,
                generation(
                        "adhoc-1",
                        Fixtures.cluster("adhoc", "config: {regex-library: RE2J}")
                                .getSpec()));
        assertThat(offload(new Offloads(List.of(mended, etl), List.of()), List.of())
                        .refusal())
                .contains("regex-library");
    }

    @Test
    void theGroupMustBeTrinosAndAnEditNeedsNoNewPod() {
        assertThat(offload(new Offloads(List.of(Fixtures.spark("adhoc", ""), etl), List.of()), List.of())
                        .refusal())
                .contains("the group adhoc has no TrinoCluster");
        assertThat(Templates.needNoReplacement(
                        etl.getSpec(), Fixtures.spark("etl", "").getSpec()))
                .isTrue();
    }

    private Offload offload(Offloads offloads, List<Catalog> whenItStarted) {
        SparkSettings settings = new SparkSettings(
                1, ofSpark(whenItStarted), List.of(), etl.getSpec().sql(), false, AuditSettings.NONE);
        return offloads.byGeneration(name -> Optional.of(Map.of(Settings.FILE_NAME, Json.write(settings)))
                        .filter(_ -> name.equals("etl-1-settings")))
                .get("etl-1");
    }

    private List<CatalogSettings> ofSpark(List<Catalog> catalogs) {
        return ClusterCatalogs.forSpark(etl, "etl", catalogs, _ -> Optional.of(Map.of("key", "value")))
                .settings("secret", List.of());
    }

    private static String generation(String name, Record spec) {
        return "{generations: [{name: %s, phase: Serving, template: %s}]}"
                .formatted(name, Json.write(Templates.of(spec)));
    }

    private static Catalog iceberg(String name, String host, String fields) {
        return Fixtures.resource(
                Catalog.class,
                name,
                "{connector: iceberg, iceberg: {rest: {uri: 'http://%s'}}, %s}".formatted(host, fields));
    }
}
