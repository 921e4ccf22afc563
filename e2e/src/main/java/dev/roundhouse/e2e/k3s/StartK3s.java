package dev.roundhouse.e2e.k3s;

import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.k3s.K3sContainer;
import org.testcontainers.utility.DockerImageName;

/** Starts a k3s server as the node "compute" and an agent as the node "storage", and leaves both running. */
public final class StartK3s {
    private static final String KEEP_IMAGES = "--kubelet-arg=image-gc-high-threshold=100";

    private final DockerImageName image;
    private final String containerPrefix;
    private final String token = UUID.randomUUID().toString();

    private StartK3s(DockerImageName image, String containerPrefix) {
        this.image = image;
        this.containerPrefix = containerPrefix;
    }

    public static void main(String[] arguments) {
        StartK3s cluster = new StartK3s(DockerImageName.parse(arguments[0]), arguments[1]);
        cluster.startAgent(cluster.startServer());
    }

    private String startServer() {
        K3sContainer server = new K3sContainer(image)
                .withCommand(
                        "server",
                        "--disable=traefik,servicelb,metrics-server",
                        "--kube-apiserver-arg=enable-admission-plugins=NodeRestriction,OwnerReferencesPermissionEnforcement",
                        "--kube-controller-manager-arg=kube-api-qps=500",
                        "--kube-controller-manager-arg=kube-api-burst=1000",
                        "--kube-scheduler-arg=kube-api-qps=500",
                        "--kube-scheduler-arg=kube-api-burst=1000",
                        KEEP_IMAGES);
        start(server, "compute");
        return server.getContainerInfo().getNetworkSettings().getNetworks().values().stream()
                .map(network -> "https://" + network.getIpAddress() + ":" + K3sContainer.KUBE_SECURE_PORT)
                .findFirst()
                .orElseThrow();
    }

    // K3sContainer expects a server, so the agent asks Docker for the same privileges itself.
    private void startAgent(String serverUrl) {
        GenericContainer<?> agent = new GenericContainer<>(image);
        agent.withCommand("agent", "--server=" + serverUrl, KEEP_IMAGES)
                .withPrivilegedMode(true)
                .withTmpFs(Map.of("/run", "", "/var/run", ""))
                .waitingFor(Wait.forLogMessage(".*Running kubelet.*", 1));
        start(agent, "storage");
    }

    private void start(GenericContainer<?> container, String node) {
        container
                .withEnv("K3S_TOKEN", token)
                .withCreateContainerCmdModifier(command ->
                        command.withName(containerPrefix + "-" + node).withHostName(node))
                .withStartupTimeout(Duration.ofMinutes(3))
                .withReuse(true)
                .start();
    }
}
