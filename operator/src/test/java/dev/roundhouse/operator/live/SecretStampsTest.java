package dev.roundhouse.operator.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.operator.Fixtures;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SecretStampsTest {
    private static final PodSpec SPEC = Fixtures.parse(PodSpec.class, """
            volumes: [{name: keys, projected: {sources: [{secret: {name: keys}}]}}]
            containers: [{name: trino, env: [{name: A, valueFrom: {secretKeyRef: {name: login, key: password}}}]}]
            """);

    @Test
    void onlyAValueThatThePodReadsIsAChange() {
        Pod pod = startedWith(Map.of("login", Map.of("password", "hunter2", "note", "a"), "keys", Map.of("key", "a")));

        assertThat(pod.getMetadata().getAnnotations().toString()).doesNotContain("hunter2");
        assertThat(stamps(Map.of("login", Map.of("password", "hunter2", "note", "b")))
                        .changeSince(pod))
                .isEmpty();
        assertThat(stamps(Map.of("login", Map.of("password", "new"))).changeSince(pod))
                .contains("the Secret login has changed");
        assertThat(stamps(Map.of("keys", Map.of("key", "b"))).changeSince(pod)).contains("the Secret keys has changed");
    }

    @Test
    void aSecretThatAppearsLaterIsStampedAndHidesNoChange() {
        Pod pod = startedWith(Map.of("login", Map.of("password", "old")));
        SecretStamps later = stamps(Map.of("login", Map.of("password", "new"), "keys", Map.of("key", "a")));

        pod.getMetadata().setAnnotations(later.annotationFor(pod));

        assertThat(later.changeSince(pod)).contains("the Secret login has changed");
        assertThat(stamps(Map.of("keys", Map.of("key", "b"))).changeSince(pod)).isPresent();
    }

    private static Pod startedWith(Map<String, Map<String, String>> secrets) {
        Pod pod = new PodBuilder().withNewMetadata().endMetadata().build();
        pod.getMetadata().setAnnotations(stamps(secrets).annotationFor(pod));
        return pod;
    }

    private static SecretStamps stamps(Map<String, Map<String, String>> secrets) {
        return SecretStamps.of(SPEC, name -> Optional.ofNullable(secrets.get(name)), "shared");
    }
}
