package dev.roundhouse.operator.kube;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.operator.Fixtures;
import io.fabric8.kubernetes.api.model.Node;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "unschedulable: true | [] | node n is cordoned",
                "unschedulable: true | [{key: dedicated, operator: Exists}] | node n is cordoned",
                "unschedulable: true | [{operator: Exists}] |",
                "unschedulable: true | [{operator: Exists, effect: NoExecute}] | node n is cordoned",
                "taints: [{key: ToBeDeletedByClusterAutoscaler, value: '1', effect: NoSchedule}] | [] | node n has the taint ToBeDeletedByClusterAutoscaler",
                "taints: [{key: karpenter.sh/disrupted, effect: NoSchedule}] | [{key: karpenter.sh/disrupted}] |",
                "taints: [{key: dedicated, effect: NoSchedule}] | [] |"
            })
    void aPodLeavesANodeThatItsSuccessorWouldAvoid(String spec, String tolerations, String why) {
        Node node = Fixtures.parse(Node.class, "{metadata: {name: 'n'}, spec: {%s}}".formatted(spec));

        assertThat(Nodes.whyLeave(
                        node,
                        Fixtures.parse(PodSpec.class, "tolerations: " + tolerations)
                                .getTolerations()))
                .isEqualTo(Optional.ofNullable(why));
    }
}
