package dev.roundhouse.operator.router;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.RouterReport;
import dev.roundhouse.api.live.RouterRequest;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.router.QueryRouterStatus;
import dev.roundhouse.api.trino.Generation;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Installation;
import dev.roundhouse.operator.kube.Labels;
import dev.roundhouse.operator.kube.Memos;
import dev.roundhouse.operator.kube.PodDiagnosis;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.kube.Statuses;
import dev.roundhouse.operator.kube.UserSecrets;
import dev.roundhouse.operator.kube.Watches;
import dev.roundhouse.operator.live.Links;
import dev.roundhouse.operator.live.Peer;
import dev.roundhouse.operator.live.SharedSecrets;
import dev.roundhouse.operator.live.StoredSettings;
import dev.roundhouse.operator.trino.Coordinators;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a router's pods, and keeps their routing table in step with the clusters of the namespace. */
@ControllerConfiguration
public final class QueryRouterReconciler implements Reconciler<QueryRouter> {
    private static final List<Class<? extends HasMetadata>> CHILD_TYPES =
            List.of(Deployment.class, Pod.class, Service.class, Secret.class, PodDisruptionBudget.class, Ingress.class);

    private record Message(RoutingTable settings) implements Peer.Message {
        @Override
        public RouterRequest request(boolean withSettings) {
            return new RouterRequest(withSettings ? settings : null);
        }
    }

    private final Installation installation;
    private final Clock clock;
    private final UserSecrets userSecrets = new UserSecrets();
    private final SharedSecrets sharedSecrets = new SharedSecrets();
    private final Links<RouterReport, QueryRouter> links = new Links<>(RouterReport.class);
    private final Map<String, Children.Checked> checked = Memos.create();
    private final Map<String, Long> specRevisions = Memos.create();
    private final PodDiagnosis diagnosis;

    public QueryRouterReconciler(Installation installation, Clock clock) {
        this.installation = installation;
        this.clock = clock;
        this.diagnosis = new PodDiagnosis(userSecrets, clock);
    }

    @Override
    public List<EventSource<?, QueryRouter>> prepareEventSources(EventSourceContext<QueryRouter> context) {
        List<EventSource<?, QueryRouter>> sources = new ArrayList<>();
        CHILD_TYPES.forEach(type -> sources.add(Watches.children(type, QueryRouter.class, Labels.ROUTER, context)));
        sources.add(links);
        sources.add(userSecrets.watch(QueryRouter.class, context));
        sources.add(new InformerEventSource<>(
                Watches.neighbours(TrinoCluster.class, QueryRouter.class, context, _ -> true)
                        .withOnUpdateFilter((after, before) ->
                                !backends(after).equals(backends(before)) || Watches.specChanged(after, before))
                        .build(),
                context));
        return sources;
    }

