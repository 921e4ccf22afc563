package dev.roundhouse.e2e.bench.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TiesTest {
    /** Sorted by the digit. */
    private final Ties<String> ties = new Ties<>(rows("1a 1a 1b 2a 3a 3b 3c"), rows("1b 1a 1a 2a 3c 3b 3a"));

    @Test
    void tiedRowsMaySwapAndAnyMayMakeTheLimit() {
        assertThat(ties.firstMisplaced(rows("1a 1b 1a 2a 3b"))).isEmpty();
        assertThat(ties.firstMisplaced(rows("1b 1a 1a 2a 3c 3a 3b"))).isEmpty();
    }

    @Test
    void nothingElseMayDiffer() {
        assertThat(ties.firstMisplaced(rows("1a 1a 2a 1b"))).hasValue(2);
        assertThat(ties.firstMisplaced(rows("1b 1b 1a"))).hasValue(1);
        assertThat(ties.firstMisplaced(rows("1a 1a 1b 3a"))).hasValue(3);
        assertThat(ties.firstMisplaced(rows("1a 1a 1b 2a 3d"))).hasValue(4);
        assertThat(ties.firstMisplaced(rows("1a 1a 1b 2a 3a 3b 3c 3c"))).hasValue(7);
    }

    @Test
    void answersThatDisagreeAllowNothing() {
        assertThat(new Ties<>(rows("1a 2a"), rows("1b 2a")).firstMisplaced(rows("2a")))
                .hasValue(0);
    }

    @Test
    void onlyTheOutermostOrderIsExtended() {
        assertThat(new Query("q", "SELECT a, b FROM t ORDER BY f(a) LIMIT 5\n").totallyOrdered(2, "DESC"))
                .isEqualToIgnoringWhitespace("SELECT a, b FROM t ORDER BY f(a), 1 DESC, 2 DESC");
        assertThat(new Query("q", "SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 5)").totallyOrdered(1, "ASC"))
                .isEqualToIgnoringWhitespace("SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 5) ORDER BY 1 ASC");
    }

    private static List<String> rows(String text) {
        return List.of(text.split(" "));
    }
}
