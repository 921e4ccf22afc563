package dev.roundhouse.operator.kube;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.roundhouse.api.common.Condition;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a resource is, before it is spelled as conditions.
 *
 * @param reason with {@code message}, what it waits for, or else why it is or isn't ready
 */
public record Health(boolean ready, boolean progressing, String reason, String message, List<Problem> problems) {
    private static final int MAX_MESSAGE_LENGTH = 4000;

    public static Health ready(String reason, String message) {
        return new Health(true, false, reason, message, List.of());
    }

    public static Health waiting(String reason, String message) {
        return new Health(false, true, reason, message, List.of());
    }

    /** Not ready, and meant to be so. */
    public static Health resting(String reason, String message) {
        return new Health(false, false, reason, message, List.of());
    }

    /** Problems that keep the spec from being in force, if there are any. */
    public Health unless(List<Problem> blocking) {
        return blocking.isEmpty() ? this : new Health(false, false, reason, message, blocking);
    }

    /** Further problems, which leave the spec in force. */
    public Health with(List<Problem> more) {
        return new Health(
                ready,
                progressing,
                reason,
                message,
                Stream.concat(problems.stream(), more.stream()).toList());
    }

    /** Whether a pass should come again soon, since some causes end without any event that the operator watches. */
    public boolean unsettled() {
        return progressing || !problems.isEmpty();
    }

    public List<Condition> conditions(long generation, List<Condition> previous, Instant now) {
        Statement state = new Statement(reason, message);
        Statement fault = problems.isEmpty() ? new Statement("NoProblem", "") : fault(generation, previous);
        Statement summary = ready || problems.isEmpty() ? state : fault;
        return List.of(
                condition(Condition.READY, ready, summary, generation, previous, now),
                condition(Condition.PROGRESSING, progressing, summary, generation, previous, now),
                condition(Condition.DEGRADED, !problems.isEmpty(), fault, generation, previous, now));
    }

    private record Statement(String reason, String message) {}

    /** Ten workers with the same fault are one line. */
    private Statement fault(long generation, List<Condition> previous) {
        Map<String, Problem> byReason = new LinkedHashMap<>();
        problems.forEach(problem -> byReason.putIfAbsent(problem.reason(), problem));
        Problem first = problems.getFirst();
        // The kubelet words a failed pull anew on every try, and the first wording is as good as any.
        if (byReason.keySet().equals(Set.of(PodDiagnosis.IMAGE_PULL_FAILED))) {
            for (Condition before : previous) {
                if (before.type().equals(Condition.DEGRADED)
                        && before.observedGeneration() == generation
                        && before.message().startsWith(first.subject() + ":")
                        && !before.message().contains("\n")) {
                    return new Statement(first.reason(), before.message());
                }
            }
        }
        return new Statement(
                first.reason(), byReason.values().stream().map(Problem::message).collect(joining("\n")));
    }

    private static Condition condition(
            String type, boolean holds, Statement statement, long generation, List<Condition> previous, Instant now) {
        String since = previous.stream()
                .filter(before -> before.type().equals(type) && before.holds() == holds)
                .map(Condition::lastTransitionTime)
                .findFirst()
                .orElseGet(() -> now.truncatedTo(ChronoUnit.SECONDS).toString());
        String message = Ascii.truncate(statement.message(), MAX_MESSAGE_LENGTH, "...");
        return new Condition(type, holds ? "True" : "False", statement.reason(), message, generation, since);
    }
}
