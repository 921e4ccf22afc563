package dev.roundhouse.spark.offload.numbers;

import static dev.roundhouse.spark.offload.Input.BIGINT;
import static dev.roundhouse.spark.offload.Input.INT;
import static dev.roundhouse.spark.offload.Input.TINYINT;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class BitsIT {
    private static final Input PLACES = Input.of("INT", "0", "1", "-1", "7", "8", "31", "32", "63", "64");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Bits.FAMILY);
    }

    @Test
    void operators() {
        for (Input input : List.of(TINYINT, INT, BIGINT)) {
            engines.agreeOn(
                    "(a & b, a | b, a ^ b, ~a, bit_count(a), bit_count(a > b), bin(a), a << c, a >> c, a >>> c)",
                    input,
                    input,
                    PLACES);
        }
    }

    @Test
    void aPositionOutsideTheNumberFails() {
        engines.agreeOn("bit_get(a, b)", TINYINT, PLACES);
        engines.agreeOn("getbit(a, b)", BIGINT, PLACES);
    }
}
