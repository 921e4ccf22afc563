package dev.roundhouse.router.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 1",
                "((VALUES 1)) ORDER BY 1",
                "/* INSERT */ WITH t AS (SELECT 'TABLE(x)' AS \"session\") SELECT * FROM t",
                "SELECT * FROM TABLE(sequence(1, 2, 1)) AS t (n)"
            })
    void takes(String sql) {
        assertThat(Reads.isPlainRead(sql)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "(",
                "-- SELECT\nDELETE FROM t",
                "INSERT INTO t SELECT 1",
                "EXPLAIN ANALYZE DELETE FROM t",
                "EXECUTE IMMEDIATE 'SELECT 1'",
                "WITH session query_max_run_time = '1d' SELECT 1",
                "SELECT * FROM table(db.system.query('DELETE FROM t'))",
                "SELECT * FROM TABLE(sequence.system.query('DELETE FROM t'))",
                "SELECT * FROM TABLE(sequence(1, 2)), TABLE /**/ (db.system.query('DELETE FROM t'))"
            })
    void refuses(String sql) {
        assertThat(Reads.isPlainRead(sql)).isFalse();
    }

    @Test
    void takesAnyDepthButNotAnyLength() {
        assertThat(Reads.isPlainRead("SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000)))
                .isTrue();
        assertThat(Reads.isPlainRead("SELECT 1" + " ".repeat(BoundedParser.MAX_CHARACTERS)))
                .isFalse();
    }
}
