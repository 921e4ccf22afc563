package dev.roundhouse.spark.offload.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class RegularExpressionsIT {
    private static final Input LINES = Input.quoted(
            "STRING",
            "",
            "a",
            "ab12 CD_34",
            "a,b,,c,",
            "a\n",
            "a\r\n",
            "a\nb",
            "a\u0085",
            "é١\u00a0ÿ",
            "a.b|c$",
            "x😀y");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(RegularExpressions.FAMILY);
    }

    @Test
    void classesAndAnchorsKeepJavasMeaning() {
        engines.agreeOn(
                Stream.of(
                                "\\d",
                                "\\w+",
                                "\\s",
                                "\\W",
                                ".",
                                "(?s).",
                                "a$",
                                "^a|b\\z",
                                "(?i)[b-cé]",
                                "\\p{Punct}",
                                "[^\\x00-\\x7F]",
                                "[a-z&&[^b]]",
                                "[]|.]",
                                "\\u00ff|\\x{1F600}",
                                "\\d{2}?",
                                "(?<name>a)\\Z")
                        .map(pattern -> "regexp_replace(a, r'" + pattern + "', '<$0>')")
                        .collect(Collectors.joining(", ", "(", ")")),
                LINES);
    }

    @Test
    void functions() {
        engines.agreeOn(
                "(a RLIKE '^a*$', a RLIKE NULL, regexp_extract(a, '([a-z]+)([0-9])?', 2), regexp_extract(a, '(b*)'),"
                        + " regexp_extract_all(a, '(a)|b'), regexp_count(a, '[a-c]'), regexp_substr(a, '[0-9]+'),"
                        + " regexp_replace(a, '(a)|(b)', r'$2\\$\\\\$10'), regexp_replace(a, 'a', b), split(a, ','),"
                        + " split(a, r'\\|', 0), split(a, ',', 2), split(a, r'[,\\s]+'), split(a, ''))",
                LINES,
                Input.quoted("STRING", "é"));
    }

    @Test
    void textThatJavaReadsItsOwnWayIsLeftToSpark() {
        assertThat(engines.agreeOrGiveUpOn("(regexp_replace(a, 'b*', '-'), regexp_count(a, '(?<=a)b|c(?!,)'))", LINES))
                .containsExactly("['x😀y']");
        assertThat(engines.agreeOrGiveUpOn("regexp_replace(a, r'\\b', '-')", LINES))
                .hasSize(3);
        engines.agree("SELECT regexp_replace(a, r'a?\\z', '-') FROM VALUES 'bé日' AS t(a)");
        engines.giveUp("SELECT regexp_replace('a', 'a', b) FROM VALUES '$0' AS t(b)");
    }

    @Test
    void whatIsNotKnownToAgreeIsRefused() {
        for (String pattern : List.of(
                "(", "(a)\\1", "a++", "(?>a)", "(?m)^", "\\p{L}", "(a*)*", "(?<=a+)b", "\\Qa", "[\\h]", "\\ud83d")) {
            engines.refuse("SELECT 'a' RLIKE r'" + pattern + "'", "this pattern");
        }
        engines.refuse("SELECT a RLIKE a FROM VALUES 'a' AS t(a)", "varies");
        engines.refuse("SELECT regexp_extract('a', 'a', 1)", "lacks");
        engines.refuse("SELECT regexp_extract('a', '(?:(a)|b)+', 1)", "repeated");
        engines.refuse("SELECT regexp_replace('a', 'a', '$x')", "replacement");
        engines.refuse("SELECT regexp_replace('a', 'a', '', 2)", "position");
        engines.refuse("SELECT split('a', 'b*')", "match nothing");
        engines.refuse("SELECT split('a', 'b+', 2)", "limit");
    }

    @Test
    void positionsCountJavasChars() {
        Engines.ansi(true)
                .agreeOn(
                        "(regexp_instr(a, 'c'), regexp_instr(a, 'x*'), regexp_instr(a, '$'), regexp_instr(a, '[0-9](.)', b),"
                                + " regexp_instr(a, '😀'), regexp_instr(a, NULL))",
                        Input.quoted("STRING", "", "abc", "x\n", "😀é😀c12", "é😀"),
                        Input.of("INT", "1", "9"));
    }
}
