package dev.roundhouse.spark.endpoint.offload;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import io.prometheus.client.CollectorRegistry;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OffloadMetricsTest {
    private final CollectorRegistry registry = new CollectorRegistry();
    private final OffloadMetrics metrics = new OffloadMetrics(registry);

    @Test
    void subjectsPastTheLimitShareOneSeries() {
        for (int index = 0; index < 2 * OffloadMetrics.MAX_SUBJECTS; index++) {
            metrics.fellBack(Obstacle.of(Untranslatable.function("f" + index, "anything")));
        }
        assertThat(subjects()).hasSize(OffloadMetrics.MAX_SUBJECTS + 1).contains("f0", "other");
    }

    @Test
    void noMessageOfTrinosBecomesALabel() {
        for (String message : List.of("Cannot cast 'private' to INT", Scope.GAVE_UP + "private")) {
            metrics.fellBack(Obstacle.ofTrino(JsonNodeFactory.instance
                    .objectNode()
                    .put("errorName", "INVALID_CAST_ARGUMENT")
                    .put("message", message)));
        }
        assertThat(subjects()).containsExactly("INVALID_CAST_ARGUMENT");
    }

    private List<String> subjects() {
        return Collections.list(
                        registry.filteredMetricFamilySamples(Set.of("roundhouse_spark_offload_obstacles_total")))
                .stream()
                .flatMap(family -> family.samples.stream())
                .map(sample -> sample.labelValues.get(1))
                .toList();
    }
}
