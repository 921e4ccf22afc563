package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.Input.DOUBLE;
import static dev.roundhouse.spark.offload.Input.INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MathematicsIT {
    private static final String UNARY =
            Samples.each("%s(a)", "sign", "sqrt", "degrees", "radians", "asin", "acos", "atan", "sinh", "cosh");
    private static final String STRICT = Samples.each("%s(a)", "exp", "ln", "log2", "log10");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Mathematics.FAMILY);
    }

    @Test
    void edgeValues() {
        Input edges = Samples.with(
                DOUBLE,
                "1",
                "2",
                "1000",
                "1.0000001",
                "0.9999999",
                "1.4",
                "1E-10",
                "709.78",
                "709.79",
                "-745.1",
                "-720");
        engines.agreeOn("(pi(), e(), log(a), " + UNARY + ", " + STRICT + ")", edges);
        engines.agreeOn("(atan2(a, b), log(a, b))", DOUBLE, DOUBLE);
    }

    @Test
    void theLastBitIsEqual() {
        engines.agreeOn("(" + UNARY + ", " + STRICT + ")", Samples.doubles(300, -3, 9));
        engines.agree("SELECT " + STRICT + " FROM (SELECT (id - 2000) * 0.00137D AS a FROM range(8000))");
    }

    @Test
    void powers() {
        engines.agreeOn(Samples.each("pow(a, %s)", "2", "1", "0", "-1", "0.5"), DOUBLE);
        assertThat(engines.agreeOrGiveUpOn(
                        "pow(a, b)", Input.of("INT", "-1", "-3", "10"), Input.of("INT", "-1", "0", "15", "33")))
                .containsExactlyInAnyOrder("[-3, -1]", "[10, -1]", "[10, 33]");
        engines.refuse("SELECT pow(1.5D, 3)", "this exponent");
        engines.refuse("SELECT sin(1D)", "not translated");
    }

    @Test
    void factorialsAndBuckets() {
        engines.agreeOn("factorial(a)", Samples.with(INT, "20", "21"));
        Input bounds = Input.quoted("DOUBLE", "0", "0.1", "-2.5", "7", "1.7E308", "NaN", "Infinity");
        engines.agreeOn(
                "width_bucket(a, b, c, d)",
                bounds,
                bounds,
                bounds,
                Input.of("BIGINT", "0", "5", "9223372036854775807"));
        Input months = Input.of("INTERVAL MONTH", "0", "-5", "14");
        engines.agreeOn("(sign(a), width_bucket(a, b, c, 4))", months, months, months);
    }
}
