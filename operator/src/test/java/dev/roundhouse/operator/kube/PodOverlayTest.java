package dev.roundhouse.operator.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.operator.Fixtures;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodOverlayTest {
    private final PodTemplateSpec generated = Fixtures.parse(PodTemplateSpec.class, """
            metadata: {labels: {ours: kept}}
            spec:
              volumes: [{name: data, emptyDir: {}}]
              containers: [{name: trino, image: a, command: [run], env: [{name: A, valueFrom: {fieldRef: {fieldPath: b}}}, {name: B, value: b}]}]
            """);

    @Test
    void mergesByKeyAndKeepsTheOperatorsLabels() {
        PodTemplateSpec merged = apply("""
                metadata: {name: ignored, labels: {ours: lost, team: data}}
                spec:
                  volumes: [{name: data, persistentVolumeClaim: {claimName: spill}}]
                  containers: [{name: sidecar, image: b}, {name: trino, command: [debug], env: [{name: A, value: plain}]}]
                """);

        assertThat(merged).isEqualTo(Fixtures.parse(PodTemplateSpec.class, """
                metadata: {labels: {ours: kept, team: data}}
                spec:
                  volumes: [{name: data, persistentVolumeClaim: {claimName: spill}}]
                  containers:
                    - {name: trino, image: a, command: [debug], env: [{name: A, value: plain}, {name: B, value: b}]}
                    - {name: sidecar, image: b}
                """));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{containers: []}|overlay.containers: a pod template has no such field",
                "{metadata: {lables: {}}}|overlay.metadata.lables: a pod template has no such field",
                "{spec: {containers: [{name: trino, ports: many}]}}|overlay.spec.containers[].ports: the value has the wrong type",
                "{spec: {containers: [null]}}|overlay.spec.containers: a list may not hold null",
                "{spec: {tolerations: [null]}}|overlay.spec.tolerations: a list may not hold null",
            })
    void namesTheFieldThatIsWrong(String overlay, String message) {
        assertThatThrownBy(() -> apply(overlay))
                .isInstanceOf(ProblemException.class)
                .hasMessage(message);
    }

    private PodTemplateSpec apply(String overlay) {
        return PodOverlay.apply(generated, Fixtures.parse(JsonNode.class, overlay), "overlay");
    }
}
