package dev.roundhouse.spark.cache.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.advice.Outline.From;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Version;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RunTest {
    private static final Outline OUTLINE =
            new Outline(new From(List.of(), List.of()), List.of(), true, List.of(), List.of(), List.of());

    @Test
    void aHitIsComparedWithTheFastestRunOnTheSources() {
        Tally onSources = Tally.one(9000, 0).plus(Tally.one(4000, 0));

        assertThat(hit(300).savedMillis(outline -> onSources)).isEqualTo(3700);
        assertThat(hit(5000).savedMillis(outline -> onSources)).isZero();
    }

    @Test
    void orElseWithATenthOfTheBuildOfOneGrouping() {
        assertThat(hit(300).savedMillis(outline -> null)).isEqualTo(60_000 / 2 / 10 - 300);
    }

    private static Run hit(long millis) {
        Definition definition = new Definition(
                "id",
                new Name(List.of("cube")),
                new Query("", "", List.of(), Map.of()),
                Definition.Refresh.DEMAND,
                true,
                Layout.DEFAULT,
                null,
                Map.of());
        List<DataFile> files = Stream.of(0, 0, 1)
                .map(grouping -> new DataFile("file", 1, 1, grouping, List.of(), Map.of()))
                .toList();
        Cache cache = new Cache(definition, new Version("v", "", List.of(), files, List.of(), 0, 60_000));
        return new Run(List.of(cache), Set.of(OUTLINE), Set.of(), millis, 0);
    }
}
