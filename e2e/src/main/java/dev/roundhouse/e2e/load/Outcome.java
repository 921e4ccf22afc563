package dev.roundhouse.e2e.load;

import java.time.Instant;
import java.util.List;

/** How one run of a check ended. The query id is the last that the client heard, if any. */
public record Outcome(String check, String queryId, Instant began, Instant ended, Verdict verdict, String detail) {
    public enum Verdict {
        RIGHT,
        LOST,
        WRONG
    }

    public static List<Outcome> with(Verdict verdict, List<Outcome> outcomes) {
        return outcomes.stream().filter(outcome -> outcome.verdict == verdict).toList();
    }

    @Override
    public String toString() {
        return "%s %s [%s] from %s to %s %s".formatted(verdict, check, queryId, began, ended, detail);
    }
}
