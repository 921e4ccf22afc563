package dev.roundhouse.spark.offload.golden;

import static dev.roundhouse.spark.offload.golden.Verdict.Kind.FAILED_ON_BOTH;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.FELL_BACK;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.NOT_SET_UP;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.SAME_BUT_FOR_TIES;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The figures of a run. A query that could not be set up counts against each share. */
record Tally(List<Verdict> verdicts) {
    Map<String, Number> figures() {
        Tally core = new Tally(
                verdicts.stream().filter(verdict -> verdict.file().isCore()).toList());
        Map<String, Number> figures = new LinkedHashMap<>();
        figures.put("goldenQueries", count(Verdict.Kind::succeedsOnSpark));
        figures.put("trinoShare", share(Verdict.Kind::isRightOnTrino));
        figures.put("fallbackShare", share(FELL_BACK::equals));
        figures.put("notSetUp", count(NOT_SET_UP::equals));
        figures.put("sameButForTies", count(SAME_BUT_FOR_TIES::equals));
        figures.put("failedOnBoth", count(FAILED_ON_BOTH::equals));
        figures.put("wrongAnswers", count(Verdict.Kind::isWrong));
        figures.put("coreQueries", core.count(Verdict.Kind::succeedsOnSpark));
        figures.put("coreShare", core.share(Verdict.Kind::isRightOnTrino));
        return figures;
    }

    void print(PrintStream out) {
        out.println("Commonest reasons for falling back:");
        verdicts.stream()
                .filter(verdict -> verdict.kind() == FELL_BACK)
                .collect(groupingBy(Verdict::reason, counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(15)
                .forEach(reason -> out.printf("%8d  %s%n", reason.getValue(), reason.getKey()));
        out.println("Queries that could not be set up:");
        verdicts.stream()
                .filter(verdict -> verdict.kind() == NOT_SET_UP)
                .collect(groupingBy(verdict -> verdict.file().name(), TreeMap::new, counting()))
                .forEach((file, count) -> out.printf("%8d  %s%n", count, file));
        out.print(listing(Verdict.Kind::isWrong));
        figures().forEach((key, figure) -> out.printf("%-16s %s%n", key, figure));
    }

    String listing(Predicate<Verdict.Kind> kinds) {
        return verdicts.stream()
                .filter(verdict -> kinds.test(verdict.kind()))
                .map(verdict -> "== %s | %s%s | %s%n%s%n-- %s%n"
                        .formatted(
                                verdict.kind(),
                                verdict.file().name(),
                                verdict.file().isCore() ? " (core)" : "",
                                verdict.reason(),
                                verdict.sql(),
                                verdict.detail()))
                .collect(Collectors.joining());
    }

    private long count(Predicate<Verdict.Kind> kinds) {
        return verdicts.stream().map(Verdict::kind).filter(kinds).count();
    }

    /** Rounded down, so that no target is met by rounding. */
    private double share(Predicate<Verdict.Kind> kinds) {
        return Math.floorDiv(count(kinds) * 1000, Math.max(1, count(Verdict.Kind::succeedsOnSpark))) / 1000.0;
    }
}
