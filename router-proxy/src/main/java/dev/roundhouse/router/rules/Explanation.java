package dev.roundhouse.router.rules;

import java.util.List;

/**
 * A decision with its reasons.
 *
 * @param steps one for each rule up to the one that decided
 */
public record Explanation(Decision decision, StatementFacts statement, List<Step> steps) {
    public Explanation {
        steps = List.copyOf(steps);
    }

    public record Step(String rule, boolean decides, String reason) {}
}
