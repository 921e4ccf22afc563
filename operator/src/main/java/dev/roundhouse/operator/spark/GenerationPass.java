package dev.roundhouse.operator.spark;

import com.google.common.collect.Maps;
import dev.roundhouse.api.cluster.Generation;
import dev.roundhouse.api.cluster.Restarts;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Closing;
import dev.roundhouse.api.live.LoadQuestion;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.SecretMask;
import dev.roundhouse.api.live.SparkReport;
import dev.roundhouse.api.live.SparkRequest;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.cluster.PodKeeper;
import dev.roundhouse.operator.cluster.Rollouts;
import dev.roundhouse.operator.cluster.Routing;
import dev.roundhouse.operator.cluster.Surroundings;
import dev.roundhouse.operator.cluster.Templates;
import dev.roundhouse.operator.kube.PodDiagnosis;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.live.Contact;
import dev.roundhouse.operator.live.Peer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One pass over one generation that the status records: {@link #act} on its objects, then {@link #observe} it. */
final class GenerationPass {
    private record Message(
            SparkSettings settings,
            @Nullable Closing closing,
            @Nullable LoadQuestion load) implements Peer.Message {
        @Override
        public SparkRequest request(boolean withSettings) {
            return new SparkRequest(withSettings ? settings : null, closing, load);
        }
    }

    private final Blueprint blueprint;
    private final Generation generation;
    private final Routing routing;
    private final Surroundings around;
    private final String sharedSecret;
    private final SettingsKeeper settings;
    private final List<Problem> problems = new ArrayList<>();
    private Optional<PodKeeper> keeper = Optional.empty();

    GenerationPass(Blueprint blueprint, ClusterCatalogs catalogs, Surroundings around) {
        this.blueprint = blueprint;
        this.around = around;
        generation = blueprint.generation();
        routing = Routing.of(blueprint.name(), around.routers());
        sharedSecret = around.sharedSecretOf(blueprint);
        settings = new SettingsKeeper(blueprint, catalogs, around, sharedSecret);
    }

    boolean isDriverReady() {
        return driver().filter(Pods::isReady).isPresent();
    }

    Optional<Peer.Address> address() {
        return driver().flatMap(pod -> Peer.Address.of(pod, SparkPods.CONTAINER, sharedSecret));
    }

    /** Takes what keeps Spark Connect from being set up, without which a driver that serves it can't start. */
    void act(List<Problem> ofConnect) {
        ProblemException.attempt(problems, () -> {
            // Everything is rendered first, so that a spec which can't be rendered leaves nothing half made.
            List<HasMetadata> objects = GenerationObjects.of(
                    blueprint, around.services().installation().namespace());
            PodKeeper driver = new PodKeeper(
                    blueprint,
                    SparkPods.driver(blueprint, sharedSecret),
                    List.of(SparkPods.executor(blueprint).getSpec()),
                    around,
                    sharedSecret);
            keeper = Optional.of(driver);
            settings.store();
            around.children().apply(NetworkSecret.of(blueprint, sharedSecret));
            boolean mayHavePods = around.provide(blueprint, sharedSecret, objects, problems);
            List<Problem> blocking = blueprint.servesConnect() ? ofConnect : List.of();
            problems.addAll(blocking);
            if (mayHavePods && (blocking.isEmpty() || generation.phase() == Generation.Phase.Serving)) {
                driver.keep(blueprint.driverName());
            }
        });
    }

    /** Even where nothing else is applied, as in a cluster that is being deleted: a drain waits for its records to be stored. */
    void followAudit() {
        ProblemException.attempt(problems, settings::followAudit);
    }

    Optional<Peer> peer(@Nullable LoadQuestion load) {
        String closedSince = generation.closedSince();
        Closing closing = closedSince == null ? null : new Closing(closedSince, !routing.routedTo(), 0);
        LoadQuestion question = generation.phase() == Generation.Phase.Serving ? load : null;
        return address()
                .flatMap(address ->
                        settings.stored().map(wanted -> new Peer(address, new Message(wanted, closing, question))));
    }

    GenerationState observe(Contact<SparkReport> contact, Generation wanted) {
        List<CatalogSettings> catalogs =
                settings.stored().map(SparkSettings::catalogs).orElse(List.of());
        List<String> hidden = catalogs.stream()
                .flatMap(catalog -> catalog.secretProperties().values().stream())
                .toList();
        Optional<Instant> start = driver().filter(pod -> !Pods.isOverdue(pod, around.clock()))
                .flatMap(pod -> Pods.running(pod, SparkPods.CONTAINER))
                .map(status -> Instant.parse(status.getState().getRunning().getStartedAt()));
        PodDiagnosis diagnosis = around.services().diagnosis();
        int least = blueprint.template().executors().min();
        Optional<SparkReport> report = contact.report()
                .flatMap(found ->
                        driver().map(pod -> masked(found, diagnosis.secretValues(pod, hidden, around.context()))));
        ExecutorPods executors = new ExecutorPods(blueprint, around, hidden);
        boolean lacking = report.map(
                        found -> found.executors() < Math.max(least, !found.started() || executors.anyAlive() ? 1 : 0))
                .orElse(true);
        executors.tidy(start, lacking);

        driver().flatMap(pod -> diagnosis
                        .ofLeader(pod, SparkPods.CONTAINER, hidden, around.context())
                        .or(() -> contact.problem(pod, around.clock()))
                        .or(() -> report.isEmpty() ? diagnosis.stalled(pod) : Optional.empty()))
                .ifPresent(problems::add);
        start.filter(_ -> lacking && report.isPresent())
                .flatMap(executors::whyLacking)
                .ifPresent(problems::add);
        report.map(SparkReport::proofError)
                .ifPresent(error -> problems.add(new Problem(
                        "ProofFailed", "A query on the executors of " + blueprint.name() + " fails", error)));
        return new GenerationState(
                generation,
                outdated(contact, wanted).or(executors::whyStranded),
                catalogs,
                start.isPresent(),
                isDriverReady(),
                least,
                report,
                routing,
                List.copyOf(problems));
    }

    /** A driver knows its catalogs' secrets, but not which of its variables and files hold others. */
    private static SparkReport masked(SparkReport report, List<String> secrets) {
        return new SparkReport(
                report.revision(),
                report.started(),
                masked(report.proofError(), secrets),
                report.executors(),
                Map.copyOf(Maps.transformValues(
                        report.catalogs(),
                        outcome -> new Outcome(outcome.version(), masked(outcome.error(), secrets), outcome.usable()))),
                masked(report.cacheError(), secrets),
                report.drains(),
                report.unused());
    }

    private static @Nullable String masked(@Nullable String text, List<String> secrets) {
        return text == null ? null : SecretMask.mask(text, secrets);
    }

    private Optional<String> outdated(Contact<SparkReport> contact, Generation wanted) {
        if (!Templates.needNoReplacement(
                blueprint.template(), blueprint.cluster().getSpec())) {
            return Optional.of("the spec has changed");
        }
        if (wanted.restarts().asksAnew(Restarts::workers, generation.restarts())) {
            return Optional.of(Restarts.WORKERS + " asks for it");
        }
        return Rollouts.outdated(generation, wanted)
                .or(() -> settings.whyReplace(contact.report()))
                .or(() -> driver().flatMap(pod -> Pods.isOverdue(pod, around.clock())
                        ? Optional.of("the driver's pod does not terminate")
                        : keeper.flatMap(found -> found.whyReplace(pod))));
    }

    private Optional<Pod> driver() {
        return around.children().get(Pod.class, blueprint.driverName());
    }
}
