package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class DateArithmeticIT {
    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(DateArithmetic.FAMILY);
    }

    @Test
    void daysWrapAround() {
        engines.agreeOn(
                "(date_add(a, b), a - b, date_from_unix_date(b), a - INTERVAL 90 DAYS, a + 1Y)",
                Samples.DATES,
                Input.INT);
        engines.agreeOn(
                "(datediff(a, b), unix_date(a), last_day(a), next_day(a, 'th'), next_day(a, 'Sunday'))",
                Samples.DATES,
                Samples.DATES);
        engines.agreeOn("a - b", Samples.DATES, Samples.DATES);
        engines.refuse("SELECT next_day(DATE '2020-01-01', 'soon')", "an unknown day");
    }

    @Test
    void monthsFailOnOverflow() {
        engines.agreeOn("add_months(a, b) > DATE '2000-01-01'", Samples.DATES, Input.INT);
        engines.agreeOn("(a + b, a - b)", Input.DATE, Samples.MONTHS);
    }

    @Test
    void truncation() {
        engines.agreeOn(Samples.each("trunc(a, ?)", "'week'", "'MM'", "'Year'", "'day'", "'x'", "NULL"), Samples.DATES);
        engines.agreeOn("trunc(a, 'quarter')", Samples.DATES);
        engines.refuse("SELECT trunc(DATE '2020-01-01', a) FROM VALUES 'MM' AS t(a)", "needs a constant");
    }

    @Test
    void fromFields() {
        Engines.inBothModes()
                .agreeOn(
                        "make_date(a, b, c)",
                        Input.of("INT", "2000", "1900", "-4", "-401", "5881580", "999999999", "-2147483648"),
                        Input.of("INT", "2", "12", "13", "-1"),
                        Input.of("INT", "0", "1", "29", "100"));
    }
}
