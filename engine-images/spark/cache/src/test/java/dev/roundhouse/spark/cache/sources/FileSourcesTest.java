package dev.roundhouse.spark.cache.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.SourceState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourcesTest {
    private final SparkSession spark = TestingSpark.session();
    private final Sources sources = new Sources(spark);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"plain", "partitioned", "path", "partitioned path"})
    void everyChangeToItsFilesCounts(String kind) throws IOException {
        String in = kind.startsWith("partitioned") ? "p=1/" : "";
        Path file = write(in + "one.csv", "1");
        String from = kind.endsWith("path") ? "csv.`" + folder + "`" : table(!in.isEmpty());
        SourceState built = sources.state(from);

        write(in + "_SUCCESS", "done");
        write(in + ".hidden.csv", "2");
        write(in + "_temporary/0/two.csv", "2");
        write(in + "empty.csv", "");
        assertFresh(built);

        Path second = write(in + "two.csv", "2");
        assertStale(built, "has changed");
        Files.delete(second);
        assertFresh(built);

        FileTime written = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(write(in + "one.csv", "3"), FileTime.fromMillis(written.toMillis() + 1));
        assertStale(built, "has changed");
        Files.setLastModifiedTime(write(in + "one.csv", "33"), written);
        assertStale(built, "has changed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSessionWithAnOldListingGetsWhatItWouldRead(boolean partitioned) throws IOException {
        String in = partitioned ? "p=1/" : "";
        write(in + "one.csv", "1");
        assertThat(spark.table(table(partitioned)).count()).isOne();
        write(in + "two.csv", "2");
        SourceState built = sources.otherSession().state("t");

        assertThat(spark.table("t").count()).isOne();
        assertThat(sources.inStatement(built)).get().asString().contains("old listing");
        sources.run("REFRESH TABLE t");
        assertFresh(built);
    }

    @Test
    void partitionsAreThoseOfTheCatalog() throws IOException {
        write("p=1/one.csv", "1");
        SourceState built = sources.state(table(true));
        write("p=2/two.csv", "2");
        sources.run("ALTER TABLE t ADD PARTITION (p = 9)");
        assertFresh(built);

        sources.run("ALTER TABLE t ADD PARTITION (p = 3) LOCATION '"
                + write("_apart/three.csv", "3").getParent() + "'");
        assertStale(built, "has changed");
        SourceState apart = sources.state("t");
        write("_apart/four.csv", "4");
        assertStale(apart, "has changed");

        SourceState named = sources.otherSession().state("t");
        sources.run(
                "ALTER TABLE t DROP PARTITION (p = 3)",
                "ALTER TABLE t ADD PARTITION (p = 4) LOCATION '" + folder + "/_apart'");
        assertStale(named, "has changed");
    }

    @Test
    void aLocationsPatternIsExpandedAgain() throws IOException {
        write("a/one.csv", "1");
        sources.run("CREATE TABLE t (a INT) USING csv LOCATION '" + folder + "/*'");
        SourceState built = sources.state("t");
        assertFresh(built);
        write("b/two.csv", "2");
        assertStale(built, "has changed");
    }

    @Test
    void severalPathsHaveANameThatSparkReads() throws IOException {
        write("a,1/one.csv", "1");
        write("b[2]/two.csv", "2");
        SourceState built = sources.state("csv.`" + folder + "/*`");
        assertThat(sources.state(built.table().sql()))
                .extracting(SourceState::table, SourceState::fingerprint)
                .containsExactly(built.table(), built.fingerprint());
    }

    @Test
    void optionsAndColumnsCount() throws IOException {
        write("one.csv", "1");
        SourceState built = sources.state(table(false));
        sources.run("ALTER TABLE t SET TBLPROPERTIES ('team' = 'sales')", "ANALYZE TABLE t COMPUTE STATISTICS NOSCAN");
        assertFresh(built);
        sources.run("ALTER TABLE t SET SERDEPROPERTIES ('header' = 'true')", "REFRESH TABLE t");
        assertStale(built, "other columns or options");
        sources.run("DROP TABLE t", "CREATE TABLE t (a STRING) USING csv LOCATION '" + folder + "'");
        assertStale(built, "other columns or options");
    }

    @Test
    void theTimeZoneCountsWhereTextIsParsed() throws IOException {
        write("one.csv", "2020-01-01 00:00:00");
        sources.run("CREATE TABLE times (a TIMESTAMP) USING csv LOCATION '" + folder + "'");
        SourceState times = sources.state("times");
        SourceState numbers = sources.state(table(false));
        sources.run("SET TIME ZONE 'Asia/Tokyo'");
        assertThat(sources.inStatement(times)).get().asString().contains("time zone UTC");
        assertFresh(numbers);
    }

    @Test
    void whatDependsOnTheQueryIsNoTable() throws IOException {
        write("one.csv", "1");
        sources.run(
                "CREATE TABLE dropping (a INT) USING csv OPTIONS (mode 'dropMalformed') LOCATION '" + folder + "'",
                "CREATE TABLE corrupt (a INT, _corrupt_record STRING) USING csv LOCATION '" + folder + "'");
        assertThat(List.of(
                        "dropping",
                        "corrupt",
                        table(false) + " WITH ('header' = 'true')",
                        "(SELECT _metadata.file_name FROM t)",
                        "csv.`" + folder + "` WITH ('header' = 'true')"))
                .allSatisfy(
                        from -> assertThat(Tables.of(sources.relation(from))).isEmpty());
    }

    @Test
    void sparksOwnCacheNeitherBuildsNorIsOvertaken() throws IOException {
        write("one.csv", "1");
        sources.run("CACHE TABLE " + table(false));
        try {
            write("two.csv", "2");
            Sources other = sources.otherSession();
            LogicalPlan relation = other.relation("t");
            Reading reading = Reading.of(other.spark(), List.of(relation));
            assertThat(other.spark().table("t").count()).isOne();
            assertThat(Dataset.ofRows(other.spark(), reading.pin(relation)).count())
                    .isEqualTo(2);
            assertThat(other.inStatement(reading.states().getFirst()))
                    .get()
                    .asString()
                    .contains("Spark's own cache");
        } finally {
            sources.run("UNCACHE TABLE t");
        }
    }

    @Test
    void aBuildIsDisturbedOnlyByChangesToWhatItRead() throws IOException {
        write("p=1/one.csv", "1");
        LogicalPlan relation = sources.relation(table(true));
        Reading reading = Reading.of(spark, List.of(relation));
        write("p=1/two.csv", "2");
        assertThat(Dataset.ofRows(spark, reading.pin(relation)).count()).isOne();
        assertThat(reading.disturbed()).isEmpty();
        write("p=1/one.csv", "11");
        assertThat(reading.disturbed()).isPresent();
    }

    @Test
    void manyPartitionsAreCheckedWithoutAJob() throws IOException, TimeoutException {
        for (int i = 0; i < 40; i++) {
            write("p=" + i + "/one.csv", "1");
        }
        table(true);
        String group = folder.toString();
        spark.sparkContext().setJobGroup(group, "", false);
        try {
            assertFresh(sources.state("t"));
            assertThat(jobs(group)).isEmpty();
            assertThat(spark.table("t").inputFiles()).hasSize(40);
            assertThat(jobs(group)).isNotEmpty();
        } finally {
            spark.sparkContext().clearJobGroup();
        }
    }

    private int[] jobs(String group) throws TimeoutException {
        spark.sparkContext().listenerBus().waitUntilEmpty();
        return spark.sparkContext().statusTracker().getJobIdsForGroup(group);
    }

    private String table(boolean partitioned) {
        String columns = partitioned ? "(a INT, p INT) USING csv PARTITIONED BY (p)" : "(a INT) USING csv";
        sources.run("CREATE TABLE t " + columns + " LOCATION '" + folder + "'");
        if (partitioned) {
            sources.run("MSCK REPAIR TABLE t");
        }
        return "t";
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private void assertFresh(SourceState built) {
        assertThat(sources.inStatement(built)).isEmpty();
        assertThat(sources.byName(built)).isEmpty();
    }

    private void assertStale(SourceState built, String reason) {
        assertThat(sources.inStatement(built)).get().asString().contains(reason);
        assertThat(sources.byName(built)).get().asString().contains(reason);
    }
}
