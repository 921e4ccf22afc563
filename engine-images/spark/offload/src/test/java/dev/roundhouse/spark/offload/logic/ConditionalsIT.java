package dev.roundhouse.spark.offload.logic;

import static dev.roundhouse.spark.offload.Input.BOOLEAN;
import static dev.roundhouse.spark.offload.Input.DECIMAL;
import static dev.roundhouse.spark.offload.Input.DOUBLE;
import static dev.roundhouse.spark.offload.Input.FLOAT;
import static dev.roundhouse.spark.offload.Input.INT;
import static dev.roundhouse.spark.offload.Input.STRING;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ConditionalsIT {
    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Conditionals.FAMILY, Basics.FAMILY);
    }

    @Test
    void nullsAndZeros() {
        for (Input input : List.of(INT, DOUBLE, DECIMAL)) {
            engines.agreeOn(
                    "(coalesce(a, b), nvl(a, b), nvl2(a, b, a), nullif(a, b), nullifzero(a), zeroifnull(a), greatest(a, b, a), least(a, b), decode(a, b, 1, NULL, 2))",
                    input,
                    input);
        }
        engines.agreeOn("(nanvl(a, b), greatest(a, b))", FLOAT, FLOAT);
        engines.agreeOn("(greatest(a, b), least(a, b, 'a'), nullif(a, b))", STRING, STRING);
    }

    @Test
    void onlyTheChosenBranchCanFail() {
        engines.agreeOn("CASE WHEN b THEN a + a WHEN NOT b THEN 0 END", INT, BOOLEAN);
        engines.agreeOn("if(b, 0, a + a)", INT, BOOLEAN);
        engines.agreeOn("coalesce(nullif(b, 1), a + a)", INT, INT);
    }

    @Test
    void literalsKeepTheirValueAndType() {
        engines.agree(
                "SELECT NULL, true, -128Y, -32768S, -2147483648, -9223372036854775808L, -0.0D, 1.4E-45F, 4.9E-324D, 0.10, 1E2BD,"
                        + " -0.99999999999999999999999999999999999999, '', 'it\\'s \\\\ \\u0000 é😀', X'00FF'",
                "SELECT DATE '0001-01-01', DATE '-0044-03-15', DATE '+12345-01-01', TIMESTAMP '1800-01-01 00:00:00.000001',"
                        + " TIMESTAMP '-0044-03-15 12:00:00', TIMESTAMP_NTZ '+12345-01-01 01:02:03', TIMESTAMP '0000-01-01 12:00:00'",
                "SELECT INTERVAL '-1-2' YEAR TO MONTH, INTERVAL '1 02:03:04.000005' DAY TO SECOND",
                "SELECT typeof(1 + 1), current_user(), CAST(NULL AS ARRAY<INT>)",
                "SELECT * FROM VALUES (array(1, NULL), map('a', array()), named_struct('a', 1)), (array(), map(), NULL)");
    }

    @Test
    void whatTrinoCannotHoldIsRefused() {
        engines.refuse("SELECT TIMESTAMP '+200000-01-01'", "a year beyond");
        engines.refuse("SELECT * FROM VALUES CAST(X'FF' AS STRING)", "not UTF-8");
        engines.refuse("SELECT * FROM VALUES 'a' COLLATE UTF8_LCASE", "The type STRING COLLATE UTF8_LCASE");
        engines.refuse("SELECT rand()", "The function rand");
    }
}
