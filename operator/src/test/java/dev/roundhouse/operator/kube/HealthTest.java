package dev.roundhouse.operator.kube;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.common.Condition;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class HealthTest {
    private static final Instant FIRST = Instant.parse("2026-01-01T00:00:00Z");
    private static final Instant LATER = FIRST.plusSeconds(60);

    private final Health waiting = Health.waiting("Starting", "Waiting");

    @Test
    void onlyAConditionThatFlipsGetsANewTime() {
        List<Condition> before = waiting.conditions(1, List.of(), FIRST);

        assertThat(waiting.conditions(1, before, LATER)).isEqualTo(before);
        assertThat(Health.ready("Serving", "Up").conditions(1, before, LATER))
                .extracting(
                        condition -> condition.type() + " " + condition.status() + " " + condition.lastTransitionTime())
                .containsExactly("Ready True " + LATER, "Progressing False " + LATER, "Degraded False " + FIRST);
    }

    @Test
    void eachKindOfProblemIsNamedOnce() {
        Health health = waiting.unless(List.of(
                new Problem("Unschedulable", "Pod a", "no room"),
                new Problem("Unschedulable", "Pod b", "no room"),
                new Problem("Crashed", "Pod c", "bad")));

        assertThat(health.conditions(1, List.of(), FIRST))
                .extracting(condition -> condition.status() + " " + condition.reason() + " " + condition.message())
                .containsExactly(
                        "False Unschedulable Pod a: no room\nPod c: bad",
                        "False Unschedulable Pod a: no room\nPod c: bad",
                        "True Unschedulable Pod a: no room\nPod c: bad");
    }

    @Test
    void aPullThatKeepsFailingIsNoNews() {
        List<Condition> before = pull("a", "not found").conditions(1, List.of(), FIRST);

        assertThat(pull("a", "Back-off pulling image").conditions(1, before, LATER))
                .isEqualTo(before);
        assertThat(pull("b", "denied").conditions(1, before, LATER).getLast().message())
                .isEqualTo("Image b: denied");
    }

    private Health pull(String image, String cause) {
        return waiting.unless(List.of(new Problem(PodDiagnosis.IMAGE_PULL_FAILED, "Image " + image, cause)));
    }
}
