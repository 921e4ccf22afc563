package dev.roundhouse.router.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeywordsTest {
    private static final SqlSession SESSION = new SqlSession("", "", List.of());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CALL x()",
                " \n call x()",
                "/* select */CALL x()",
                "-- select\rCALL x()",
                "/*/ a */ EXECUTE IMMEDIATE 'CALL x()'"
            })
    void aCallMayKillHoweverItBegins(String sql) {
        assertThat(TrinoStatements.mayKill(sql, SESSION)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO t VALUES ('missed call')", "-- call\nSELECT recall FROM t", "/* call", ""})
    void theWordAloneMakesNoCall(String sql) {
        assertThat(TrinoStatements.mayKill(sql, SESSION)).isFalse();
    }
}
