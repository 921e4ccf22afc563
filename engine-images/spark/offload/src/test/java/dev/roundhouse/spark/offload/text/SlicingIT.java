package dev.roundhouse.spark.offload.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SlicingIT {
    private static final Input POSITION =
            Input.of("INT", "0", "1", "2", "9", "-1", "-3", "-9", "2147483647", "-2147483648");
    private static final Input SMALL = Input.of("INT", "0", "1", "2", "9", "-1", "-2", "-9");
    private static final Input WORD = Input.quoted("STRING", "", "abc", "日本😀é,x", ",,,a,", "aaaa");
    private static final Input DELIMITER = Input.quoted("STRING", "", ",", ",,", "aa", "😀", ".");
    private static final Input BYTES = Input.of("BINARY", "X''", "X'00FF8061'");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Slicing.FAMILY);
    }

    @Test
    void lengths() {
        engines.agreeOn(
                "(length(a), octet_length(a), bit_length(a), length(b), octet_length(b), bit_length(b))",
                Input.STRING,
                Input.BINARY);
    }

    @Test
    void positionsCountFromEitherEnd() {
        engines.agreeOn(
                "(substr(a, b, c), substr(a, b), substr(a, 0, c), substr(a, 2, c), substr(a, 2), substr(a, -2),"
                        + " left(a, b), right(a, b))",
                WORD,
                POSITION,
                POSITION);
        engines.agreeOn("(substr(a, b, c), substr(a, b), substr(a, 2, 2147483646), left(a, b))", BYTES, SMALL, SMALL);
        engines.giveUp("SELECT substr(a, -2147483648, 1) FROM VALUES X'01' AS t(a)");
    }

    @Test
    void aConstantPositionNeedsOnlyTrinosFunction() {
        assertThat(engines.translate("SELECT substr(a, 1, 2) FROM VALUES 'abc' AS t(a)")
                        .sql())
                .containsPattern("substr\\(c\\d+, 1, 2\\)");
    }

    @Test
    void overlay() {
        engines.agreeOn(
                "(overlay(a, b, c, d), overlay(a, b, 2))", WORD, Input.quoted("STRING", "", "é_"), SMALL, SMALL);
        engines.agreeOn("overlay(a, b, c, d)", BYTES, BYTES, SMALL, SMALL);
        engines.giveUp("SELECT overlay(a, 'x', 2147483647, 1) FROM VALUES 'a' AS t(a)");
    }

    @Test
    void onlySpacesAreTrimmedUnlessToldOtherwise() {
        engines.agreeOn(
                "(trim(a), ltrim(a), rtrim(a), btrim(a), btrim(a, b), trim(LEADING b FROM a), trim(TRAILING b FROM a))",
                Input.STRING,
                Input.quoted("STRING", "", "a ", "c,a", "😀日\n"));
    }

    @Test
    void partsBetweenDelimiters() {
        engines.agreeOn(
                "split_part(a, b, c)", WORD, DELIMITER, Input.of("INT", "1", "2", "9", "-1", "-9", "-2147483648"));
        engines.bothFail("SELECT split_part(a, ',', 0) FROM VALUES 'a' AS t(a)");
        engines.agreeOn("substring_index(a, b, c)", WORD, DELIMITER, POSITION);
    }
}