    @Override
    public UpdateControl<QueryRouter> reconcile(QueryRouter router, Context<QueryRouter> context) {
        Events events = new Events(context, clock);
        Children children = new Children(context, events, checked);
        RouterObjects objects = new RouterObjects(router, installation.routerImage());
        List<TrinoCluster> clusters = Watches.inNamespace(context, TrinoCluster.class);
        List<ManagedBackend> backends =
                clusters.stream().flatMap(cluster -> backends(cluster).stream()).toList();
        RoutingTable table = StoredSettings.revise(
                StoredSettings.read(children, objects.settingsMetadata().getName(), RoutingTable.class),
                revision -> new RoutingTable(revision, router.getSpec(), backends),
                clock);
        long specRevision = specRevisions.computeIfAbsent(
                router.getMetadata().getUid() + "/" + router.getMetadata().getGeneration(), _ -> table.revision());
        String sharedSecret = sharedSecrets.valueFor(objects.sharedSecretMetadata(), children);

        List<Problem> problems = new ArrayList<>();
        ProblemException.attempt(problems, () -> {
            children.claimAndApply(StoredSettings.secret(objects.settingsMetadata(), table));
            children.claimAndApply(SharedSecrets.secret(objects.sharedSecretMetadata(), sharedSecret));
            children.claimAndApply(objects.service());
            children.claimAndApply(objects.disruptionBudget());
            children.claimAndApply(objects.deployment(sharedSecret));
            objects.ingress().ifPresentOrElse(children::claimAndApply, () -> children.prune(Ingress.class, _ -> false));
        });

        List<Pod> pods = children.list(Pod.class);
        List<RouterState.Replica> replicas = connect(context, pods, sharedSecret, table);
        if (replicas.stream()
                .anyMatch(replica -> replica.ready() && replica.contact().isUntried())) {
            return UpdateControl
                    .noUpdate(); // as after a restart of the operator: the link's first answer brings a pass
        }
        Optional<Deployment> deployment = children.get(Deployment.class, objects.name());
        deployment.flatMap(QueryRouterReconciler::podsRefused).ifPresent(problems::add);
        pods.stream()
                .filter(pod -> !Pods.isReady(pod) && !Pods.hasEnded(pod))
                .forEach(pod -> diagnosis.diagnose(pod, context).ifPresent(problems::add));

        RouterState state = new RouterState(
                table,
                specRevision,
                deployment.filter(QueryRouterReconciler::isRolledOut).isPresent(),
                replicas,
                clusters.stream().map(TrinoCluster::servedGroup).collect(toSet()),
                problems);
        List<String> routesTo =
                state.routesTo(router.status().map(QueryRouterStatus::routesTo).orElse(List.of()));
        return Statuses.report(
                router,
                QueryRouter::new,
                state.health(),
                conditions -> new QueryRouterStatus(
                        router.getMetadata().getGeneration(),
                        conditions,
                        objects.url(),
                        state.readyReplicas(),
                        routesTo),
                events,
                clock);
    }

    private List<RouterState.Replica> connect(
            Context<QueryRouter> context, List<Pod> pods, String sharedSecret, RoutingTable table) {
        Map<Peer.Address, Boolean> ready = new HashMap<>();
        pods.forEach(pod -> Peer.Address.of(pod, RouterObjects.CONTAINER, sharedSecret)
                .ifPresent(address -> ready.put(address, Pods.isReady(pod))));
        List<Peer> peers = ready.keySet().stream()
                .map(address -> new Peer(address, new Message(table)))
                .toList();
        return links.connect(context, peers).entrySet().stream()
                .map(link -> new RouterState.Replica(ready.getOrDefault(link.getKey(), false), link.getValue()))
                .toList();
    }

    /** The group is the one in the status, which changes together with the generations. */
    private static List<ManagedBackend> backends(TrinoCluster cluster) {
        return cluster.status().stream()
                .flatMap(status -> status.generations().stream()
                        .filter(generation -> generation.phase() != Generation.Phase.Starting)
                        .map(generation -> new ManagedBackend(
                                generation.name(),
                                status.group(),
                                Coordinators.url(cluster, generation),
                                generation.accepting() && !cluster.isMarkedForDeletion())))
                .toList();
    }

    private static boolean isRolledOut(Deployment deployment) {
        DeploymentStatus status = deployment.getStatus();
        int wanted = deployment.getSpec().getReplicas();
        return status != null
                && deployment.getMetadata().getGeneration().equals(status.getObservedGeneration())
                && Stream.of(status.getReplicas(), status.getUpdatedReplicas(), status.getReadyReplicas())
                        .allMatch(count -> requireNonNullElse(count, 0) == wanted);
    }

    private static Optional<Problem> podsRefused(Deployment deployment) {
        return Stream.ofNullable(deployment.getStatus())
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> condition.getType().equals("ReplicaFailure")
                        && condition.getStatus().equals("True"))
                .map(condition ->
                        new Problem("Refused", "Kubernetes refused the router's pods", condition.getMessage()))
                .findFirst();
    }
}
