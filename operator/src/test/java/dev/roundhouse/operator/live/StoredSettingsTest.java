package dev.roundhouse.operator.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.operator.Fixtures;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StoredSettingsTest {
    private static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(1000), ZoneOffset.UTC);
    private static final List<CatalogSettings> TPCH =
            List.of(new CatalogSettings("tpch", "v", "tpch", Map.of(), Map.of()));

    @Test
    void theRevisionRisesWithEveryChangeAndOnlyThen() {
        assertThat(revise(Optional.of(Fixtures.settings(5, TPCH)))).isEqualTo(5);
        assertThat(revise(Optional.of(Fixtures.settings(5, List.of())))).isEqualTo(1000);
        assertThat(revise(Optional.of(Fixtures.settings(2000, List.of()))))
                .as("a clock that is behind")
                .isEqualTo(2001);
        assertThat(revise(Optional.empty())).as("a lost Secret").isEqualTo(1000);
    }

    private static long revise(Optional<TrinoSettings> stored) {
        return StoredSettings.revise(stored, revision -> Fixtures.settings(revision, TPCH), CLOCK)
                .revision();
    }
}
