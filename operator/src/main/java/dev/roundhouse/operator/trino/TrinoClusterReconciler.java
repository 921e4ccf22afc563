package dev.roundhouse.operator.trino;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.common.Api;
import dev.roundhouse.api.common.Resource;
import dev.roundhouse.api.function.SqlFunction;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.function.ClusterFunctions;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Installation;
import dev.roundhouse.operator.kube.Labels;
import dev.roundhouse.operator.kube.Memos;
import dev.roundhouse.operator.kube.Nodes;
import dev.roundhouse.operator.kube.Statuses;
import dev.roundhouse.operator.kube.UserSecrets;
import dev.roundhouse.operator.kube.Watches;
import dev.roundhouse.operator.live.Board;
import dev.roundhouse.operator.live.Demand;
import dev.roundhouse.operator.live.Links;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a cluster a {@link ClusterPass} whenever something that it depends on changes, and records the result. */
@ControllerConfiguration(
        finalizerName = Api.GROUP + "/drain",
        generationAwareEventProcessing = false,
        informer = @Informer(onUpdateFilter = TrinoClusterReconciler.UsersEdit.class))
public final class TrinoClusterReconciler implements Reconciler<TrinoCluster>, Cleaner<TrinoCluster> {
    private static final List<Class<? extends HasMetadata>> CHILD_TYPES = List.of(
            Pod.class, Service.class, ConfigMap.class, Secret.class, PodDisruptionBudget.class, NetworkPolicy.class);

    /** Annotations ask for restarts, and do not raise a resource's generation. */
    public static final class UsersEdit implements OnUpdateFilter<TrinoCluster> {
        @Override
        public boolean accept(TrinoCluster after, TrinoCluster before) {
            return Watches.specChanged(after, before)
                    || !after.getMetadata()
                            .getAnnotations()
                            .equals(before.getMetadata().getAnnotations())
                    || !after.getFinalizers().equals(before.getFinalizers());
        }
    }

    private final Board<Catalog> catalogs;
    private final Board<SqlFunction> functions;
    private final Demand demand;
    private final Clock clock;
    private final Surroundings.Services services;
    private final Links<TrinoReport, TrinoCluster> links = new Links<>(TrinoReport.class);
    private final Map<String, Children.Checked> checked = Memos.create();

    public TrinoClusterReconciler(
            Installation installation,
            Board<Catalog> catalogs,
            Board<SqlFunction> functions,
            Demand demand,
            Clock clock) {
        this.catalogs = catalogs;
        this.functions = functions;
        this.demand = demand;
        this.clock = clock;
        services = new Surroundings.Services(installation, new UserSecrets(), clock);
    }

    @Override
    public List<EventSource<?, TrinoCluster>> prepareEventSources(EventSourceContext<TrinoCluster> context) {
        List<EventSource<?, TrinoCluster>> sources = new ArrayList<>(List.of(links, demand));
        CHILD_TYPES.forEach(type -> sources.add(Watches.children(type, TrinoCluster.class, Labels.TRINO, context)));
        sources.add(services.userSecrets().watch(TrinoCluster.class, context));
        for (Class<? extends Resource<?, ?>> type : List.of(Catalog.class, SqlFunction.class)) {
            sources.add(new InformerEventSource<>(
                    Watches.neighbours(type, TrinoCluster.class, context, _ -> true)
                            .withOnUpdateFilter(Watches::specChanged)
                            .build(),
                    context));
        }
        sources.add(new InformerEventSource<>(
                Watches.neighbours(QueryRouter.class, TrinoCluster.class, context, _ -> true)
                        .withOnUpdateFilter(
                                (after, before) -> !asSeenByClusters(after).equals(asSeenByClusters(before)))
                        .build(),
                context));
        if (services.installation().watchNodes()) {
            sources.add(Nodes.watch(TrinoCluster.class, context));
        }
        return sources;
    }

    @Override
    public UpdateControl<TrinoCluster> reconcile(TrinoCluster cluster, Context<TrinoCluster> context) {
        return pass(cluster, context).map(result -> record(result, context)).orElseGet(UpdateControl::noUpdate);
    }

    /** The finalizer stays until the cluster has drained and its pods have gone. */
    @Override
    public DeleteControl cleanup(TrinoCluster cluster, Context<TrinoCluster> context) {
        Optional<ClusterPass.Result> result = pass(cluster, context);
        if (result.filter(ClusterPass.Result::empty).isPresent()) {
            return DeleteControl.defaultDelete();
        }
        UpdateControl<TrinoCluster> control =
                result.map(found -> record(found, context)).orElseGet(UpdateControl::noUpdate);
        control.getResource().ifPresent(context.resourceOperations()::serverSideApplyPrimaryStatus);
        DeleteControl waiting = DeleteControl.noFinalizerRemoval();
        return control.getScheduleDelay().map(waiting::rescheduleAfter).orElse(waiting);
    }

    @Override
    public ErrorStatusUpdateControl<TrinoCluster> updateErrorStatus(
            TrinoCluster cluster, Context<TrinoCluster> context, Exception failure) {
        catalogs.markSilent(cluster, Watches.inNamespace(context, Catalog.class));
        functions.markSilent(cluster, Watches.inNamespace(context, SqlFunction.class));
        return Statuses.reportFailure(
                context,
                TrinoCluster::new,
                failure,
                conditions ->
                        ClusterPass.statusOf(cluster).with(cluster.getMetadata().getGeneration(), conditions),
                clock);
    }

    private Optional<ClusterPass.Result> pass(TrinoCluster cluster, Context<TrinoCluster> context) {
        Events events = new Events(context, clock);
        List<QueryRouter> routers = Watches.inNamespace(context, QueryRouter.class);
        Map<String, Surroundings.ForGroup> byGroup = new HashMap<>();
        Surroundings around = new Surroundings(
                context,
                new Children(context, events, checked),
                events,
                group -> byGroup.computeIfAbsent(
                        group,
                        _ -> new Surroundings.ForGroup(
                                new ClusterCatalogs(
                                        cluster,
                                        group,
                                        Watches.inNamespace(context, Catalog.class),
                                        name -> services.userSecrets().read(context, name)),
                                new ClusterFunctions(cluster, group, Watches.inNamespace(context, SqlFunction.class)),
                                Coordinators.isRouterRequired(group, routers))),
                services);

        return new ClusterPass(cluster, routers, demand.waitingFor(cluster.servedGroup(), routers), around)
                .run(links.heard(cluster), peers -> links.connect(context, peers));
    }

    private UpdateControl<TrinoCluster> record(ClusterPass.Result result, Context<TrinoCluster> context) {
        TrinoCluster cluster = context.getPrimaryResource();
        catalogs.post(cluster, result.catalogs());
        functions.post(cluster, result.functions());
        UpdateControl<TrinoCluster> control = Statuses.report(
                cluster,
                TrinoCluster::new,
                result.health(),
                conditions -> result.status().with(cluster.getMetadata().getGeneration(), conditions),
                new Events(context, clock),
                clock);
        return result.again() ? control.reschedule() : control;
    }

    private static Optional<List<Object>> asSeenByClusters(QueryRouter router) {
        return router.status()
                .map(status -> List.of(status.routesTo(), status.reaches(), status.authenticates(), status.groups()));
    }
}
