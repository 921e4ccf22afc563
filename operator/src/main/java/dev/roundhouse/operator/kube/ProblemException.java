package dev.roundhouse.operator.kube;

import java.util.List;

/** Ends a step of a pass with a problem, which goes into the status and not into the log. */
public final class ProblemException extends RuntimeException {
    private final transient Problem problem;

    public ProblemException(Problem problem) {
        super(problem.message());
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }

    /** Runs a step. Its problem, if it has one, is noted and does not stop the steps after it. */
    public static void attempt(List<Problem> problems, Runnable step) {
        try {
            step.run();
        } catch (ProblemException e) {
            problems.add(e.problem);
        }
    }
}
