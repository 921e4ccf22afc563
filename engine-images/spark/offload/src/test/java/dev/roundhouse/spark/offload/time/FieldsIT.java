package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class FieldsIT {
    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Fields.FAMILY);
    }

    @Test
    void ofDates() {
        Samples.in("UTC")
                .agreeOn(
                        "(year(a), extract(YEAROFWEEK FROM a), quarter(a), month(a), weekofyear(a), dayofyear(a), day(a), dayofweek(a),"
                                + " weekday(a), date_part('DOW_ISO', a), monthname(a), dayname(a))",
                        Samples.DATES);
    }

    @Test
    void ofTimestamps() {
        String fields = "(year(a), hour(a), minute(a), second(a), extract(SECOND FROM a))";
        Samples.in("UTC").agreeOn(fields, Samples.TIMESTAMPS);
        Engines.ansi(true).agreeOn(fields, Samples.TIMESTAMPS);
        Engines.ansi(true).agreeOn(fields, Input.TIMESTAMP_NTZ);
    }
}
