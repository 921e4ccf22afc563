package dev.roundhouse.spark.offload.nested;

import static dev.roundhouse.spark.offload.nested.Samples.MAP;
import static dev.roundhouse.spark.offload.nested.Samples.STRUCT;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nested values come back from Trino whole. */
class NestedResultsIT {
    private final Engines engines = Engines.ansi(true);

    @Test
    void anyTypeMayBeAKeyAValueOrAField() {
        for (Input input : List.of(
                Input.BOOLEAN,
                Input.TINYINT,
                Input.BIGINT,
                Input.FLOAT,
                Input.DOUBLE,
                Input.WIDE_DECIMAL,
                Input.STRING,
                Input.BINARY,
                Input.quoted(
                        "DATE",
                        "1582-10-10",
                        "0000-01-01",
                        "-0001-12-31",
                        "+10000-01-01",
                        "+5881580-07-11",
                        "-5877641-06-23"),
                Input.quoted(
                        "TIMESTAMP",
                        "1969-12-31 23:59:59.999999Z",
                        "0001-01-01 00:00:00Z",
                        "-0044-03-15 01:02:03.000004Z",
                        "+60000-01-01 00:00:00Z"),
                Input.quoted(
                        "TIMESTAMP_NTZ",
                        "2021-03-14 02:30:00",
                        "0000-01-01 00:00:00",
                        "-60000-01-01 00:00:00.5",
                        "+10000-01-01 00:00:00"),
                Input.of("INTERVAL DAY TO SECOND", "INTERVAL '-1 02:03:04.000005' DAY TO SECOND"),
                STRUCT)) {
            engines.agreeOn("(array(a, NULL), if(a IS NULL, NULL, map(a, struct(a, map(array(a), a)))))", input);
        }
    }

    @Test
    void mapsNestAmongNulls() {
        engines.agreeOn(
                "(array(a, NULL), map(1, a, 0, NULL), array(named_struct('m', a), NULL), map(1, map(2, array(a))))",
                MAP);
    }
}
