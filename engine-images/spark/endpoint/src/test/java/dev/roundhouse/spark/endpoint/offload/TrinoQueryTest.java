package dev.roundhouse.spark.endpoint.offload;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TrinoQueryTest {
    @Test
    void aSlowAnalysisIsNoWaitInTheQueue() {
        assertThatNoException().isThrownBy(() -> check("QUEUED", 0, 20));
        assertThatNoException().isThrownBy(() -> check("RUNNING", 6, 600));
        assertThatThrownBy(() -> check("QUEUED", 6, 6)).hasMessageContaining(OffloadSettings.QUEUE_TIMEOUT);
        assertThatThrownBy(() -> check("QUEUED", 0, 36)).hasMessage("Trino had not started it after 36 s.");
    }

    private static void check(String state, int secondsQueued, int secondsWaited) throws Obstacle {
        TrinoQuery.checkQueue(
                JsonNodeFactory.instance.objectNode().put("state", state).put("queuedTimeMillis", secondsQueued * 1000),
                Duration.ofSeconds(secondsWaited),
                Duration.ofSeconds(5));
    }
}
