package dev.roundhouse.operator.trino;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.trino.Generation;
import dev.roundhouse.api.trino.Generation.Phase;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.api.trino.TrinoClusterStatus;
import dev.roundhouse.operator.catalog.CatalogBoard;
import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Health;
import dev.roundhouse.operator.kube.Installation;
import dev.roundhouse.operator.kube.Labels;
import dev.roundhouse.operator.kube.Memos;
import dev.roundhouse.operator.kube.PodDiagnosis;
import dev.roundhouse.operator.kube.Statuses;
import dev.roundhouse.operator.kube.UserSecrets;
import dev.roundhouse.operator.kube.Watches;
import dev.roundhouse.operator.live.Contact;
import dev.roundhouse.operator.live.Links;
import dev.roundhouse.operator.live.Peer;
import dev.roundhouse.operator.live.SharedSecrets;
import dev.roundhouse.operator.tls.Certificates;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A pass acts only on the generations that the status already records. It then observes them, has {@link
 * RolloutPlanner} decide on the next list, and records that for the pass that follows.
 */
@ControllerConfiguration
public final class TrinoClusterReconciler implements Reconciler<TrinoCluster> {
    private static final List<Class<? extends HasMetadata>> CHILD_TYPES = List.of(
            Pod.class, Service.class, ConfigMap.class, Secret.class, PodDisruptionBudget.class, NetworkPolicy.class);

    private final Installation installation;
    private final CatalogBoard board;
    private final Clock clock;
    private final UserSecrets userSecrets = new UserSecrets();
    private final SharedSecrets sharedSecrets = new SharedSecrets();
    private final Links<TrinoReport, TrinoCluster> links = new Links<>(TrinoReport.class);
    private final Map<String, Children.Checked> checked = Memos.create();
    private final PodDiagnosis diagnosis;
    private final Certificates certificates;

    public TrinoClusterReconciler(Installation installation, CatalogBoard board, Clock clock) {
        this.installation = installation;
        this.board = board;
        this.certificates = new Certificates(clock);
        this.clock = clock;
        this.diagnosis = new PodDiagnosis(userSecrets, clock);
    }

    @Override
    public List<EventSource<?, TrinoCluster>> prepareEventSources(EventSourceContext<TrinoCluster> context) {
        List<EventSource<?, TrinoCluster>> sources = new ArrayList<>();
        CHILD_TYPES.forEach(type -> sources.add(Watches.children(type, TrinoCluster.class, Labels.TRINO, context)));
        sources.add(links);
        sources.add(userSecrets.watch(TrinoCluster.class, context));
        sources.add(new InformerEventSource<>(
                Watches.neighbours(Catalog.class, TrinoCluster.class, context, _ -> true)
                        .withOnUpdateFilter(Watches::specChanged)
                        .build(),
                context));
        sources.add(new InformerEventSource<>(
                Watches.neighbours(QueryRouter.class, TrinoCluster.class, context, _ -> true)
                        .withOnUpdateFilter(
                                (after, before) -> !asSeenByClusters(after).equals(asSeenByClusters(before)))
                        .build(),
                context));
        return sources;
    }

    @Override
    public UpdateControl<TrinoCluster> reconcile(TrinoCluster cluster, Context<TrinoCluster> context) {
        Events events = new Events(context, clock);
        Children children = new Children(context, events, checked);
        ClusterCatalogs catalogs = new ClusterCatalogs(
                cluster, Watches.inNamespace(context, Catalog.class), name -> userSecrets.read(context, name));
        List<Generation> recorded = recorded(cluster);

        List<GenerationState> states = actAndObserve(
                cluster,
                context,
                new GenerationPass.Tools(
                        context,
                        children,
                        events,
                        catalogs,
                        Coordinators.isRouterRequired(
                                cluster.servedGroup(), Watches.inNamespace(context, QueryRouter.class)),
                        sharedSecrets,
                        certificates,
                        diagnosis,
                        installation.namespace(),
                        clock));
        removeUnrecorded(children, recorded);
        if (states.stream()
                .anyMatch(state -> state.coordinatorReady() && state.contact().isUntried())) {
            return UpdateControl
                    .noUpdate(); // as after a restart of the operator: the link's first answer brings a pass
        }

        int workers = cluster.getSpec().workers().replicas();
        List<Generation> planned = RolloutPlanner.plan(states, Blueprint.wanted(cluster, installation), workers);
        List<GenerationState> next = planned.stream()
                .map(generation -> GenerationState.among(states, generation))
                .toList();
        postCatalogs(cluster, catalogs, next);
        boolean moved = announce(recorded, planned, events);

        Health health = ClusterHealth.of(next, workers);
        UpdateControl<TrinoCluster> control = Statuses.report(
                cluster, TrinoCluster::new, health, conditions -> status(cluster, conditions, next), events, clock);
        return moved ? control.reschedule() : control;
    }

