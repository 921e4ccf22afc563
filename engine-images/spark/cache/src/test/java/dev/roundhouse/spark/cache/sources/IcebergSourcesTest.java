package dev.roundhouse.spark.cache.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.SourceState;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IcebergSourcesTest {
    private final SparkSession spark = TestingSpark.lakeSession();
    private final Sources sources = new Sources(spark);
    private final String schema = spark.catalog().currentDatabase();
    private SourceState built;

    @BeforeEach
    void createTable() {
        sources.run("CREATE TABLE t (a INT, b INT) USING iceberg", "INSERT INTO t VALUES (1, 2)");
        built = sources.state("t");
    }

    @Test
    void onlyTheCurrentStateIsATable() {
        sources.run("ALTER TABLE t CREATE TAG old", "ALTER TABLE t CREATE BRANCH draft");
        String whole = "lake." + schema + ".t";
        assertThat(Tables.of(sources.relation(whole))).contains(built.table());
        assertThat(List.of(
                        "t VERSION AS OF 'old'",
                        whole + ".tag_old",
                        whole + ".branch_draft",
                        whole + ".snapshot_id_" + Details.of(built, Details.SNAPSHOT),
                        whole + ".files",
                        whole + ".changes",
                        "t WITH ('split-size' = 100)",
                        "(SELECT _file FROM t)",
                        "range(3)"))
                .allSatisfy(
                        from -> assertThat(Tables.of(sources.relation(from))).isEmpty());
    }

    @Test
    void aWriteMakesItStaleAndARollbackFreshAgain() {
        sources.run("ALTER TABLE t SET TBLPROPERTIES ('team' = 'sales')");
        assertFresh();
        sources.run("INSERT INTO t VALUES (3, 4)");
        assertStale("has changed");
        sources.run("CALL lake.system.rollback_to_snapshot('%s.t', %sL)"
                .formatted(schema, Details.of(built, Details.SNAPSHOT)));
        assertFresh();
    }

    @Test
    void aColumnThatIsAddedAgainIsAnother() {
        sources.run("ALTER TABLE t DROP COLUMN b", "ALTER TABLE t ADD COLUMN b INT");
        assertStale("other columns");
    }

    @Test
    void aTableThatIsCreatedAgainIsAnother() {
        sources.run("DROP TABLE t");
        assertThat(sources.byName(built)).get().asString().endsWith("no longer exists");
        sources.run("CREATE TABLE t (a INT, b INT) USING iceberg");
        assertStale("created again");
    }

    @Test
    void aSessionOnAnAuditBranchDoesNotReadTheTable() {
        sources.run(
                "ALTER TABLE t SET TBLPROPERTIES ('write.wap.enabled' = 'true')",
                "SET spark.wap.branch = audit",
                "INSERT INTO t VALUES (3, 4)");
        assertThat(spark.table("t").count()).isEqualTo(2);
        assertThat(Tables.of(sources.relation("t"))).isEmpty();
        assertThat(sources.inStatement(built)).isPresent();
        sources.run("RESET spark.wap.branch");
        assertFresh();
    }

    @Test
    void sparkLoadsTheTableAgainBeforeItNormalizes() {
        Dataset<?> analysed = spark.table("t");
        sources.run("INSERT INTO t VALUES (3, 4)");
        LogicalPlan relation =
                analysed.queryExecution().normalized().collectLeaves().head();
        assertThat(SourceStates.staleness(spark, built, List.of(relation))).isPresent();
    }

    @Test
    void aCatalogsCacheHidesNoWrite() {
        Sources cached = new Sources(spark.newSession());
        cached.spark().conf().set("spark.sql.catalog.lake.cache-enabled", "true");
        assertThat(cached.inStatement(built)).isEmpty();
        sources.run("INSERT INTO t VALUES (3, 4)");
        assertThat(cached.spark().table(built.table().sql()).count()).isOne();
        assertThat(cached.inStatement(built)).get().asString().contains("has changed");
    }

    @Test
    void aPinnedPlanReadsTheRecordedState() {
        LogicalPlan relation = sources.relation("t");
        Reading reading = Reading.of(spark, List.of(relation));
        sources.run("INSERT INTO t VALUES (3, 4)");
        assertThat(Dataset.ofRows(spark, relation).count()).isEqualTo(2);
        assertThat(Dataset.ofRows(spark, reading.pin(relation)).count()).isOne();
    }

    private void assertFresh() {
        assertThat(sources.inStatement(built)).isEmpty();
        assertThat(sources.byName(built)).isEmpty();
    }

    private void assertStale(String reason) {
        assertThat(sources.inStatement(built)).get().asString().contains(reason);
        assertThat(sources.byName(built)).get().asString().contains(reason);
    }
}
