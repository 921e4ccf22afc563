package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.Input.DECIMAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.Test;

class DecimalsIT {
    /** The precision and scale of each operand, chosen to take every way of computing a result. */
    private static final int[][] TYPES = {
        {7, 2, 10, 0},
        {17, 2, 17, 2},
        {5, 5, 18, 9},
        {26, 4, 13, 2},
        {36, 4, 36, 4},
        {37, 20, 3, 0},
        {38, 2, 38, 2},
        {38, 18, 38, 18},
        {20, 0, 38, 10},
        {10, 7, 28, 12}
    };

    private final Engines legacy = Engines.ansi(false);
    private final Engines ansi = Engines.ansi(true);

    @Test
    void resultsAreRoundedOnce() {
        for (int[] types : TYPES) {
            agree(legacy, "(a + b, a - b, a * b, a / b)", types);
        }
    }

    @Test
    void withoutPrecisionLossMoreResultsOverflow() {
        legacy.given("SET spark.sql.decimalOperations.allowPrecisionLoss = false");
        agree(legacy, "(a + b, a * b, a / b)", 22, 2, 38, 2);
        agree(legacy, "(a + b, a * b, a / b)", 37, 20, 3, 0);
        agree(legacy, "(a + b, a * b, a / b)", 14, 0, 38, 10);
    }

    @Test
    void overflowFailsInAnsiMode() {
        for (String operator : List.of("+", "*", "/")) {
            agree(ansi, "a " + operator + " b", 38, 4, 38, 10);
        }
        agree(ansi, "(a / b, a % b, a div b)", 17, 2, 7, 3);
    }

    @Test
    void aQuotientJustBelowATieRoundsDown() {
        ansi.agreeOn(
                "a / b",
                Input.quoted("DECIMAL(38,10)", "1", "-1", "3"),
                Input.quoted("DECIMAL(38,10)", "2000000", "2000000.0000000001", "1999999.9999999999"));
    }

    @Test
    void aQuotientOf128BitsOverflows() {
        Engines.inBothModes()
                .agreeOn(
                        "a / b",
                        Input.quoted("DECIMAL(34,2)", "9E29", "1.2E30", "3E30", "-3.4E30"),
                        Input.quoted("DECIMAL(10,2)", "0.01", "-0.01", "0"));
    }

    @Test
    void remainders() {
        for (int[] types : new int[][] {{7, 2, 10, 0}, {5, 5, 18, 9}, {38, 2, 3, 1}, {38, 18, 38, 18}}) {
            agree(legacy, "(a % b, pmod(a, b), a div b)", types);
        }
    }

    @Test
    void givesUpOnlyOnHugeValues() {
        Input huge = Input.quoted("DECIMAL(38,0)", "-7", "1E25", "1234567890123456789012345678901234567");
        Input fine = Input.quoted("DECIMAL(38,10)", "0.0000000003");
        for (String expression : List.of("a / b", "a % b", "a div b", "(-a, abs(a))")) {
            assertThat(legacy.agreeOrGiveUpOn(expression, huge, fine))
                    .allMatch(values -> values.startsWith("[1234567890123456789012345678901234567,"));
        }
        legacy.refuse("SELECT a + a FROM VALUES cast(0 AS DECIMAL(38,38)) AS t(a)", "scale 38");
        legacy.refuse("SELECT a * a FROM VALUES cast(0 AS DECIMAL(38,30)) AS t(a)", "lose 38 digits");
    }

    @Test
    void everydayArithmeticIsTrinosOwn() {
        Engines.inBothModes().agreeOn("(a * (1 - b) * (1 + b), a / 7.0, -a, abs(a))", DECIMAL, DECIMAL);
        String sql = ansi.translate("SELECT a * (1 - a) * (1 + a), a / a FROM VALUES cast(1 AS DECIMAL(15,2)) AS t(a)")
                .sql();
        assertThat(sql).doesNotContain("CASE", "TRY", "->", "concat");
    }

    private static void agree(Engines engines, String expression, int... types) {
        engines.agreeOn(expression, Samples.decimals(types[0], types[1]), Samples.decimals(types[2], types[3]));
    }
}
