package dev.roundhouse.operator.router;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.RouterReport;
import dev.roundhouse.api.live.RouterRequest;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.api.router.QueryRouterStatus;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Health;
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
import dev.roundhouse.operator.live.Contact;
import dev.roundhouse.operator.live.Demand;
import dev.roundhouse.operator.live.Links;
import dev.roundhouse.operator.live.Peer;
import dev.roundhouse.operator.live.SharedSecrets;
import dev.roundhouse.operator.live.StoredSettings;
import dev.roundhouse.operator.tls.Certificates;
import dev.roundhouse.operator.trino.Coordinators;
import io.fabric8.kubernetes.api.model.ConfigMap;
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
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs a router's pods, and keeps their routing table in step with the clusters of the namespace. */
@ControllerConfiguration
public final class QueryRouterReconciler implements Reconciler<QueryRouter> {
    private static final List<Class<? extends HasMetadata>> CHILD_TYPES = List.of(
            Deployment.class,
            Pod.class,
            Service.class,
            Secret.class,
            ConfigMap.class,
            PodDisruptionBudget.class,
            Ingress.class);

    private record Message(RoutingTable settings) implements Peer.Message {
        @Override
        public RouterRequest request(boolean withSettings) {
            return new RouterRequest(withSettings ? settings : null);
        }
    }

    private final Installation installation;
    private final Demand demand;
    private final Clock clock;
    private final UserSecrets userSecrets = new UserSecrets();
    private final SharedSecrets sharedSecrets = new SharedSecrets();
    private final Links<RouterReport, QueryRouter> links = new Links<>(RouterReport.class);
    private final Map<String, Children.Checked> checked = Memos.create();
    private final Map<String, Tables> tablesByRouter = Memos.create();
    private final PodDiagnosis diagnosis;
    private final Certificates certificates;

