package dev.roundhouse.operator.rollout;

import dev.roundhouse.api.trino.RolloutSpec;
import io.fabric8.kubernetes.api.model.IntOrString;

/**
 * What a generation's workers are to be.
 *
 * @param provenRevision the latest revision that is known to work
 * @param troubled whether the cluster has a problem, so that the wanted revision may never work
 * @param answering whether the operator hears from the coordinator
 */
public record WorkerGoal(
        int replicas,
        String wantedRevision,
        String provenRevision,
        Budget budget,
        boolean paused,
        boolean troubled,
        boolean answering,
        Deadline deadline) {
    public record Budget(int maxSurge, int maxUnavailable) {
        /** Percentages round as a Deployment's do. */
        public static Budget of(RolloutSpec rollout, int replicas) {
            int surge = Math.ceilDiv(hundredths(rollout.maxSurge(), replicas), 100);
            int unavailable = hundredths(rollout.maxUnavailable(), replicas) / 100;
            return new Budget(surge, surge == 0 ? Math.max(1, unavailable) : unavailable);
        }

        private static int hundredths(IntOrString amount, int replicas) {
            return amount.getIntVal() != null
                    ? amount.getIntVal() * 100
                    : Integer.parseInt(amount.getStrVal().replace("%", "")) * replicas;
        }
    }
}
