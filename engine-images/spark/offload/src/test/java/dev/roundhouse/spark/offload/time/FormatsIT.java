package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class FormatsIT {
    private final Engines utc = Samples.in("UTC");

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Formats.FAMILY);
    }

    @Test
    void printing() {
        String printed = Samples.each(
                "date_format(a, \"?\")",
                "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "y yy Q M MMM MMMM d D DDD E EEEE",
                "H h hh a m s S SSSSSSSSS x Z",
                "yyyy年 '%d' 😀",
                "-");
        utc.agreeOn(printed, Samples.TIMESTAMPS);
        Engines.ansi(true).agreeOn(printed, Samples.TIMESTAMPS);
        utc.agreeOn("(from_unixtime(a), from_unixtime(a, 'yyyyMMdd'))", Input.BIGINT);
    }

    @Test
    void parsing() {
        Input texts = Input.quoted(
                "STRING",
                "2021-03-14 02:30:00",
                "2021-02-29 00:00:00",
                "2021-01-01 24:00:00",
                "2021-1-01 00:00:00",
                "2021-01-01 00:00:00\n",
                "20210314",
                "202103145",
                "3/004/21",
                "13/4/21",
                "1 ſEP 1969 12:05 am",
                "31 Dec 1969 1:05 PM",
                "31 Dec 1969 13:05 PM",
                "AprIl 2020",
                "Apr 2020",
                "23 59.1234567",
                "2021-11-07t01:30:00.12-18:00",
                "2021-11-07T01:30:00.1z",
                "2021-11-07T01:30:00.1234Z",
                "02-29",
                "02-28",
                "");
        utc.agreeOn(
                Samples.each(
                        "try_to_timestamp(a, \"?\")",
                        "yyyyMMdd",
                        "M/d/yy",
                        "d MMM yyyy h:mm a",
                        "MMMM yyyy",
                        "HH ss.SSSSSSSSS",
                        "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                        "MM-dd"),
                texts);
        Engines.inBothModes()
                .agreeOn(
                        "(unix_timestamp(a), to_timestamp_ntz(a, 'yyyy-MM-dd HH:mm:ss'), to_date(a, 'yyyy-MM-dd HH:mm:ss'), to_date(a))",
                        texts);
        utc.giveUp("SELECT to_date(a, 'yyyy') FROM VALUES '-0044' AS t(a)");
    }

    @Test
    void otherTypesIgnoreThePattern() {
        Engines.ansi(true)
                .agreeOn(
                        "(unix_timestamp(a), to_unix_timestamp(b), unix_timestamp(c), to_timestamp(b, 'yyyy'), to_timestamp(c, 'yyyy'), to_timestamp_ntz(a, 'yyyy'))",
                        Input.TIMESTAMP,
                        Input.DATE,
                        Input.TIMESTAMP_NTZ);
    }

    @Test
    void otherPatternsAreRefused() {
        utc.refuse("SELECT date_format(to_timestamp(date_format(now(), 'MM-dd'), 'MM-dd'), 'MM-dd')", "repeatedly");
        for (String pattern : List.of("", "yyyy[-MM]", "G", "MMMMM", "h 'o''clock'", "'open")) {
            utc.refuse("SELECT date_format(now(), \"" + pattern + "\")", "this pattern");
        }
        for (String pattern : List.of("yyyyMd", "ssSSS", "yyyy yy", "HH a", "E", "yyyy01")) {
            utc.refuse("SELECT to_timestamp('x', '" + pattern + "')", "this pattern");
        }
    }
}
