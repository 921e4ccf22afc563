package dev.roundhouse.verifier;

import static dev.roundhouse.verifier.VerifierIT.control;
import static dev.roundhouse.verifier.VerifierIT.test;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.verifier.replay.Finding;
import dev.roundhouse.verifier.replay.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

abstract class CommandCases {
    private static final String ON_TEST = "current_timezone() <> 'UTC'";
    private static final String ENDLESS = "SELECT count(*) AS %s FROM tpch.sf100000.lineitem WHERE quantity > 1";

    @TempDir
    Path folder;

    private Outcome outcome;
    private List<Finding> findings;

    @Test
    void passesWhatIsTheSame() throws Exception {
        expect("""
                USE tpch.tiny;
                SELECT returnflag, sum(extendedprice * (1 - discount)), avg(tax) FROM lineitem GROUP BY 1 ORDER BY 1; -- SAME
                SELECT * FROM nation WHERE false; -- SAME
                SELECT count(*), count(*) FROM region LIMIT 1000; -- SAME
                SET SESSION time_zone_id = 'Asia/' || 'Tokyo';
                SELECT current_timezone(); -- SAME
                PREPARE mine FROM SELECT name FROM nation WHERE nationkey < ? AND name <> 'a;''b';
                EXECUTE mine USING 7; -- SAME
                WITH FUNCTION twice(x bigint) RETURNS bigint BEGIN DECLARE y bigint DEFAULT 2; RETURN x * y; END SELECT twice(regionkey) FROM region; -- SAME
                SELECT approx_set(regionkey) FROM region; -- SAME
                SHOW TABLES; -- SAME
                SELECT * FROM missing; -- SKIPPED
                """);
        assertThat(outcome.code()).isZero();
        assertThat(findings.subList(0, 8))
                .extracting(finding ->
                        finding.measured().method() + " " + finding.measured().rows())
                .containsExactly(
                        "ON_ENGINE 3",
                        "ON_ENGINE 0",
                        "ON_ENGINE 1",
                        "ON_ENGINE 1",
                        "ON_ENGINE 7",
                        "IN_CLIENT 5",
                        "IN_CLIENT 1",
                        "IN_CLIENT 8");
        assertThat(outcome.err()).contains("[9/9]");
        assertThat(outcome.out())
                .contains("does not exist")
                .endsWith("Trino 476 against Trino 483: 8 same, 1 skipped\n");
    }

    @Test
    void reportsWhatDiffers() throws Exception {
        control.run("CREATE VIEW changed AS SELECT 1 AS a");
        test.run("CREATE VIEW changed AS SELECT BIGINT '1' AS a");
        control.run("CREATE VIEW hides_random AS SELECT random() AS noise");
        test.run("CREATE VIEW hides_random AS SELECT random() AS noise");
        expect("""
                SELECT 1, hour(from_unixtime(0)) AS opening; -- DIFFERENT Values differ in column 2 (opening).
                SELECT 1 WHERE ON_TEST; -- DIFFERENT The row count is 0 on the control and 1 on the test.
                TABLE changed; -- DIFFERENT Column 1 (a) is integer on the control and bigint on the test.
                SELECT CAST(IF(ON_TEST, 'x', '1') AS integer); -- FAILED It fails with INVALID_CAST_ARGUMENT on the test
                SELECT noise, ON_TEST FROM hides_random; -- DIFFERENT Values differ in column 2.
                SELECT IF(ON_TEST, noise, 0) FROM hides_random; -- DIFFERENT The test's answer changes from run to run
                SELECT array_agg(IF(ON_TEST, x, 1)) FROM (VALUES 1, 2) t (x); -- DIFFERENT Values differ in column 1.
                SELECT x, ON_TEST FROM (VALUES 1, 1) t (x) ORDER BY x LIMIT 1; -- DIFFERENT Values differ in column 2.
                SELECT x, x * IF(ON_TEST, IF(x = 7, 1 + 2e-8, 1 + 5e-10), 1) FROM UNNEST(sequence(1, 5000)) t (x); -- DIFFERENT Values differ in column 2.
                SELECT x, x * IF(ON_TEST, 1 + 5e-10, 1) FROM UNNEST(sequence(1, 5000)) t (x); -- SAME
                TABLE hides_random; -- NOT_DETERMINISTIC The control's own answer changes
                SELECT array_agg(IF(ON_TEST, 3 - x, x) * 1e0) FROM (VALUES 1, 2) t (x); -- NOT_DETERMINISTIC It collects arrays
                SELECT IF(ON_TEST, 3 - x, x) FROM (VALUES (1, 0), (2, 0)) t (x, y) ORDER BY y LIMIT 1; -- NOT_DETERMINISTIC Rows tie
                SELECT uuid(); -- NOT_DETERMINISTIC It uses uuid()
                SELECT * FROM tpch.tiny.nation LIMIT 2; -- NOT_DETERMINISTIC It uses LIMIT without ORDER BY
                SELECT * FROM system.runtime.nodes; -- NOT_DETERMINISTIC It reads the state
                """);
        assertThat(outcome.code()).isOne();
    }

