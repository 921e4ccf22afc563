package dev.roundhouse.spark.acceptance.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.api.audit.HistoryRequest;
import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.live.Closing;
import dev.roundhouse.api.live.Drain;
import dev.roundhouse.api.live.SparkRequest;
import dev.roundhouse.api.live.Wait;
import dev.roundhouse.spark.acceptance.Records;
import dev.roundhouse.spark.acceptance.SharedSpark;
import dev.roundhouse.spark.testing.ConnectClient;
import dev.roundhouse.spark.testing.SparkProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedSpark.Resolver.class)
class ConnectIT {
    private static SparkProcess driver;
    private static ConnectClient client;

    @BeforeAll
    static void startClient(SharedSpark spark) {
        driver = spark.process();
        client = new ConnectClient(
                "127.0.0.1", driver.wiring().connect().port(), SharedSpark.CONNECT_TOKEN, driver.authorityFile());
    }

    @AfterAll
    static void stopClient() {
        client.close();
    }

    @BeforeEach
    void openSession() {
        client.newSession(SharedSpark.CONNECT_TOKEN);
    }

    @Test
    void runsADataFrameJob() {
        assertThat(client.sumsByRemainder(1000)).containsExactly("0,166833", "1,166167", "2,166500");
    }

    @Test
    void refusesAMissingOrWrongToken() {
        client.newSession(null);
        assertThatIllegalStateException()
                .isThrownBy(() -> client.sumsByRemainder(10))
                .withMessageContainingAll("UNAUTHENTICATED", "A token is needed");

        client.newSession(SharedSpark.CONNECT_TOKEN + "x");
        assertThatIllegalStateException()
                .isThrownBy(() -> client.sumsByRemainder(10))
                .withMessageContainingAll("UNAUTHENTICATED", "The token is wrong");
    }

    @Test
    void sharesCatalogsWithSql() throws SQLException {
        client.sql("CREATE TABLE lake.connect.numbers USING iceberg AS SELECT 42 AS n");

        assertThat(value("SELECT n FROM lake.connect.numbers")).isEqualTo("42");
    }

    @Test
    void makesAndUsesARelationalCache() {
        client.sql("CREATE TABLE lake.connect.prices USING iceberg AS SELECT id AS price FROM range(4)");
        String query = "SELECT sum(price) AS total FROM lake.connect.prices";

        assertThat(client.sql("CACHE TABLE lake.connect.total USING parquet AS " + query))
                .singleElement()
                .asString()
                .startsWith("lake.connect.total,built,1,");
        assertThat(client.sql("EXPLAIN " + query).getFirst()).contains("Used lake.connect.total");
        assertThat(client.sql("SELECT total FROM lake.connect.total")).containsExactly("6");
        assertThat(client.sql("SHOW CACHES LIKE 'lake.connect.*'").getFirst()).startsWith("lake.connect.total,fresh,");
        assertThat(client.sql("DROP CACHE lake.connect.total")).isEmpty();
        assertThatIllegalStateException()
                .isThrownBy(() -> client.sql("REFRESH CACHE lake.connect.total"))
                .withMessageContaining("There is no cache lake.connect.total.");
    }

    @Test
    void eachExecutionHasARecord() {
        Records records = new Records(driver);
        Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        client.sumsByRemainder(777);
        client.sql("CREATE TABLE lake.connect.recorded USING iceberg AS SELECT 1 AS n");
        assertThatIllegalStateException().isThrownBy(() -> client.sql("TABLE lake.connect.missing"));

        QueryRecord frame = records.one(
                record -> !record.started().isBefore(start) && record.usage().inputRows() >= 777);
        assertThat(frame.statement().sql()).matches("-- Spark Connect DataFrame: [A-Z_]+");
        assertThat(frame.usage().outputRows()).isEqualTo(3);
        assertThat(frame.client().source()).isEqualTo("spark-connect");
        assertThat(frame.client().user()).isNotEmpty();
        assertThat(frame.client().verified()).isFalse();
        QueryRecord write = records.one(record -> record.statement().sql().contains("connect.recorded"));
        assertThat(write.outcome()).isEqualTo(QueryRecord.Outcome.FINISHED);
        assertThat(write.statement().tables()).containsExactly("lake.connect.recorded");
        assertThat(records.one(record -> record.statement().sql().contains("connect.missing"))
                        .failure()
                        .name())
                .isEqualTo("TABLE_NOT_FOUND");
    }

    @Test
    void theConsoleCanKillAnExecution() {
        Records records = new Records(driver);
        String sql = "SELECT max(hash(id, 'connect')) FROM range(0, 1000000000000000, 1, 1)";
        CompletableFuture<?> reading = CompletableFuture.runAsync(() -> client.sql(sql));
        String id = await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> driver.metrics().get("roundhouse_spark_active_tasks") > 0
                                ? records.history(Records.filter(null, sql))
                                : List.<QueryRecord>of(),
                        found -> found.size() == 2)
                .getFirst()
                .id();

        driver.history(new HistoryRequest(Records.filter(id, null), "root"));

        assertThatThrownBy(() -> reading.get(2, TimeUnit.MINUTES)).hasMessageContaining("OPERATION_CANCELED");
        QueryRecord killed = records.one(record -> record.id().equals(id));
        assertThat(killed.outcome()).isEqualTo(QueryRecord.Outcome.CANCELED);
        assertThat(killed.failure().message()).isEqualTo("Query killed by root.");
    }

    @Test
    void isNotBoundByWhatSqlMayDo(@TempDir Path folder) throws Exception {
        String query = "SELECT value FROM text.`" + Files.writeString(folder.resolve("note.txt"), "hello") + "`";

        assertThat(client.sql(query)).containsExactly("hello");
        assertThatThrownBy(() -> value(query)).hasMessageContaining("localFolders");
    }

    /** The UI, the executors and SQL's variables all show what is in these places. */
    @Test
    void theTokenIsInNoPropertyVariableOrLog() {
        assertThat(client.sql("SELECT '${env:SPARK_CONNECT_AUTHENTICATE_TOKEN}', '${spark.connect.authenticate.token}',"
                        + " reflect('java.lang.System', 'getenv'), reflect('java.lang.System', 'getProperties')"))
                .singleElement()
                .asString()
                .contains(driver.wiring().connect().tokenFile())
                .doesNotContain(SharedSpark.CONNECT_TOKEN);
        assertThat(driver.log()).doesNotContain(SharedSpark.CONNECT_TOKEN);
    }

    @Test
    void aDrainWaitsUntilTheClientHasAllOfItsRows() {
        client.beginReading("SELECT id FROM range(0, 100000, 1, 4)");

        await().atMost(Duration.ofMinutes(2))
                .during(Duration.ofSeconds(2))
                .until(ConnectIT::drain, drain -> drain.waitsFor() == Wait.QUERIES && executions(drain) == 1);

        assertThat(client.finishReading()).isEqualTo(100_000);
        await().atMost(Duration.ofMinutes(2)).until(ConnectIT::drain, drain -> executions(drain) == 0);
    }

    /** Other tests may have left queries on this driver. Only Connect's ids are UUIDs. */
    private static long executions(Drain drain) {
        return drain.queryIds().stream()
                .filter(id -> id.matches("[0-9a-f-]{36}"))
                .count();
    }

    private static Drain drain() {
        return driver.exchange(new SparkRequest(null, new Closing("connect", true, 1), null))
                .drains()
                .get("connect");
    }

    private static String value(String query) throws SQLException {
        try (Connection connection = driver.connect("ana");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
