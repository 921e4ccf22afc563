package dev.roundhouse.e2e.bench.router;

import java.util.List;
import java.util.OptionalLong;

/** One contender's medians. The peak of resident memory is there only for a JVM. */
public record Figures(Rate polls, Rate submissions, Rate pages, int pageBytes, OptionalLong residentBytes) {
    record Rate(double perSecond, double p99Milliseconds) {
        static Rate median(List<Rate> runs) {
            return new Rate(
                    middle(runs.stream().map(Rate::perSecond).sorted().toList()),
                    middle(runs.stream().map(Rate::p99Milliseconds).sorted().toList()));
        }

        private static double middle(List<Double> sorted) {
            return sorted.get(sorted.size() / 2);
        }
    }

    double bytesPerSecond() {
        return pages.perSecond() * pageBytes;
    }
}
