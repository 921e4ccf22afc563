package dev.roundhouse.spark.offload.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class InstantsIT {
    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Instants.FAMILY);
    }

    @Test
    void thePresentIsOneMoment() {
        engines.agree(
                "SELECT now() = current_timestamp, current_date = date(now()), localtimestamp() = CAST(now() AS TIMESTAMP_NTZ),"
                        + " current_timezone(), now() > TIMESTAMP '2025-01-01'");
    }

    @Test
    void unixTime() {
        engines.agreeOn(
                "(unix_seconds(a), unix_millis(a), unix_micros(a), timestamp_micros(unix_micros(a)))",
                Samples.TIMESTAMPS);
        engines.agreeOn(
                "(timestamp_seconds(a), timestamp_millis(a), timestamp_seconds(b), timestamp_seconds(c))",
                Input.INT,
                Input.DECIMAL,
                Input.quoted("FLOAT", "-0.1", "NaN"));
        assertThat(engines.agreeOrGiveUpOn("timestamp_micros(a)", Input.BIGINT)).hasSize(2);
        engines.refuse("SELECT timestamp_seconds(0.1234567)", "over 6 places");
    }

    @Test
    void namedZones() {
        engines.agreeOn(
                "(from_utc_timestamp(a, 'PST'), to_utc_timestamp(a, 'GMT+1'), convert_timezone('Asia/Kolkata', b))",
                Samples.TIMESTAMPS,
                Input.TIMESTAMP_NTZ);
        engines.refuse("SELECT from_utc_timestamp(now(), 'Atlantis')", "an unknown time zone");
    }
}
