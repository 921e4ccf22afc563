package dev.roundhouse.operator.catalog;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.catalog.CatalogStatus;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.catalog.CatalogBoard.Posting;
import dev.roundhouse.operator.catalog.CatalogBoard.State;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Health;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.kube.Statuses;
import dev.roundhouse.operator.kube.UserSecrets;
import dev.roundhouse.operator.kube.Watches;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reports how a catalog fares. The clusters' own passes apply it. */
@ControllerConfiguration
public final class CatalogReconciler implements Reconciler<Catalog> {
    private final CatalogBoard board;
    private final Clock clock;
    private final UserSecrets secrets = new UserSecrets();

    public CatalogReconciler(CatalogBoard board, Clock clock) {
        this.board = board;
        this.clock = clock;
    }

    @Override
    public List<EventSource<?, Catalog>> prepareEventSources(EventSourceContext<Catalog> context) {
        return List.of(
                board,
                secrets.watch(Catalog.class, context),
                new InformerEventSource<>(
                        Watches.neighbours(TrinoCluster.class, Catalog.class, context, _ -> true)
                                .withOnUpdateFilter(
                                        (after, before) -> !after.servedGroup().equals(before.servedGroup()))
                                .build(),
                        context));
    }

    @Override
    public UpdateControl<Catalog> reconcile(Catalog catalog, Context<Catalog> context) {
        long generation = catalog.getMetadata().getGeneration();
        boolean reported = catalog.status()
                .filter(status -> status.observedGeneration() == generation)
                .isPresent();

        Map<String, Posting> postings = new TreeMap<>();
        for (TrinoCluster cluster : Watches.inNamespace(context, TrinoCluster.class)) {
            if (catalog.getSpec().isFor(cluster.servedGroup()) && !cluster.isMarkedForDeletion()) {
                Optional<Posting> posting = board.read(cluster, catalog);
                if (posting.isEmpty() && reported) {
                    // As after a restart of the operator. The status stands until the cluster posts.
                    return UpdateControl.noUpdate();
                }
                postings.put(
                        cluster.getMetadata().getName(),
                        posting.orElse(new Posting("", State.PENDING, Optional.empty())));
            }
        }

        List<Problem> problems = new ArrayList<>();
        ProblemException.attempt(problems, () -> CatalogValues.resolve(catalog, name -> secrets.read(context, name)));
        postings.values().forEach(posting -> posting.problem().ifPresent(problems::add));
        List<String> applied = clustersIn(State.APPLIED, postings);
        return Statuses.report(
                catalog,
                Catalog::new,
                health(postings).unless(problems),
                conditions -> new CatalogStatus(generation, conditions, applied),
                new Events(context, clock),
                clock);
    }

    @Override
    public ErrorStatusUpdateControl<Catalog> updateErrorStatus(
            Catalog catalog, Context<Catalog> context, Exception failure) {
        return Statuses.reportFailure(
                context,
                Catalog::new,
                failure,
                conditions -> new CatalogStatus(catalog.getMetadata().getGeneration(), conditions, List.of()),
                clock);
    }

    private static Health health(Map<String, Posting> postings) {
        List<String> pending = clustersIn(State.PENDING, postings);
        List<String> applied = clustersIn(State.APPLIED, postings);
        if (postings.isEmpty()) {
            return Health.resting("NoCluster", "No TrinoCluster in this namespace is in a group that sees the catalog");
        }
        if (!pending.isEmpty()) {
            return Health.waiting("Applying", "Waiting for " + String.join(", ", pending) + " to load the catalog");
        }
        return applied.isEmpty()
                ? Health.waiting("WaitingForCluster", "Waiting for a cluster that sees the catalog to be up")
                : Health.ready("Applied", "In force on " + String.join(", ", applied));
    }

    private static List<String> clustersIn(State state, Map<String, Posting> postings) {
        return postings.entrySet().stream()
                .filter(entry -> entry.getValue().state() == state)
                .map(Map.Entry::getKey)
                .toList();
    }
}
