package dev.roundhouse.operator.spark;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.cluster.Generation;
import dev.roundhouse.api.cluster.Generation.Phase;
import dev.roundhouse.api.live.LoadQuestion;
import dev.roundhouse.api.live.SparkReport;
import dev.roundhouse.api.pushdown.PushdownCluster;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.spark.SparkClusterStatus;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.cluster.ClusterReconciler;
import dev.roundhouse.operator.cluster.Leftovers;
import dev.roundhouse.operator.cluster.Observation;
import dev.roundhouse.operator.cluster.Rollouts;
import dev.roundhouse.operator.cluster.Surroundings;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.kube.Watches;
import dev.roundhouse.operator.live.Board;
import dev.roundhouse.operator.live.Board.Posting;
import dev.roundhouse.operator.live.Contact;
import dev.roundhouse.operator.live.Peer;
import dev.roundhouse.operator.offload.Offloads;
import dev.roundhouse.operator.rollout.Intent;
import dev.roundhouse.operator.rollout.RolloutPlanner;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a cluster. It acts only on the generations that the status already records. It then observes them, has
 * {@link RolloutPlanner} decide on the next list, and gives that to be recorded for the pass that follows.
 */
final class ClusterPass {
    static final List<Class<? extends HasMetadata>> CHILD_TYPES = List.of(
            Service.class,
            ConfigMap.class,
            Secret.class,
            PodDisruptionBudget.class,
            NetworkPolicy.class,
            RoleBinding.class,
            io.fabric8.kubernetes.api.model.rbac.Role.class,
            ServiceAccount.class);

    /** A new driver proves itself on one executor, even where none is to stay. */
    private static final int EXECUTORS_TO_PROVE = 1;

    record Findings(ClusterReconciler.Result<SparkClusterStatus> result, Map<String, Posting> catalogs) {}

    private final SparkCluster cluster;
    private final SparkClusterStatus before;
    private final Surroundings around;
    private final Rollouts rollouts;
    private final Generation wanted;
    private final Map<String, ClusterCatalogs> catalogsByGroup = new HashMap<>();

    ClusterPass(SparkCluster cluster, Surroundings around) {
        this.cluster = cluster;
        this.around = around;
        before = statusOf(cluster);
        rollouts = new Rollouts(cluster, around);
        wanted = Blueprint.wanted(cluster, around.services().installation());
    }

    static SparkClusterStatus statusOf(SparkCluster cluster) {
        return cluster.status()
                .orElseGet(() -> new SparkClusterStatus(
                        0, List.of(), cluster.servedGroup(), 0, List.of(), null, false, null, 0, List.of()));
    }

    Optional<Findings> run(Function<List<Peer>, Map<Peer.Address, Contact<SparkReport>>> connect) {
        List<GenerationPass> passes = before.generations().stream()
                .map(generation -> new Blueprint(cluster, generation))
                .map(blueprint -> new GenerationPass(blueprint, catalogs(blueprint.group()), around))
                .toList();
        boolean podsLeft = act(passes);

        Map<Peer.Address, Contact<SparkReport>> contacts = connect.apply(passes.stream()
                .flatMap(pass -> pass.peer(loadQuestion()).stream())
                .toList());
        if (passes.stream()
                .anyMatch(pass -> pass.isDriverReady()
                        && Contact.at(pass.address(), contacts).isUntried())) {
            return Optional.empty();
        }
        List<GenerationState> states = passes.stream()
                .map(pass -> pass.observe(Contact.at(pass.address(), contacts), wanted))
                .toList();

        Optional<GenerationState> serving = Observation.inPhase(states, Phase.Serving);
        boolean roomComing = podsLeft || states.stream().anyMatch(Observation::needsNoWorkers);
        Intent intent = rollouts.intent(wanted, EXECUTORS_TO_PROVE, false, this::canBeRendered, podsLeft);
        RolloutPlanner.Plan plan = rollouts.plan(
                states.stream()
                        .map(state -> state.sighting(serving, roomComing))
                        .toList(),
                intent);
        return Optional.of(findings(
                plan.generations().stream()
                        .map(generation -> GenerationState.among(states, generation))
                        .toList(),
                plan,
                rollouts.after(plan, intent)));
    }

