package dev.roundhouse.e2e.bench;

import dev.roundhouse.e2e.support.Command;
import dev.roundhouse.e2e.support.InstalledOperator;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;

/**
 * Counts the operator's requests at the API server, so that the figure does not rest on the operator's own word. It
 * gives the operator's service account flow schemas of its own, for which the API server keeps counters.
 */
final class ApiCalls implements AutoCloseable {
    /** Renewals of the leader's lease are apart, since they go on whatever there is to do. */
    record Count(long reads, long writes, long leases) {
        Count minus(Count earlier) {
            return new Count(reads - earlier.reads, writes - earlier.writes, leases - earlier.leases);
        }
    }

    private static final String PREFIX = "roundhouse-bench-";
    private static final String SCHEMA = """
            apiVersion: flowcontrol.apiserver.k8s.io/v1
            kind: FlowSchema
            metadata: {name: %s%s}
            spec:
              matchingPrecedence: %d
              priorityLevelConfiguration: {name: workload-low} # where service accounts are anyway
              distinguisherMethod: {type: ByUser}
              rules:
                - subjects: [{kind: ServiceAccount, serviceAccount: {namespace: %s, name: "*"}}]
                  resourceRules: [{verbs: [%s], apiGroups: ["*"], resources: ["%s"], namespaces: ["*"], clusterScope: true}]
            ---
            """;

    private final KubernetesClient client;
    private final String schemas = SCHEMA.formatted(PREFIX, "leases", 500, InstalledOperator.NAMESPACE, "'*'", "leases")
            + SCHEMA.formatted(PREFIX, "reads", 501, InstalledOperator.NAMESPACE, "get, list, watch", "*")
            + SCHEMA.formatted(PREFIX, "writes", 502, InstalledOperator.NAMESPACE, "'*'", "*");

    ApiCalls(KubernetesClient client) {
        this.client = client;
        Command.run(schemas, List.of("kubectl", "apply", "-f", "-")).checked();
    }

    Count soFar() {
        List<String> lines = client.raw("/metrics")
                .lines()
                .filter(line -> line.startsWith("apiserver_flowcontrol_dispatched_requests_total{"))
                .toList();
        return new Count(total(lines, "reads"), total(lines, "writes"), total(lines, "leases"));
    }

    private static long total(List<String> lines, String schema) {
        return lines.stream()
                .filter(line -> line.contains("flow_schema=\"" + PREFIX + schema + "\""))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    @Override
    public void close() {
        Command.run(schemas, List.of("kubectl", "delete", "-f", "-")).checked();
    }
}
