package dev.roundhouse.spark.offload.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.Input;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class LetterCaseIT {
    private final Engines engines = Engines.ansi(true);

    @AfterAll
    static void everyEntryIsTested() {
        Engines.assertTested(LetterCase.FAMILY);
    }

    /** No script beyond the first two planes has case. */
    private static Input everyCharacter(IntPredicate wanted, String format) {
        return Input.quoted(
                "STRING",
                IntStream.range(0, 0x20000)
                        .filter(point -> UCharacter.hasBinaryProperty(point, UProperty.CASED) || point == 0x345)
                        .filter(wanted)
                        .boxed()
                        .collect(Collectors.groupingBy(
                                point -> point / 16,
                                Collectors.mapping(
                                        point -> format.formatted(Character.toString(point)), Collectors.joining())))
                        .values()
                        .toArray(String[]::new));
    }

    @Test
    void everyCharacterWithCaseIsMappedAlike() {
        engines.agreeOn("(upper(a), lower(a))", everyCharacter(point -> true, "%s "));
        Pattern unclear = Pattern.compile(LetterCase.UNCLEAR_TITLE);
        engines.agreeOn(
                "initcap(a)",
                everyCharacter(
                        point -> !unclear.matcher(Character.toString(point)).matches(), "%1$s%1$s "));
    }

    @Test
    void words() {
        assertThat(engines.agreeOrGiveUpOn("(upper(a), lower(a), initcap(a), upper('a'), lower('A'))", Input.STRING))
                .containsExactly("['Straße İ']");
    }

    @Test
    void sigmaIsFinalAtTheEndOfAWord() {
        assertThat(engines.agreeOrGiveUpOn(
                        "lower(a)",
                        Input.quoted(
                                "STRING", "Σ", "ΟΔΟΣ", "ΟΔΟΣ. ΑΣ", "ΑΣΣ ΣΑ", "Α.Σ", "ΑΣ'Α", "1Σ", "aΣ1bΣ", "ΑΣ\u0301")))
                .containsExactly("['ΑΣ\u0301']");
    }

    @Test
    void javasMappingsAreLeftToSpark() {
        engines.given("SET spark.sql.icu.caseMappings.enabled = false").refuse("SELECT upper('a')", "caseMappings");
    }

    @Test
    void whereTheOptimizerMayDropAConversionThatMattersSparkDecides() {
        String words = " FROM (SELECT 'Aß' || id AS a, 'İ' || id AS b, 'Éa' || id AS c FROM range(1))";
        assertThat(Engines.session(true)
                        .sql("SELECT lower(upper(a))" + words)
                        .first()
                        .getString(0))
                .isEqualTo("aß0");
        engines.giveUp(
                "SELECT lower(upper(a))" + words,
                "SELECT upper(nvl(lower(b), 'x'))" + words,
                "SELECT upper(a) ILIKE 'ass_'" + words,
                "WITH t AS (SELECT upper(a) AS u" + words + ") SELECT lower(y.u) FROM t x, t y",
                "SELECT lower(u) FROM (SELECT 'x' AS u UNION ALL SELECT upper(a)" + words + ")");
        engines.agree("SELECT lower(upper(c)), upper(lower(c)), lower(trim(upper(a))), upper(a), lower(a)" + words);
    }
}
