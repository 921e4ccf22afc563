package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.Input.BIGINT;
import static dev.roundhouse.spark.offload.Input.DOUBLE;
import static dev.roundhouse.spark.offload.Input.FLOAT;
import static dev.roundhouse.spark.offload.Input.INT;
import static dev.roundhouse.spark.offload.Input.SMALLINT;
import static dev.roundhouse.spark.offload.Input.TINYINT;
import static dev.roundhouse.spark.offload.Input.WIDE_DECIMAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ArithmeticIT {
    private static final Input MONTHS = Input.of("INTERVAL MONTH", "0", "-1", "14", "2147483647", "-2147483648");

    private final Engines legacy = Engines.ansi(false);
    private final Engines ansi = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Arithmetic.FAMILY);
    }

    @Test
    void nothingFailsOutsideAnsiMode() {
        String operators = "a + b, a - b, a * b, a / b, a % b, pmod(a, b), -a, +a, abs(a)";
        for (Input input : List.of(TINYINT, INT, BIGINT)) {
            legacy.agreeOn("(" + operators + ", a div b)", input, input);
        }
        for (Input input : List.of(FLOAT, DOUBLE)) {
            legacy.agreeOn("(" + operators + ")", input, input);
        }
    }

    @Test
    void overflowAndZeroDivisorsFailInAnsiMode() {
        for (String expression : List.of("a + b", "a - b", "a * b", "a div b", "pmod(a, b)", "(-a, abs(b))")) {
            ansi.agreeOn(expression, BIGINT, BIGINT);
        }
        ansi.agreeOn("(a * b, a % b)", SMALLINT, SMALLINT);
        ansi.agreeOn("a / b", DOUBLE, DOUBLE);
        ansi.agreeOn("(a % b, pmod(a, b))", FLOAT, FLOAT);
    }

    @Test
    void tryHidesOnlyItsOwnErrors() {
        for (Input input : List.of(INT, DOUBLE, WIDE_DECIMAL)) {
            ansi.agreeOn(Samples.each("try_%s(a, b)", "add", "subtract", "multiply", "divide", "mod"), input, input);
        }
        ansi.agreeOn("try_add(a * a, b * b)", INT, INT);
    }

    @Test
    void anOperandThatSparkSkipsDoesNotFail() {
        ansi.agreeOn("(a * a) / b", INT, INT);
        ansi.agreeOn("(a * a) % b", INT, INT);
        ansi.agreeOn("try_divide(a * a, b)", INT, INT);
        ansi.agreeOn("a + b * b", INT, INT);
    }

    @Test
    void subqueriesAreOperands() {
        Engines.inBothModes()
                .agree("SELECT try_add(a * 2, (SELECT 1L)), (SELECT 3.0) / (a + 1), (a + 1) * (SELECT 5L)"
                        + " FROM VALUES 1L, 2L AS t(a)");
    }

    @Test
    void intervalsAlwaysFailOnOverflow() {
        for (String expression : List.of("a + b", "(-a, abs(b))", "(try_add(a, b), try_subtract(a, b), a div b)")) {
            legacy.agreeOn(expression, MONTHS, MONTHS);
        }
        ansi.agreeOn("a div b", MONTHS, MONTHS);
        ansi.refuse("SELECT try_add(a, 1) FROM VALUES '1' AS t(a)", "not translated");
    }

    @Test
    void chainsThatTheOptimizerReordersAreLeftToSpark() {
        String large = " FROM (SELECT id + 9223372036854775807 - id AS a FROM range(1))";
        String undone = "SELECT try_add(try_add(a, 1), -1)" + large;
        assertThat(Engines.session(true).sql(undone).first().getLong(0)).isEqualTo(Long.MAX_VALUE);
        Engines engines = Engines.inBothModes();
        engines.refuse(undone, "chain");
        engines.refuse("SELECT b * a FROM (SELECT a, try_multiply(a, 2) AS b" + large + ")", "chain");
        engines.agree("SELECT try_add(a, 1), try_add(try_add(a, a), a), try_multiply(a, 2) + 1" + large);
    }
}