    /** Returns whether pods of a removed generation are left. */
    private boolean act(List<GenerationPass> passes) {
        ConnectKeeper sparkConnect = new ConnectKeeper(cluster, around);
        if (!cluster.isMarkedForDeletion()) {
            List<Problem> ofConnect = new ArrayList<>();
            ProblemException.attempt(ofConnect, sparkConnect::apply);
            passes.forEach(pass -> pass.act(ofConnect));
        }
        passes.forEach(GenerationPass::followAudit);
        return new Leftovers(CHILD_TYPES, sparkConnect::keeps, Role.EXECUTOR::has, Leftovers.First.DRIVER)
                .remove(cluster, around.children(), around.clock());
    }

    private ClusterCatalogs catalogs(String group) {
        return catalogsByGroup.computeIfAbsent(
                group,
                _ -> ClusterCatalogs.forSpark(
                        cluster, group, Watches.inNamespace(around.context(), Catalog.class), around::readSecret));
    }

    private @Nullable LoadQuestion loadQuestion() {
        Integer idleSeconds = cluster.getSpec().suspendAfterIdleSeconds();
        return idleSeconds == null ? null : new LoadQuestion(0, idleSeconds, around.waitingInRouters());
    }

    private boolean canBeRendered() {
        List<Problem> problems = new ArrayList<>();
        Blueprint blueprint = new Blueprint(cluster, wanted);
        ProblemException.attempt(problems, () -> SparkFiles.of(blueprint));
        ProblemException.attempt(problems, () -> SparkPods.driver(blueprint, "any"));
        return problems.isEmpty();
    }

    private Findings findings(List<GenerationState> states, RolloutPlanner.Plan plan, Intent intent) {
        Optional<GenerationState> serving = Observation.inPhase(states, Phase.Serving);
        Optional<GenerationState> starting = Observation.inPhase(states, Phase.Starting);
        Map<String, Posting> postings =
                postings(serving.filter(state -> state.generation().accepting()));
        // An edit that fails never reaches the generation that serves.
        postings(starting).forEach((catalog, posting) -> {
            if (posting.state() == Board.State.FAILED) {
                postings.merge(catalog, posting, (old, failed) -> old.state() == Board.State.APPLIED ? old : failed);
            }
        });
        ClusterHealth health = new ClusterHealth();
        SparkClusterStatus status = new SparkClusterStatus(
                cluster.getMetadata().getGeneration(),
                List.of(),
                cluster.servedGroup(),
                serving.or(() -> starting).map(GenerationState::executors).orElse(0),
                Board.applied(postings),
                plan.standby(),
                rollouts.holdsQueries(plan, states),
                rollouts.since(health.isRollingOut(states, intent)),
                rollouts.generationsMade(plan, intent),
                plan.generations());
        return new Findings(
                new ClusterReconciler.Result<>(
                        health.of(states, plan.standby(), intent)
                                .with(missingPushdown())
                                .with(refusedOffload())
                                .with(serving.map(GenerationState::cacheProblems)
                                        .orElse(List.of())),
                        conditions -> status.with(status.observedGeneration(), conditions),
                        !plan.generations().equals(before.generations()),
                        states.isEmpty() && !intent.podsLeft()),
                postings);
    }

    private List<Problem> missingPushdown() {
        String name = cluster.getSpec().pushdown();
        return name == null
                        || Watches.inNamespace(around.context(), PushdownCluster.class).stream()
                                .anyMatch(found -> found.getMetadata().getName().equals(name))
                ? List.of()
                : List.of(new Problem(
                        "PushdownMissing",
                        "spec.pushdown",
                        "there is no PushdownCluster " + name + " in this namespace, so Spark reads all files itself"));
    }

    private List<Problem> refusedOffload() {
        return new Offloads(
                        Watches.inNamespace(around.context(), TrinoCluster.class),
                        Watches.inNamespace(around.context(), Catalog.class))
                .problems(cluster);
    }

    private Map<String, Posting> postings(Optional<GenerationState> state) {
        return catalogs(cluster.servedGroup())
                .postings(
                        state.map(GenerationState::catalogs).orElse(List.of()),
                        state.flatMap(GenerationState::startedReport).map(SparkReport::catalogs));
    }
}
