package dev.roundhouse.spark.offload.logic;

import static dev.roundhouse.spark.offload.Input.BIGINT;
import static dev.roundhouse.spark.offload.Input.BINARY;
import static dev.roundhouse.spark.offload.Input.BOOLEAN;
import static dev.roundhouse.spark.offload.Input.DATE;
import static dev.roundhouse.spark.offload.Input.DOUBLE;
import static dev.roundhouse.spark.offload.Input.FLOAT;
import static dev.roundhouse.spark.offload.Input.STRING;
import static dev.roundhouse.spark.offload.Input.TIMESTAMP;
import static dev.roundhouse.spark.offload.Input.TIMESTAMP_NTZ;
import static dev.roundhouse.spark.offload.Input.WIDE_DECIMAL;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class PredicatesIT {
    private final Engines engines = Engines.inBothModes();

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Predicates.FAMILY);
    }

    @Test
    void threeValuedLogic() {
        engines.agreeOn("a AND NOT b OR c", BOOLEAN, BOOLEAN, BOOLEAN);
        engines.agreeOn("(a IS TRUE) = (b IS NULL) OR a IS NOT NULL AND b IS FALSE", BOOLEAN, BOOLEAN);
    }

    @Test
    void valuesOfEachTypeCompareAlike() {
        for (Input input :
                List.of(BOOLEAN, BIGINT, FLOAT, DOUBLE, WIDE_DECIMAL, STRING, BINARY, DATE, TIMESTAMP, TIMESTAMP_NTZ)) {
            engines.agreeOn(
                    "(a = b, a <=> b, equal_null(a, b), a < b, a <= b, a > b, a >= b, a IN (b, b), a BETWEEN b AND a)",
                    input,
                    input);
        }
    }

    @Test
    void nanIsTheGreatestAndEqualsItself() {
        engines.agreeOn("(isnan(a), a = 0D, a <> 0.1D, a > 1D, NOT a <= 1D, 1D >= a, a IN (0D, 1D))", DOUBLE);
        engines.agreeOn("(a = 0, a > 0.1D, a >= 1E300D, a < -1, a <= 0.1F, NOT a > 0, a < double('NaN'))", FLOAT);
    }

    @Test
    void aNullInAListMatchesNothing() {
        String from = " FROM (SELECT nullif(id, 0) a, int(NULL) nothing FROM range(5))";
        engines.agree(
                "SELECT a, a IN (1, 2, NULL), a IN (1, 2, nothing), a IN (1, 1, 3), a IN (1, 2 - 1, 3)" + from,
                "SELECT a, a IN (NULL) OR a = 1 OR a = 2, a = 1 OR a = 2 OR a = 3" + from,
                "SELECT a, a = 1 OR a = NULL" + from,
                "SELECT a, DATE '2024-01-01' + int(a) IN ('2024-01-02', '2024-01-03', NULL)" + from,
                "SELECT a" + from + " WHERE a NOT IN (1, 2, NULL)",
                "SELECT a" + from + " WHERE a IN (1, 2, NULL)");
        for (String condition : List.of(
                "a = 1 OR a = 2 OR a = NULL", "a IN (1, 2) OR nothing = a", "NOT (a <> 1 AND a <> 2 AND a <> NULL)")) {
            engines.refuse("SELECT " + condition + from, "may be null");
        }
    }

    @Test
    void theDateOfATimestampIsComparedAboveItsGrouping() {
        engines.agree("SELECT to_date(a) >= DATE '2024-01-01', count(*)"
                + " FROM VALUES (TIMESTAMP '2024-05-05 10:00:00') t(a) GROUP BY to_date(a)");
    }

    @Test
    void nullsInsideValuesAreEqual() {
        Input arrays = Input.of("ARRAY<INT>", "array()", "array(1)", "array(NULL)", "array(1, NULL)");
        Input structs = Input.of("STRUCT<x: INT, y: STRING>", "(1, 'a')", "(NULL, 'a')", "(NULL, NULL)");
        engines.agreeOn("(a = b, a <=> b, a IN (b, b))", arrays, arrays);
        engines.agreeOn("(a = b, a <=> b, a IN (b, b))", structs, structs);
    }
}
