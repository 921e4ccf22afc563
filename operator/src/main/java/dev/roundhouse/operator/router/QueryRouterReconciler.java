package dev.roundhouse.operator.router;

import dev.roundhouse.api.auditlog.AuditLog;
import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.common.Administrators;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.router.QueryRouterStatus;
import dev.roundhouse.operator.cluster.Backends;
import dev.roundhouse.operator.cluster.Engine;
import dev.roundhouse.operator.cluster.Summaries;
import dev.roundhouse.operator.kube.Installation;
import dev.roundhouse.operator.kube.Labels;
import dev.roundhouse.operator.kube.Statuses;
import dev.roundhouse.operator.kube.Watches;
import dev.roundhouse.operator.live.AuditStores;
import dev.roundhouse.operator.live.Demand;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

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

    private final RouterPass.Services services;

    public QueryRouterReconciler(Installation installation, Demand demand, Clock clock) {
        services = new RouterPass.Services(installation, demand, clock);
    }

    @Override
    public List<EventSource<?, QueryRouter>> prepareEventSources(EventSourceContext<QueryRouter> context) {
        List<EventSource<?, QueryRouter>> sources = new ArrayList<>();
        CHILD_TYPES.forEach(type -> sources.add(Watches.children(type, QueryRouter.class, Labels.ROUTER, context)));
        sources.add(services.links);
        sources.add(services.userSecrets.watch(QueryRouter.class, context));
        for (Engine engine : Engine.values()) {
            sources.add(Watches.neighbours(
                    engine.kind(),
                    QueryRouter.class,
                    context,
                    (after, before) -> Backends.differ(after, before)
                            || !Summaries.of(after).equals(Summaries.of(before))));
        }
        sources.add(Watches.neighbours(Catalog.class, QueryRouter.class, context, Watches::specChanged));
        sources.add(Watches.neighbours(AuditLog.class, QueryRouter.class, context, Watches::specChanged));
        sources.add(Watches.neighbours(
                QueryRouter.class,
                QueryRouter.class,
                context,
                (after, before) -> !AuditStores.keepers(List.of(after)).equals(AuditStores.keepers(List.of(before)))));
        return sources;
    }

    @Override
    public UpdateControl<QueryRouter> reconcile(QueryRouter router, Context<QueryRouter> context) {
        return new RouterPass(context, services).run();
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
                        new RouterObjects(router, services.installation.routerImage()).url(router.getSpec()),
                        router.status().map(QueryRouterStatus::readyReplicas).orElse(0),
                        router.routesTo(),
                        router.status().map(QueryRouterStatus::reaches).orElse(List.of()),
                        router.status()
                                .map(QueryRouterStatus::authenticates)
                                .orElse(router.getSpec().authenticates()),
                        router.status().map(QueryRouterStatus::administrators).orElse(Administrators.NOBODY),
                        router.status().map(QueryRouterStatus::groups).orElse(List.of())),
                services.clock);
    }
}