    public QueryRouterReconciler(Installation installation, Demand demand, Clock clock) {
        this.demand = demand;
        this.installation = installation;
        this.clock = clock;
        this.certificates = new Certificates(clock);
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
                                !asRouted(after).equals(asRouted(before)) || Watches.specChanged(after, before))
                        .build(),
                context));
        return sources;
    }

    @Override
    public UpdateControl<QueryRouter> reconcile(QueryRouter router, Context<QueryRouter> context) {
        Events events = new Events(context, clock);
        Children children = new Children(context, events, checked);
        RouterObjects objects = new RouterObjects(router, installation.routerImage());
        Tables tables = tablesByRouter.computeIfAbsent(router.getMetadata().getUid(), _ -> new Tables());
        List<TrinoCluster> clusters = Watches.inNamespace(context, TrinoCluster.class);
        List<Problem> problems = new ArrayList<>();

        Optional<RoutingTable> lastGood =
                StoredSettings.read(children, objects.lastGoodMetadata().getName(), RoutingTable.class);
        Optional<RoutingTable> stored =
                StoredSettings.read(children, objects.settingsMetadata().getName(), RoutingTable.class);
        WantedTable wanted = new WantedTable(objects, children, certificates, name -> userSecrets.read(context, name));
        RoutingTable content;
        try {
            content = wanted.content();
        } catch (ProblemException e) {
            problems.add(e.problem());
            if (lastGood.isEmpty()) {
                return report(context, Health.waiting("", "").unless(problems), router.getSpec(), Optional.empty());
            }
            content = lastGood.get();
        }
        RoutingTable table = tables.next(
                content,
                spec -> wanted.backends(clusters, spec.authenticates(), stored),
                Coordinators.heldGroups(clusters),
                stored,
                lastGood,
                clock);
        String sharedSecret = sharedSecrets.valueFor(objects.sharedSecretMetadata(), children);
        ProblemException.attempt(problems, () -> apply(children, objects, table, sharedSecret));

        List<Pod> pods = children.list(Pod.class).stream()
                .filter(pod -> !Pods.isOverdue(pod, clock))
                .toList();
        Map<Pod, Contact<RouterReport>> contacts = connect(context, pods, sharedSecret, table);
        if (contacts.entrySet().stream()
                .anyMatch(pod -> Pods.isReady(pod.getKey()) && pod.getValue().isUntried())) {
            return UpdateControl
                    .noUpdate(); // as after a restart of the operator: the link's first answer brings a pass
        }
        demand.post(router, waiting(contacts.values()), clusters);
        List<RouterReport> verdicts = contacts.entrySet().stream()
                .filter(pod -> objects.isOfPresentImage(pod.getKey()))
                .flatMap(pod -> pod.getValue().report().stream())
                .toList();
        if (tables.isNewlyRefused(verdicts)) {
            return UpdateControl.<QueryRouter>noUpdate().reschedule();
        }
        if (tables.isAccepted(verdicts)) {
            ProblemException.attempt(
                    problems,
                    () -> children.claimAndApply(
                            StoredSettings.secret(objects.lastGoodMetadata(), Tables.withoutClusters(table))));
        }
        tables.refusal()
                .ifPresent(error -> problems.add(new Problem(
                        "InvalidRules",
                        "The router refused the spec" + (lastGood.isPresent() ? ", and keeps the last good one" : ""),
                        error)));

        Optional<Deployment> deployment = children.get(Deployment.class, objects.name());
        deployment.flatMap(QueryRouterReconciler::podsRefused).ifPresent(problems::add);
        diagnosis
                .firstProblem(
                        pods.stream().filter(pod -> !Pods.isReady(pod) && !Pods.hasEnded(pod)), List.of(), context)
                .ifPresent(problems::add);
        contacts.forEach((pod, contact) -> contact.problem(pod, clock).ifPresent(problems::add));

        RouterState state = new RouterState(
                table,
                tables.specRevision(),
                deployment.filter(QueryRouterReconciler::isRolledOut).isPresent(),
                contacts.entrySet().stream()
                        .map(pod -> new RouterState.Replica(Pods.isReady(pod.getKey()), pod.getValue()))
                        .toList(),
                Stream.concat(
                                clusters.stream().map(TrinoCluster::servedGroup),
                                table.backends().stream().map(RoutingTable.ManagedBackend::group))
                        .collect(toSet()),
                problems);
        QueryRouterSpec inForce = tables.isAccepted(verdicts)
                ? table.spec()
                : lastGood.orElse(table).spec();
        return report(context, state.health(), inForce, Optional.of(state));
    }

    private UpdateControl<QueryRouter> report(
            Context<QueryRouter> context, Health health, QueryRouterSpec inForce, Optional<RouterState> state) {
        QueryRouter router = context.getPrimaryResource();
        return Statuses.report(
                router,
                QueryRouter::new,
                health,
                conditions -> new QueryRouterStatus(
                        router.getMetadata().getGeneration(),
                        conditions,
                        new RouterObjects(router, installation.routerImage()).url(inForce),
                        state.map(RouterState::readyReplicas).orElse(0),
                        state.map(found -> found.routesTo(router.routesTo())).orElse(List.of()),
                        state.map(RouterState::reaches).orElse(List.of()),
                        inForce.authenticates(),
                        inForce.reachedGroups()),
                new Events(context, clock),
                clock);
    }

    @Override
    public ErrorStatusUpdateControl<QueryRouter> updateErrorStatus(
            QueryRouter router, Context<QueryRouter> context, Exception failure) {
        return Statuses.reportFailure(
                context,
                QueryRouter::new,
                failure,
                conditions -> new QueryRouterStatus(
                        router.getMetadata().getGeneration(),
                        conditions,
                        new RouterObjects(router, installation.routerImage()).url(router.getSpec()),
                        router.status().map(QueryRouterStatus::readyReplicas).orElse(0),
                        router.routesTo(),
                        router.status().map(QueryRouterStatus::reaches).orElse(List.of()),
                        router.status()
                                .map(QueryRouterStatus::authenticates)
                                .orElse(router.getSpec().authenticates()),
                        router.status().map(QueryRouterStatus::groups).orElse(List.of())),
                clock);
    }

    private static void apply(Children children, RouterObjects objects, RoutingTable table, String sharedSecret) {
        children.claimAndApply(StoredSettings.secret(objects.settingsMetadata(), table));
        children.claimAndApply(SharedSecrets.secret(objects.sharedSecretMetadata(), sharedSecret));
        children.claimAndApply(objects.service(table.spec().speaksTls()));
        children.claimAndApply(objects.peersService());
        children.claimAndApply(objects.disruptionBudget());
        children.claimAndApply(objects.deployment(sharedSecret));
        objects.ingress().ifPresentOrElse(children::claimAndApply, () -> children.prune(Ingress.class, _ -> false));
    }

    private Map<Pod, Contact<RouterReport>> connect(
            Context<QueryRouter> context, List<Pod> pods, String sharedSecret, RoutingTable table) {
        Map<Peer.Address, Pod> running = new LinkedHashMap<>();
        pods.forEach(pod -> Peer.Address.of(pod, RouterObjects.CONTAINER, sharedSecret)
                .ifPresent(address -> running.put(address, pod)));
        Map<Peer.Address, Contact<RouterReport>> contacts = links.connect(
                context,
                running.keySet().stream()
                        .map(address -> new Peer(address, new Message(table)))
                        .toList());
        Map<Pod, Contact<RouterReport>> byPod = new LinkedHashMap<>();
        running.forEach((address, pod) -> byPod.put(pod, requireNonNull(contacts.get(address))));
        return byPod;
    }

    private static Map<String, Integer> waiting(Collection<Contact<RouterReport>> contacts) {
        return contacts.stream()
                .flatMap(contact -> contact.report().stream())
                .flatMap(report -> report.waiting().entrySet().stream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum));
    }

    /** All that the table takes from a cluster's status. */
    private static List<Object> asRouted(TrinoCluster cluster) {
        return cluster.status()
                .map(status -> List.of(status.group(), status.generations(), status.holdsQueries()))
                .orElse(List.of());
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
