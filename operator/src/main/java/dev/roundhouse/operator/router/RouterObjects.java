package dev.roundhouse.operator.router;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.router.IngressSpec;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.api.router.ServiceSpec;
import dev.roundhouse.operator.kube.Labels;
import dev.roundhouse.operator.kube.PodOverlay;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.live.SharedSecrets;
import dev.roundhouse.operator.live.StoredSettings;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.IngressBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.IngressTLS;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The objects of a router, other than its Secrets. */
record RouterObjects(QueryRouter router, String defaultImage) {
    static final String CONTAINER = "router";

    private static final String HTTP = "http";

    /** The image as it was asked for, which an admission webhook may have rewritten in the container. */
    private static final String IMAGE_ANNOTATION = "roundhouse.dev/image";

    /** Long enough for every node to take a stopping pod out of the Service, before the pod closes its port. */
    private static final long LEAVING_SECONDS = 10;

    private static final long GRACE_SECONDS = 60;

    String name() {
        return router.getMetadata().getName();
    }

    ObjectMeta sharedSecretMetadata() {
        return metadata(name() + "-router");
    }

    ObjectMeta settingsMetadata() {
        return metadata(name() + "-router-settings");
    }

    ObjectMeta lastGoodMetadata() {
        return metadata(name() + "-router-last-good");
    }

    /** Only such a pod can judge the spec: an older one may not know its fields. */
    boolean isOfPresentImage(Pod pod) {
        return image().equals(pod.getMetadata().getAnnotations().get(IMAGE_ANNOTATION));
    }

    private String image() {
        return requireNonNullElse(router.getSpec().image(), defaultImage);
    }

    String url() {
        IngressSpec ingress = router.getSpec().ingress();
        if (ingress != null) {
            return (ingress.tlsSecretName() == null ? "http://" : "https://") + ingress.host();
        }
        return "http://%s.%s.svc:%d"
                .formatted(
                        name(),
                        router.getMetadata().getNamespace(),
                        router.getSpec().port());
    }

    Deployment deployment(String sharedSecret) {
        return new DeploymentBuilder()
                .withMetadata(metadata(name()))
                .withNewSpec()
                .withReplicas(router.getSpec().replicas())
                .withRevisionHistoryLimit(2)
                .withNewSelector()
                .withMatchLabels(labels())
                .endSelector()
                .withNewStrategy()
                .withType("RollingUpdate")
                .withNewRollingUpdate()
                .withMaxUnavailable(new IntOrString(0))
                .withMaxSurge(new IntOrString(1))
                .endRollingUpdate()
                .endStrategy()
                .withTemplate(PodOverlay.apply(
                        template(sharedSecret), router.getSpec().podTemplate(), "spec.podTemplate"))
                .endSpec()
                .build();
    }

    Service service() {
        ServiceSpec service = router.getSpec().service();
        return new ServiceBuilder()
                .withMetadata(new ObjectMetaBuilder(metadata(name()))
                        .withAnnotations(service.annotations())
                        .build())
                .withNewSpec()
                .withType(service.type().name())
                .withLoadBalancerSourceRanges(service.loadBalancerSourceRanges())
                .withSelector(labels())
                .addNewPort()
                .withName(HTTP)
                .withProtocol("TCP")
                .withPort(router.getSpec().port())
                .withTargetPort(new IntOrString(HTTP))
                .endPort()
                .endSpec()
                .build();
    }

    PodDisruptionBudget disruptionBudget() {
        return new PodDisruptionBudgetBuilder()
                .withMetadata(metadata(name()))
                .withNewSpec()
                .withNewSelector()
                .withMatchLabels(labels())
                .endSelector()
                .withMaxUnavailable(new IntOrString(1))
                .withUnhealthyPodEvictionPolicy("AlwaysAllow")
                .endSpec()
                .build();
    }

    Optional<Ingress> ingress() {
        return Optional.ofNullable(router.getSpec().ingress())
                .map(spec -> new IngressBuilder()
                        .withMetadata(new ObjectMetaBuilder(metadata(name()))
                                .withAnnotations(spec.annotations())
                                .build())
                        .withNewSpec()
                        .withIngressClassName(spec.className())
                        .withTls(
                                spec.tlsSecretName() == null
                                        ? List.of()
                                        : List.of(new IngressTLS(List.of(spec.host()), spec.tlsSecretName())))
                        .addNewRule()
                        .withHost(spec.host())
                        .withNewHttp()
                        .addNewPath()
                        .withPath("/")
                        .withPathType("Prefix")
                        .withNewBackend()
                        .withNewService()
                        .withName(name())
                        .withNewPort(HTTP, null)
                        .endService()
                        .endBackend()
                        .endPath()
                        .endHttp()
                        .endRule()
                        .endSpec()
                        .build());
    }

    private PodTemplateSpec template(String sharedSecret) {
        QueryRouterSpec spec = router.getSpec();
        ResourceRequirements resources = Pods.withMemoryLimit(spec.resources(), "512Mi");
        if (!resources.getLimits().containsKey("cpu")) {
            resources.getRequests().putIfAbsent("cpu", new Quantity("100m"));
        }
        Container container = Pods.container(CONTAINER, image(), resources)
                .withArgs("--managed", StoredSettings.FILE)
                .withPorts(Pods.port(HTTP, RoutingTable.MANAGED_PORT), Pods.port("live", LiveChannel.PORT))
                .withEnv(SharedSecrets.variable(sharedSecretMetadata().getName()))
                .withVolumeMounts(StoredSettings.mount(), Pods.mount("roundhouse-tmp", "/tmp"))
                .withReadinessProbe(Pods.probe(LiveChannel.READY_PATH, LiveChannel.PORT, 2, 10))
                .withNewLifecycle()
                .withNewPreStop()
                .withNewSleep(LEAVING_SECONDS)
                .endPreStop()
                .endLifecycle()
                .build();
        return new PodTemplateSpecBuilder()
                .withNewMetadata()
                .withLabels(labels())
                .addToAnnotations(SharedSecrets.DIGEST_ANNOTATION, SharedSecrets.digest(sharedSecret))
                .addToAnnotations(IMAGE_ANNOTATION, image())
                .endMetadata()
                .withSpec(Pods.restricted(spec.placement(), spec.imagePullSecrets())
                        .withAffinity(requireNonNullElse(spec.placement().affinity(), apart()))
                        .withTerminationGracePeriodSeconds(GRACE_SECONDS)
                        .withVolumes(
                                StoredSettings.volume(settingsMetadata().getName()), Pods.scratch("roundhouse-tmp"))
                        .withContainers(container)
                        .build())
                .build();
    }

    private Affinity apart() {
        return new AffinityBuilder()
                .withNewPodAntiAffinity()
                .addNewPreferredDuringSchedulingIgnoredDuringExecution()
                .withWeight(100)
                .withNewPodAffinityTerm()
                .withTopologyKey("kubernetes.io/hostname")
                .withNewLabelSelector()
                .withMatchLabels(labels())
                .endLabelSelector()
                .endPodAffinityTerm()
                .endPreferredDuringSchedulingIgnoredDuringExecution()
                .endPodAntiAffinity()
                .build();
    }

    private Map<String, String> labels() {
        return Labels.of(Labels.ROUTER, router);
    }

    private ObjectMeta metadata(String name) {
        return Labels.childOf(router, name, labels());
    }
}