    @Test
    void neverWrites() throws Exception {
        for (Coordinator trino : List.of(control, test)) {
            trino.run("CREATE TABLE guarded AS SELECT 1 AS x");
        }
        expect("""
                INSERT INTO guarded VALUES 2; -- NOT_REPLAYED
                EXPLAIN ANALYZE INSERT INTO guarded VALUES 2; -- NOT_REPLAYED
                PREPARE adds FROM INSERT INTO guarded VALUES ?;
                EXECUTE adds USING 2; -- NOT_REPLAYED
                EXECUTE IMMEDIATE 'TRUNCATE TABLE guarded'; -- NOT_REPLAYED
                DROP TABLE guarded; -- NOT_REPLAYED
                """);
        assertThat(outcome.code()).isEqualTo(2);
        for (Coordinator trino : List.of(control, test)) {
            assertThat(
                            trino.run(
                                    "SELECT count(*) FROM system.runtime.queries WHERE source <> 'tests' AND query LIKE '%guarded%'"))
                    .containsExactly(List.of(0L));
            assertThat(trino.run("TABLE guarded")).containsExactly(List.of(1));
        }
    }

    @Test
    void reportsASlowDown() throws Exception {
        expect(
                "SELECT max(sha512(to_utf8(CAST(x * y AS varchar)))) IS NULL FROM UNNEST(sequence(1, IF(ON_TEST, 300, 1))) a (x), UNNEST(sequence(1, 2000)) b (y); -- SLOWER At best",
                "--max-slowdown=1.5",
                "--slowdown-floor=0s");
        assertThat(outcome.code()).isOne();
    }

    @Test
    void cancelsWhatRunsOutOfTime() throws Exception {
        expect(ENDLESS.formatted("timed") + "; -- SKIPPED It runs out of time", "--timeout=8s");
        awaitOnControl("timed", "error_code = 'USER_CANCELED'");
    }

