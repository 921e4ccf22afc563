package dev.roundhouse.spark.offload.text;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SearchingIT {
    private static final Input NEEDLE = Input.quoted("STRING", "", "a", ",", "c", "😀", "本😀", "b,");

    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(Searching.FAMILY, Likes.FAMILY);
    }

    @Test
    void positions() {
        engines.agreeOn(
                "(contains(a, b), startswith(a, b), endswith(a, b), instr(a, b), position(b IN a), locate(b, a, c),"
                        + " find_in_set(b, a))",
                Input.STRING,
                NEEDLE,
                Input.INT);
    }

    @Test
    void distance() {
        engines.agreeOn("(levenshtein(a, b), levenshtein(a, b, 0), levenshtein(a, b, 4))", Input.STRING, Input.STRING);
        engines.giveUp("SELECT levenshtein(space(2000), space(2000))");
        engines.refuse("SELECT levenshtein('a', 'b', -1)", "threshold");
    }

    @Test
    void like() {
        engines.agreeOn(
                "(a LIKE 'a%c', a LIKE '%\\\\%\\\\_%', a LIKE '___', a LIKE '%😀', a LIKE 'x_y_', a LIKE '%#%%' ESCAPE '#',"
                        + " a ILIKE 'AB%', a LIKE NULL)",
                Input.STRING);
        engines.agreeOn(
                "a LIKE b",
                Input.STRING,
                Input.quoted("STRING", "", "%", "_", "%_本_", "a%,%c", "%\\\\", "%,_", "_%e_%", "a\\", "\\a"));
        engines.refuse("SELECT 'a' LIKE 'a\\\\b'", "misplaced escape");
        engines.refuse("SELECT 'a' LIKE '%a%😀_'", "U+FFFF");
        engines.giveUp("SELECT 'a😀b' LIKE a FROM VALUES '%😀_' AS t(a)");
    }

    @Test
    void likeSeveralPatterns() {
        engines.agreeOn(
                "(a LIKE ANY ('a%', '%c'), a LIKE ALL ('a%', '%c'), a NOT LIKE ANY ('a%', '%c'),"
                        + " a NOT LIKE ALL ('a%', '%c'), a LIKE ANY ('a%', NULL), a NOT LIKE ALL ('a%', NULL),"
                        + " a ILIKE ANY ('A%', '%D'))",
                Input.STRING);
    }
}
