package dev.roundhouse.e2e.changes;

import dev.roundhouse.e2e.load.Outcome;
import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The results as Markdown, for the docs to quote. The file is rewritten with each row. */
final class ScenarioTable {
    private static final Path FILE = Command.ROOT.resolve("target/e2e/changes.md");

    private final StringBuilder text =
            new StringBuilder("| Scenario | Queries | Lost | Wrong | Seconds |\n|---|---|---|---|---|\n");

    void add(String scenario, List<Outcome> outcomes, Duration time) throws IOException {
        text.append("| %s | %d | %d | %d | %d |\n"
                .formatted(
                        scenario,
                        outcomes.size(),
                        Outcome.with(Outcome.Verdict.LOST, outcomes).size(),
                        Outcome.with(Outcome.Verdict.WRONG, outcomes).size(),
                        time.toSeconds()));
        Files.createDirectories(FILE.getParent());
        Files.writeString(FILE, text);
    }
}
