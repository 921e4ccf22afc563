package dev.roundhouse.spark.offload.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class CastsIT {
    private static final Input NUMBERS = Input.quoted(
            "STRING",
            "",
            " ",
            "0",
            "-0",
            "+7",
            "007",
            " 12\t",
            "\u000012\u007f",
            "12\u00a0",
            "1 2",
            "-",
            "+",
            ".",
            "-.",
            ".5",
            "1.",
            "-1.9",
            "1.2.3",
            "1.005",
            "99.995",
            "127",
            "128",
            "-129",
            "32768",
            "2147483648",
            "-2147483648",
            "9223372036854775807",
            "9223372036854775808",
            "-9223372036854775808",
            "1e2",
            "1E-2",
            "1e+40",
            "1e",
            "1e400",
            "1e-400",
            "1d",
            "1.5F",
            "1L",
            "0x10",
            "0x1.8p1",
            "1_000",
            "1,5",
            "١٢",
            "１.５",
            "--1",
            "+-1",
            "NaN",
            "nan",
            "-NaN",
            "-nan",
            "+NaN",
            "inf",
            " -INF ",
            "+Infinity",
            "infinity",
            "İnf",
            "Infinityd",
            "1.00000017881393432617187499",
            "2.2250738585072011e-308",
            "9007199254740993",
            "0.1234567890123456789012345678901234567890123",
            "12\n",
            "abc");

    private final Engines engines = Engines.inBothModes();

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Parsing.FAMILY, Printing.FAMILY);
    }

    @Test
    void textToNumbers() {
        List<String> types =
                List.of("TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL(4,2)", "DECIMAL(38,10)");
        for (String cast : List.of("CAST", "TRY_CAST")) {
            Engines.ansi(false)
                    .agreeOn(
                            types.stream()
                                    .map(type -> cast + "(a AS " + type + ")")
                                    .collect(Collectors.joining(", ", "(", ")")),
                            NUMBERS);
        }
        for (String type : List.of("INT", "DOUBLE", "DECIMAL(4,2)")) {
            Engines.ansi(true).agreeOn("CAST(a AS " + type + ")", NUMBERS);
        }
        engines.giveUp("SELECT CAST(a AS DECIMAL) FROM VALUES '1e999999999' AS t(a)");
        Engines.ansi(false).giveUp("SELECT CAST(a AS DECIMAL) FROM VALUES '0e40' AS t(a)");
    }

    @Test
    void literals() {
        engines.agree(
                "SELECT int('-12'), double('-0'), float('0.1'), CAST('1.005' AS DECIMAL(3,2)), int(' 1 '), double('inf'),"
                        + " TRY_CAST('300' AS TINYINT), boolean('1')");
        Engines.ansi(true).bothFail("SELECT tinyint('300')", "SELECT int('1.5')");
        assertThat(engines.translate("SELECT CAST('1.5' AS DECIMAL(3,2))").mayGiveUp())
                .isFalse();
    }

    @Test
    void textToBooleans() {
        engines.agreeOn(
                "(CAST(a AS BOOLEAN), TRY_CAST(a AS BOOLEAN))",
                Input.quoted(
                        "STRING", "", "t", "TRUE", " Yes\n", "y", "1", "F", "false", "No\u007f", "n", "0", "on", "01"));
    }

    @Test
    void exactNumbersToText() {
        engines.agreeOn("(string(a), string(b))", Input.BIGINT, Input.BOOLEAN);
        engines.agreeOn(
                "(string(a), string(b), TRY_CAST(b AS STRING), string(c))",
                Input.DECIMAL,
                Input.WIDE_DECIMAL,
                Input.quoted("DECIMAL(9,9)", "0", "0.000001", "-0.0000009", "0.00000012", "-0.5"));
    }

    @Test
    void floatingNumbersToText() {
        assertThat(engines.agreeOrGiveUpOn("string(a)", Input.DOUBLE))
                .containsExactlyInAnyOrder("[9.3E18]", "[1.7976931348623157E308]", "[4.9E-324]");
        assertThat(engines.agreeOrGiveUpOn("string(a)", Input.FLOAT))
                .containsExactlyInAnyOrder("[1.6777216E7]", "[3.4028235E38]", "[1.4E-45]");
        assertThat(engines.agreeOrGiveUpOn(
                        "string(a)",
                        Input.quoted("DOUBLE", "0.001", "1E-4", "1.5E-300", "9999999", "5.9604644775390625E-8")))
                .hasSize(1);
    }

    @Test
    void bytes() {
        assertThat(engines.agreeOrGiveUpOn("string(a)", Input.BINARY)).containsExactly("[Xff80]");
        Engines.ansi(false)
                .agreeOn(
                        "(binary(a), binary(b), binary(c), binary(d), binary(int(c)))",
                        Input.quoted("STRING", "é"),
                        Input.TINYINT,
                        Input.SMALLINT,
                        Input.BIGINT);
    }
}
