package dev.roundhouse.spark.endpoint.offload;

import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.Counter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Counts each read of a cluster that has offload once, when its engine is settled. */
final class OffloadMetrics {
    static final int MAX_SUBJECTS = 200;

    private final Counter reads;
    private final Counter fallbacks;
    private final Counter obstacles;
    private final Set<String> subjects = new HashSet<>();

    OffloadMetrics(CollectorRegistry registry) {
        reads = counter("reads", "Reads, by the engine that had the last word.", "engine")
                .register(registry);
        fallbacks = counter("fallbacks", "Reads that Spark ran, by the reason.", "reason")
                .register(registry);
        obstacles = counter("obstacles", "What exactly kept those from Trino.", "reason", "subject")
                .register(registry);
        // Prometheus sees no increase in the first sample of a series.
        reads.labels("trino");
        reads.labels("spark");
        for (Reason reason : Reason.values()) {
            fallbacks.labels(label(reason));
        }
    }

    void ranOnTrino() {
        reads.labels("trino").inc();
    }

    void fellBack(Obstacle obstacle) {
        reads.labels("spark").inc();
        fallbacks.labels(label(obstacle.reason())).inc();
        if (!obstacle.subject().isEmpty()) {
            obstacles
                    .labels(label(obstacle.reason()), admit(obstacle.subject()))
                    .inc();
        }
    }

    private synchronized String admit(String subject) {
        if (subjects.size() < MAX_SUBJECTS) {
            subjects.add(subject);
        }
        return subjects.contains(subject) ? subject : "other";
    }

    private static String label(Reason reason) {
        return reason.name().toLowerCase(Locale.ROOT);
    }

    private static Counter.Builder counter(String name, String help, String... labels) {
        return Counter.build("roundhouse_spark_offload_" + name + "_total", help)
                .labelNames(labels)
                .withoutExemplars();
    }
}