    @Override
    public ErrorStatusUpdateControl<TrinoCluster> updateErrorStatus(
            TrinoCluster cluster, Context<TrinoCluster> context, Exception failure) {
        board.markSilent(cluster, Watches.inNamespace(context, Catalog.class));
        Optional<TrinoClusterStatus> before = cluster.status();
        return Statuses.reportFailure(
                context,
                TrinoCluster::new,
                failure,
                conditions -> new TrinoClusterStatus(
                        cluster.getMetadata().getGeneration(),
                        conditions,
                        cluster.servedGroup(),
                        before.map(TrinoClusterStatus::workers).orElse(0),
                        before.map(TrinoClusterStatus::activeWorkers).orElse(0),
                        before.map(TrinoClusterStatus::selector).orElse(""),
                        recorded(cluster)),
                clock);
    }

    private List<GenerationState> actAndObserve(
            TrinoCluster cluster, Context<TrinoCluster> context, GenerationPass.Tools tools) {
        Set<String> routedTo = Watches.inNamespace(context, QueryRouter.class).stream()
                .flatMap(router -> router.routesTo().stream())
                .collect(toSet());
        Map<GenerationPass, Optional<Peer>> passes = new LinkedHashMap<>();
        for (Generation generation : recorded(cluster)) {
            GenerationPass pass =
                    new GenerationPass(new Blueprint(cluster, generation), routedTo.contains(generation.name()), tools);
            pass.act();
            passes.put(pass, pass.peer());
        }
        Map<Peer.Address, Contact<TrinoReport>> contacts = links.connect(
                context, passes.values().stream().flatMap(Optional::stream).toList());
        return passes.entrySet().stream()
                .map(pass -> pass.getKey()
                        .observe(pass.getValue()
                                .map(peer -> contacts.get(peer.address()))
                                .orElseGet(() -> Contact.failed("it is not running"))))
                .toList();
    }

    /** A generation's other objects outlast its pods, so that no pod is ever without its NetworkPolicy. */
    private static void removeUnrecorded(Children children, List<Generation> recorded) {
        Set<String> names = recorded.stream().map(Generation::name).collect(toSet());
        Predicate<HasMetadata> isRecorded =
                child -> names.stream().anyMatch(child.getMetadata().getName()::startsWith);
        children.prune(Pod.class, isRecorded);
        Set<String> withPods = children.list(Pod.class).stream()
                .map(pod -> Labels.valueOf(pod, Labels.GENERATION))
                .collect(toSet());
        for (Class<? extends HasMetadata> type : CHILD_TYPES) {
            if (type != Pod.class) {
                children.prune(
                        type, isRecorded.or(child -> withPods.contains(Labels.valueOf(child, Labels.GENERATION))));
            }
        }
    }

    private void postCatalogs(TrinoCluster cluster, ClusterCatalogs catalogs, List<GenerationState> states) {
        Optional<GenerationState> serving = RolloutPlanner.inPhase(states, Phase.Serving)
                .filter(state -> state.generation().accepting());
        board.post(
                cluster,
                catalogs.postings(
                        serving.map(GenerationState::wantedCatalogs).orElse(List.of()),
                        serving.flatMap(GenerationState::startedReport)));
    }

    /** Records an Event for each generation that comes, goes or changes its phase, and tells whether any did. */
    private static boolean announce(List<Generation> before, List<Generation> after, Events events) {
        Map<String, Phase> was = before.stream().collect(toMap(Generation::name, Generation::phase));
        Map<String, Phase> now = after.stream().collect(toMap(Generation::name, Generation::phase));
        after.stream()
                .filter(generation -> was.get(generation.name()) != generation.phase())
                .forEach(generation -> events.normal(
                        "Generation" + generation.phase(),
                        generation.name()
                                + switch (generation.phase()) {
                                    case Starting -> " is starting, with " + generation.image();
                                    case Serving -> " takes new queries";
                                    case Draining -> " takes no more queries, and finishes those it has";
                                }));
        before.stream()
                .filter(generation -> !now.containsKey(generation.name()))
                .forEach(generation -> events.normal(
                        "GenerationRemoved",
                        generation.name()
                                + (generation.phase() == Phase.Draining
                                        ? " has no work left"
                                        : " is no longer what the spec calls for")));
        return !was.equals(now);
    }

    private static TrinoClusterStatus status(
            TrinoCluster cluster, List<Condition> conditions, List<GenerationState> states) {
        GenerationState current = RolloutPlanner.inPhase(states, Phase.Serving)
                .or(() -> RolloutPlanner.inPhase(states, Phase.Starting))
                .orElseThrow();
        return new TrinoClusterStatus(
                cluster.getMetadata().getGeneration(),
                conditions,
                cluster.servedGroup(),
                current.workerPods(),
                current.activeWorkers(),
                Labels.selector(new Blueprint(cluster, current.generation()).labels(Role.WORKER)),
                states.stream().map(GenerationState::generation).toList());
    }

    private static List<Generation> recorded(TrinoCluster cluster) {
        return cluster.status().map(TrinoClusterStatus::generations).orElse(List.of());
    }

    private static Optional<List<Object>> asSeenByClusters(QueryRouter router) {
        return router.status().map(status -> List.of(status.routesTo(), status.authenticates(), status.groups()));
    }
}