    @Test
    void cancelsWhenItIsStopped() throws Exception {
        Path file = Files.writeString(folder.resolve("long.sql"), ENDLESS.formatted("stopped"));
        Process process = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        System.getProperty("roundhouse.root") + "/verifier/target/roundhouse-verifier.jar",
                        "--control=" + control.url(),
                        "--test=" + test.url(),
                        file.toString())
                .start();
        try {
            awaitOnControl("stopped", "state = 'RUNNING' AND query LIKE '%xxhash64%'");
            process.destroy();
            awaitOnControl("stopped", "error_code = 'USER_CANCELED'");
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void replaysTheAuditTable() throws Exception {
        control.run("""
                CREATE TABLE queries AS
                SELECT query_id, sql_text, prepared_sql, source, sql_altered, outcome, group_name,
                  CAST(now() - age * INTERVAL '1' HOUR AS timestamp(6) with time zone) started_at,
                  'SELECT' statement_type, 'trino' engine, IF(query_id = 'offloaded', 'translation') offloaded_to,
                  IF(query_id = 'translation', 'offloaded') offloaded_from,
                  CAST(NULL AS array(varchar)) client_tags, 'tpch' session_catalog,
                  'tiny' session_schema, 'Asia/Tokyo' time_zone, MAP(ARRAY['query_max_run_time'], ARRAY['1h']) session_properties
                FROM (VALUES
                  ('old_twin', 'EXECUTE q USING 3', 'SELECT * FROM region WHERE regionkey < ?', NULL, false, 'FINISHED', 'b''i', 9),
                  ('twin', 'EXECUTE q USING 3', 'SELECT * FROM region WHERE regionkey < ?', NULL, false, 'FINISHED', 'b''i', 8),
                  ('zoned', 'EXECUTE IMMEDIATE ''SELECT hour(from_unixtime(?))'' USING 0', NULL, 'cli', false, 'FINISHED', 'b''i', 1),
                  ('mislabelled', 'DROP TABLE nation', NULL, 'cli', false, 'FINISHED', 'b''i', 2),
                  ('own', 'SELECT 1', NULL, 'roundhouse-verifier', false, 'FINISHED', 'b''i', 1),
                  ('masked', 'SELECT 2', NULL, 'cli', true, 'FINISHED', 'b''i', 1),
                  ('failed', 'SELECT 3', NULL, 'cli', false, 'FAILED', 'b''i', 1),
                  ('elsewhere', 'SELECT 4', NULL, 'cli', false, 'FINISHED', 'etl', 1),
                  ('offloaded', 'SELECT 6', NULL, 'cli', false, 'FINISHED', 'b''i', 1),
                  ('translation', 'SELECT 7', NULL, 'cli', false, 'FINISHED', 'b''i', 1),
                  ('too_old', 'SELECT 5', NULL, 'cli', false, 'FINISHED', 'b''i', 25)
                ) t (query_id, sql_text, prepared_sql, source, sql_altered, outcome, group_name, age)""");
        run(List.of("--audit=memory.default.queries", "--group=b'i", "--since=1d"));
        assertThat(findings)
                .extracting(finding -> finding.name() + " " + finding.verdict())
                .containsExactly("twin SAME", "zoned SAME", "mislabelled NOT_REPLAYED");
        run(List.of("--audit=memory.default.queries", "--group=b'i", "--order=recent", "--limit=1"));
        assertThat(findings).extracting(Finding::name).containsExactly("zoned");
    }

    @Test
    void comparesTrinoWithSpark() throws Exception {
        expect("""
                SELECT 1, 'é', 1.50, DATE '2026-03-01', TIMESTAMP '2026-03-01 08:00:00.5 Europe/Berlin', X'ff', NULL; -- SAME
                SELECT k, count(*), sum(v), avg(CAST(v AS double) / 3) FROM (VALUES ('a', 1), ('a', 2), (NULL, 3)) t (k, v) GROUP BY k; -- SAME
                EXECUTE IMMEDIATE 'SELECT ?, ?' USING MAP(ARRAY['a', 'b'], ARRAY[DOUBLE '1', DOUBLE '2']), ARRAY[1, NULL]; -- SAME
                SELECT substr('hello', 0, 2); -- DIFFERENT Values differ in column 1.
                SELECT 7 / 2; -- DIFFERENT Column 1 is integer on the control and double on the test.
                SELECT strpos('a', 'a'); -- FAILED
                SELECT reflect('java.lang.System', 'gc'); -- NOT_REPLAYED
                SELECT random(); -- NOT_DETERMINISTIC
                """, "--test=" + VerifierIT.spark.uri(), "--test-truststore=" + VerifierIT.spark.authorityFile());
        assertThat(outcome.out()).contains("Trino 476 against Spark 4.");
    }

    /** Each line that ends in a comment is to get that verdict, with a reason that begins as the rest of it does. */
    private void expect(String script, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("cases.sql"), script.replace("ON_TEST", ON_TEST));
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.add(file.toString());
        run(arguments);
        List<String> lines = script.lines().toList();
        assertThat(findings).hasSize((int)
                lines.stream().filter(line -> line.contains("-- ")).count());
        assertThat(findings).allSatisfy(finding -> {
            String line = lines.get(Integer.parseInt(finding.name().replace(file + ":", "")) - 1);
            assertThat(finding.verdict() + " " + finding.reason()).startsWith(line.replaceFirst(".*-- ", ""));
        });
        assertThat(outcome.out().contains("DIFFERENT\n"))
                .isEqualTo(findings.stream().anyMatch(finding -> finding.verdict() == Verdict.DIFFERENT));
    }

    private void run(List<String> given) throws IOException {
        Path json = folder.resolve("report.json");
        Files.deleteIfExists(json);
        List<String> arguments = new ArrayList<>(given);
        arguments.addAll(List.of(
                "--control=" + control.url(),
                "--control-catalog=memory",
                "--control-schema=default",
                "--time-zone=UTC",
                "--json=" + json));
        if (given.stream().noneMatch(option -> option.startsWith("--test="))) {
            arguments.addAll(List.of("--test=" + test.url(), "--catalog=memory", "--schema=default"));
        }
        if (given.stream().noneMatch(option -> option.startsWith("--max-slowdown"))) {
            arguments.add("--max-slowdown=0");
        }
        outcome = Outcome.of(Map.of(), arguments);
        findings = outcome.findings(json);
    }

    private static void awaitOnControl(String alias, String condition) {
        String sql = "SELECT 1 FROM system.runtime.queries WHERE source <> 'tests' AND query LIKE '%%AS %s %%' AND %s"
                .formatted(alias, condition);
        await().atMost(Duration.ofMinutes(2)).until(() -> !control.run(sql).isEmpty());
    }
}
