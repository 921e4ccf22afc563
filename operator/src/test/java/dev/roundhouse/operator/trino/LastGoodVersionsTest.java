package dev.roundhouse.operator.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.Outcome;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LastGoodVersionsTest {
    @ParameterizedTest
    @CsvSource({
        // wanted, stored, kept, reported, failed, expected
        "v2, v1,   , v1, false, v1",
        "v2, v2, v1, v2, true,  v1",
        "v2, v2, v1, v2, false,   ",
        "v3, v2, v1, v2, true,  v1",
        "v3, v2, v1, v2, false, v2",
        "v3, v2, v1,   , false, v1",
        "v2, v1,   ,   , false, v1",
        "v2, v1,   , v1, true,    ",
        "v1, v2, v1, v2, true,    ",
        "v1, v1,   ,   , false,   "
    })
    void theVersionThatWorkedStaysUntilItsEditWorks(
            String wanted, String stored, String kept, String reported, boolean failed, String expected) {
        Map<String, Outcome> outcomes =
                reported == null ? Map.of() : Map.of("f", new Outcome(reported, failed ? "refused" : null, true));

        assertThat(LastGoodVersions.keep(function(wanted), function(stored), function(kept), outcomes))
                .isEqualTo(function(expected));
    }

    private static List<FunctionSettings> function(String version) {
        return version == null ? List.of() : List.of(new FunctionSettings("f", version, "FUNCTION f() ..."));
    }
}
