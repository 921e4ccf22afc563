package dev.roundhouse.spark.offload.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class TimeCastsIT {
    private static final Input USUAL = Input.quoted(
            "STRING",
            "2021-03-14",
            " 2021-3-4\t",
            "2021",
            "2021-11",
            "0000-01-01",
            "2021-02-29",
            "2021-13-01",
            "2021-03-14 02:30:00",
            "2021-11-07T01:30",
            "2021-11-07 1",
            "2021-11-07 01:30:00.",
            "1969-12-31 23:59:59.9999999",
            "2021-01-01 24:00:00",
            "2021-01-01 00:00:60",
            "2021-01-01T10:00:00.5Z",
            "2021-01-01 10:00:00 UTC",
            "2021-01-01 10:00:00-03:30",
            "2021-01-01 10:00:00+0545",
            "2021-01-01 10:00:00-17",
            "",
            "today",
            "21-01-01",
            "20210101",
            "2021/01/01",
            "\u20032021-01-01",
            "٢٠٢١-01-01");
    private static final Input UNUSUAL = Input.quoted(
            "STRING",
            "+2021-01-01",
            "-0044-03-15",
            "12021-01-01 x",
            "2021-01-01Tea\n",
            "2021-01 1",
            "2021-01-",
            "2021-01-011",
            "9999999-01-01",
            "2021-01-01 10:00:00 Asia/Tokyo");

    private final Engines engines = Engines.inBothModes();

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(TimeCasts.FAMILY);
    }

    @Test
    void anyTextToDate() {
        engines.agreeOn("CAST(a AS DATE)", Samples.both(USUAL, UNUSUAL));
        assertThat(engines.translate("SELECT CAST(trim(a) AS DATE) FROM VALUES 'x' AS t(a)")
                        .mayGiveUp())
                .isFalse();
    }

    @Test
    void usualTextToTimestamp() {
        engines.agreeOn("CAST(a AS TIMESTAMP)", USUAL);
        Samples.in("UTC").agreeOn("(try_cast(a AS TIMESTAMP), try_cast(a AS TIMESTAMP_NTZ))", USUAL);
        Samples.in("UTC")
                .giveUp(Stream.of("12:00", "T12", "-0044-03-15", "2021-01-01 10:00:00 PST")
                        .map("SELECT CAST(a AS TIMESTAMP) FROM VALUES '%s' AS t(a)"::formatted)
                        .toArray(String[]::new));
    }

    @Test
    void literalsNeverGiveUp() {
        String query =
                "SELECT CAST('1994-1-01' AS DATE), CAST('1994' AS DATE), CAST('2021-03-14 02:30:00.5' AS TIMESTAMP),"
                        + " CAST('2021-03-14T02:30:00Z' AS TIMESTAMP), try_cast('2021-02-30' AS DATE), try_cast('x' AS TIMESTAMP_NTZ)";
        engines.agree(query);
        assertThat(engines.translate(query).mayGiveUp()).isFalse();
        assertThat(engines.translate(query).sql()).contains("CAST(VARCHAR '1994-1-01' AS date)");
        Engines.ansi(true).bothFail("SELECT CAST('2021-02-30' AS DATE)", "SELECT CAST('x' AS TIMESTAMP)");
        engines.refuse("SELECT CAST('12:00' AS TIMESTAMP)", "this spelling");
    }

    @Test
    void wordsAreLeftToSpark() {
        engines.refuse("SELECT CAST(' Today' AS DATE)", "a word such as");
        engines.giveUp("SELECT CAST(concat('ep', 'och') AS TIMESTAMP)");
    }

    @Test
    void toText() {
        Samples.in("UTC")
                .agreeOn("(string(a), string(b), string(c))", Samples.DATES, Samples.TIMESTAMPS, Input.TIMESTAMP_NTZ);
    }

    @Test
    void betweenDatesAndTimestamps() {
        Engines utc = Samples.in("UTC");
        utc.agreeOn("(timestamp(a), CAST(a AS TIMESTAMP_NTZ))", Samples.DATES);
        utc.agreeOn("try_cast(a AS TIMESTAMP)", Samples.DATES);
        utc.agreeOn(
                "(date(a), date(a) = DATE '1969-12-31', CAST(a AS TIMESTAMP_NTZ) < TIMESTAMP_NTZ '1970-01-01')",
                Samples.TIMESTAMPS);
        Engines.ansi(true)
                .agreeOn(
                        "(date(a), timestamp(a), timestamp(a) >= TIMESTAMP '2021-03-14 04:15:00')",
                        Input.TIMESTAMP_NTZ);
    }

    @Test
    void toNumbers() {
        engines.agreeOn("(int(a), CAST(a AS DECIMAL(12, 2)))", Samples.TIMESTAMPS);
        Engines.ansi(false)
                .agreeOn(
                        "(bigint(a), tinyint(a), double(a), float(a), boolean(a), CAST(a AS DECIMAL(20, 6)), int(b), boolean(b))",
                        Samples.TIMESTAMPS,
                        Input.DATE);
    }

    @Test
    void fromNumbers() {
        Engines.ansi(false)
                .agreeOn(
                        "(timestamp(a), timestamp(b), timestamp(c))",
                        Input.INT,
                        Input.BOOLEAN,
                        Input.quoted("DECIMAL(18, 8)", "-1.00000099", "1234567890.12345678"));
        assertThat(engines.agreeOrGiveUpOn("timestamp(a)", Input.DOUBLE))
                .containsExactly("[1.7976931348623157E308]", "[9.3E18]");
        assertThat(Engines.ansi(true).agreeOrGiveUpOn("timestamp(a)", Input.BIGINT))
                .hasSize(3);
    }
}
