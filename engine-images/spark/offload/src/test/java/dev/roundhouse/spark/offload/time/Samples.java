package dev.roundhouse.spark.offload.time;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class Samples {
    static final Input FAR_DATES =
            Input.quoted("DATE", "-0001-12-31", "0000-01-01", "10000-01-01", "5881580-07-11", "-5877641-06-23");
    static final Input DATES = both(Input.DATE, FAR_DATES);
    static final Input TIMESTAMPS = both(
            Input.TIMESTAMP,
            Input.quoted(
                    "TIMESTAMP",
                    "-0044-03-15 12:00:00.5Z",
                    "2021-01-31 23:00:00.000001Z",
                    "2021-02-28 23:00:00Z",
                    "25000-07-01 00:00:10.123456Z"));
    static final Input MONTHS =
            Input.of("INTERVAL YEAR TO MONTH", "0", "1", "-1", "13", "-25", "2147483647", "-2147483648");
    static final Input MICROS = Input.of(
            "INTERVAL DAY TO SECOND",
            "0",
            "0.000001",
            "-0.000005",
            "59.5",
            "-3600",
            "86400",
            "-90061.25",
            "9223372036854.775807",
            "-9223372036854.775808");

    private Samples() {}

    static Input both(Input first, Input second) {
        return new Input(
                first.type(),
                Stream.concat(first.values().stream(), second.values().stream())
                        .distinct()
                        .toList());
    }

    static Engines in(String zone) {
        return Engines.ansi(true).given("SET TIME ZONE '" + zone + "'");
    }

    /** A struct of the expression with each word in place of the question mark. */
    static String each(String expression, String... words) {
        return Stream.of(words)
                .map(word -> expression.replace("?", word))
                .collect(Collectors.joining(", ", "struct(", ")"));
    }
}
