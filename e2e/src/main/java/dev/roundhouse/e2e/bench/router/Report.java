package dev.roundhouse.e2e.bench.router;

import java.util.LinkedHashMap;
import java.util.Map;

public record Report(Map<Contender, Figures> results) {
    private static final String ROW = "%-14s %9s %8s %14s %8s %11s %8s %12s%n";

    public String table() {
        StringBuilder table = new StringBuilder("\n")
                .append(ROW.formatted(
                        "", "polls/s", "p99 ms", "submissions/s", "p99 ms", "pages MB/s", "p99 ms", "resident MB"));
        results.forEach((contender, figures) -> table.append(ROW.formatted(
                contender.label,
                Math.round(figures.polls().perSecond()),
                milliseconds(figures.polls()),
                Math.round(figures.submissions().perSecond()),
                milliseconds(figures.submissions()),
                Math.round(figures.bytesPerSecond() / 1e6),
                milliseconds(figures.pages()),
                figures.residentBytes().isPresent()
                        ? String.valueOf(Math.round(figures.residentBytes().getAsLong() / 1e6))
                        : "-")));
        Map<String, Double> comparison = comparison();
        if (!comparison.isEmpty()) {
            table.append("\nThe router, against the tuned gateway:\n");
            comparison.forEach((key, value) -> table.append("  %-18s %8.2f%n".formatted(key, value)));
        }
        return table.toString();
    }

    public Map<String, Double> numbers() {
        Map<String, Double> numbers = comparison();
        results.forEach((contender, figures) -> {
            String key = contender.key;
            numbers.put(key + "PollsPerSecond", figures.polls().perSecond());
            numbers.put(key + "PollP99Milliseconds", figures.polls().p99Milliseconds());
            numbers.put(key + "SubmissionsPerSecond", figures.submissions().perSecond());
            numbers.put(key + "SubmissionP99Milliseconds", figures.submissions().p99Milliseconds());
            numbers.put(key + "BytesPerSecond", figures.bytesPerSecond());
            numbers.put(key + "PageP99Milliseconds", figures.pages().p99Milliseconds());
            figures.residentBytes().ifPresent(bytes -> numbers.put(key + "ResidentMegabytes", bytes / 1e6));
        });
        return numbers;
    }

    private Map<String, Double> comparison() {
        Map<String, Double> numbers = new LinkedHashMap<>();
        Figures ours = results.get(Contender.ROUTER);
        Figures theirs = results.get(Contender.TUNED_GATEWAY);
        if (ours != null && theirs != null) {
            numbers.put("pollRatio", ours.polls().perSecond() / theirs.polls().perSecond());
            numbers.put(
                    "submitRatio",
                    ours.submissions().perSecond() / theirs.submissions().perSecond());
            numbers.put("bytesRatio", ours.bytesPerSecond() / theirs.bytesPerSecond());
            numbers.put(
                    "p99Ratio", ours.polls().p99Milliseconds() / theirs.polls().p99Milliseconds());
            numbers.put("residentMegabytes", ours.residentBytes().orElseThrow() / 1e6);
        }
        return numbers;
    }

    private static String milliseconds(Figures.Rate rate) {
        return "%.1f".formatted(rate.p99Milliseconds());
    }
}
