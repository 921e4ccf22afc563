package dev.roundhouse.spark.cache.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.advice.Outline.From;
import dev.roundhouse.spark.cache.advice.Outline.Term;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NoteTest {
    private static final long START = Duration.ofDays(20_000).toMillis();

    @Test
    void everyHitCountsOnceThroughAYearOfOverlappingDrivers() {
        Random random = new Random(8);
        Map<String, Note> saved = new HashMap<>();
        long hits = 0;
        int oldest = 0;
        for (long now = START; now < START + Duration.ofDays(365).toMillis(); now += random.nextInt(40_000_000)) {
            oldest += random.nextInt(3) == 0 ? 1 : 0;
            // Both read before either writes.
            Note seen = saved.values().stream().reduce(Note.EMPTY, Note::merge);
            saved.clear();
            for (String driver : List.of("driver" + oldest, "driver" + (oldest + 1))) {
                Counts counts = seen.hits().plus(driver, Note.day(now), Map.of("cache", Tally.one(7, now)));
                saved.put(driver, new Note(counts, Counts.NONE, Map.of()).trim(Set.of("cache"), now));
                hits++;
            }
            if (random.nextBoolean()) {
                saved.put("long gone", seen);
            }
        }

        Counts all = saved.values().stream().reduce(Note.EMPTY, Note::merge).hits();
        assertThat(all.totals().get("cache"))
                .extracting(Tally::queries, Tally::millis)
                .containsExactly(hits, 7 * hits);
        assertThat(all.sheets()).hasSizeLessThan(20);
    }

    @Test
    void aDriverWhoseClockIsBehindStillCounts() {
        Map<String, Tally> hit = Map.of("cache", Tally.one(1, START));
        Counts ahead = Counts.NONE.plus("ahead", 100, hit).settle(110);

        Counts behind = ahead.plus("behind", 90, hit).settle(90);

        assertThat(ahead.merge(behind).totals().get("cache").queries()).isEqualTo(2);
    }

    @Test
    void theHistoryKeepsTheRecentOutlinesThatTookLongest() {
        Map<String, Outline> outlines = new HashMap<>();
        Map<String, Tally> runs = new HashMap<>();
        for (int millis = 1; millis <= Note.MAX_OUTLINES + 10; millis++) {
            List<Term> terms = List.of(new Term("c" + millis, "c"));
            Outline outline = new Outline(new From(List.of(), List.of()), terms, false, terms, terms, terms);
            outlines.put(outline.key(), outline);
            runs.put(outline.key(), Tally.one(millis, START + millis));
        }
        Counts hits = Counts.NONE.plus("driver", Note.day(START), Map.of("dropped", Tally.one(1, START)));
        Note note = new Note(hits, Counts.NONE.plus("driver", Note.day(START), runs), outlines);

        Note trimmed = note.trim(Set.of(), START);

        assertThat(trimmed.history().values()).hasSize(Note.MAX_OUTLINES).allMatch(tally -> tally.millis() > 10);
        assertThat(trimmed.hits().totals()).isEmpty();
        assertThat(trimmed.trim(Set.of(), START + Note.KEPT.toMillis() + Note.MAX_OUTLINES + 10)
                        .outlines())
                .hasSize(1);
    }
}
