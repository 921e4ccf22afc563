package dev.roundhouse.operator.trino;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.TrinoReport;
import dev.roundhouse.api.live.TrinoRequest;
import dev.roundhouse.api.live.TrinoSettings;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.api.resourcegroups.ResourceGroupsCheck;
import dev.roundhouse.api.trino.Generation.Phase;
import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.PodDiagnosis;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.live.Contact;
import dev.roundhouse.operator.live.Peer;
import dev.roundhouse.operator.live.SharedSecrets;
import dev.roundhouse.operator.live.StoredSettings;
import dev.roundhouse.operator.tls.Certificates;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One pass over one generation that the status records: {@link #act} on its objects, then {@link #observe} it. */
final class GenerationPass {
    /** What the generations of one pass share. */
    record Tools(
            Context<?> context,
            Children children,
            Events events,
            ClusterCatalogs catalogs,
            boolean routerRequired,
            SharedSecrets sharedSecrets,
            Certificates certificates,
            PodDiagnosis diagnosis,
            String operatorNamespace,
            Clock clock) {}

    private record Message(TrinoSettings settings, Set<String> expectedWorkers, boolean draining)
            implements Peer.Message {
        @Override
        public TrinoRequest request(boolean withSettings) {
            return new TrinoRequest(withSettings ? settings : null, expectedWorkers, draining);
        }
    }

    private final Blueprint blueprint;
    private final boolean routedTo;
    private final Tools tools;
    private final PodKeeper keeper;
    private final String sharedSecret;
    private final List<Problem> problems = new ArrayList<>();
    private Optional<TrinoSettings> settings;

    GenerationPass(Blueprint blueprint, boolean routedTo, Tools tools) {
        this.blueprint = blueprint;
        this.routedTo = routedTo;
        this.tools = tools;
        this.keeper = new PodKeeper(blueprint, tools.children(), tools.events(), tools.clock());
        this.sharedSecret = tools.sharedSecrets().valueFor(blueprint.metadata(blueprint.name()), tools.children());
        this.settings = StoredSettings.read(tools.children(), blueprint.settingsName(), TrinoSettings.class);
    }

    void act() {
        ProblemException.attempt(problems, () -> {
            // Everything is rendered first, so that a spec which can't be rendered leaves nothing half made.
            List<HasMetadata> objects = GenerationObjects.of(blueprint, tools.operatorNamespace());
            PodTemplateSpec coordinator = TrinoPods.template(blueprint, Role.COORDINATOR, sharedSecret);
            PodTemplateSpec worker = TrinoPods.template(blueprint, Role.WORKER, sharedSecret);

            ProblemException.attempt(problems, this::storeSettings);
            if (settings.isEmpty()) {
                return;
            }
            tools.children().apply(SharedSecrets.secret(blueprint.metadata(blueprint.name()), sharedSecret));
            if (blueprint.isEncrypted()) {
                ObjectMeta metadata = blueprint.metadata(blueprint.certificateName());
                tools.children()
                        .apply(tools.certificates()
                                .certificateFor(metadata, List.of(blueprint.host()), tools.children())
                                .secret(metadata));
            }
            int before = problems.size();
            objects.forEach(object ->
                    ProblemException.attempt(problems, () -> tools.children().apply(object)));

            // No pod starts without its NetworkPolicy, but a refused edit does not stop the repair of what serves.
            Phase phase = blueprint.generation().phase();
            if (phase == Phase.Serving || (phase == Phase.Starting && problems.size() == before)) {
                ProblemException.attempt(problems, () -> keeper.keepCoordinator(coordinator));
                keeper.keepWorkers(
                        worker, blueprint.cluster().getSpec().workers().replicas());
            }
        });
    }

    /** Resource groups with a mistake are never stored, so a coordinator that restarts finds the last good ones. */
    private void storeSettings() {
        ResourceGroups wanted =
                requireNonNullElse(blueprint.cluster().getSpec().resourceGroups(), ResourceGroups.DEFAULT);
        Optional<String> mistake = ResourceGroupsCheck.problem(
                wanted, Integer.parseInt(blueprint.template().version()));
        if (mistake.isPresent()) {
            problems.add(new Problem(
                    "InvalidResourceGroups", "The resource groups are not applied", "spec." + mistake.get()));
            if (settings.isEmpty()) {
                return;
            }
        }
        ResourceGroups groups =
                mistake.isEmpty() ? wanted : settings.orElseThrow().resourceGroups();
        List<CatalogSettings> catalogs = tools.catalogs().settings(sharedSecret, storedCatalogs());
        TrinoSettings revised = StoredSettings.revise(
                settings,
                revision -> new TrinoSettings(revision, catalogs, groups, tools.routerRequired()),
                tools.clock());
        tools.children().apply(StoredSettings.secret(blueprint.metadata(blueprint.settingsName()), revised));
        settings = Optional.of(revised);
    }

    /** Its own, and then those of the other generations, from which it inherits a catalog whose Secret has gone. */
    private List<CatalogSettings> storedCatalogs() {
        Stream<TrinoSettings> others = blueprint.cluster().getStatus().generations().stream()
                .filter(other -> !other.name().equals(blueprint.name()))
                .flatMap(other -> StoredSettings.read(
                        tools.children(), new Blueprint(blueprint.cluster(), other).settingsName(), TrinoSettings.class)
                        .stream());
        return Stream.concat(settings.stream(), others)
                .flatMap(stored -> stored.catalogs().stream())
                .toList();
    }

    Optional<Peer> peer() {
        boolean draining = blueprint.generation().phase() == Phase.Draining && !routedTo;
        return coordinator()
                .flatMap(pod -> Peer.Address.of(pod, TrinoPods.CONTAINER, sharedSecret))
                .flatMap(address ->
                        settings.map(wanted -> new Peer(address, new Message(wanted, readyWorkers(), draining))));
    }

    GenerationState observe(Contact<TrinoReport> contact) {
        Optional<Pod> coordinator = coordinator();
        boolean coordinatorReady = coordinator.filter(Pods::isReady).isPresent();
        Set<String> active = contact.report().map(TrinoReport::activeWorkers).orElse(Set.of());
        // A worker's port opens before it has loaded its plugins, so only the coordinator's word shows that it works.
        Predicate<Pod> doubtful = pod -> !Pods.isReady(pod)
                || (Role.WORKER.has(pod) && !contact.isUntried() && !active.contains(TrinoPods.nodeId(pod)));
        List<String> secrets = settings.stream()
                .flatMap(stored -> stored.catalogs().stream())
                .flatMap(catalog -> catalog.secretProperties().values().stream())
                .toList();
        for (Stream<Pod> role : List.of(coordinator.stream(), workers())) {
            tools.diagnosis()
                    .firstProblem(role.filter(doubtful), secrets, tools.context())
                    .ifPresent(problems::add);
        }

        contact.report()
                .filter(report -> settings.filter(wanted -> wanted.revision() == report.revision())
                        .isPresent())
                .map(TrinoReport::resourceGroupsError)
                .ifPresent(error -> problems.add(
                        new Problem("InvalidResourceGroups", "The resource groups are not applied", error)));
        coordinator.flatMap(pod -> contact.problem(pod, tools.clock())).ifPresent(problems::add);
        return new GenerationState(
                blueprint.generation(),
                settings,
                coordinator
                        .flatMap(pod -> Pods.running(pod, TrinoPods.CONTAINER))
                        .isPresent(),
                coordinatorReady,
                (int) workers().count(),
                readyWorkers(),
                contact,
                routedTo,
                List.copyOf(problems));
    }

    private Optional<Pod> coordinator() {
        return tools.children().get(Pod.class, blueprint.name(Role.COORDINATOR));
    }

    private Set<String> readyWorkers() {
        return workers().filter(Pods::isReady).map(TrinoPods::nodeId).collect(toSet());
    }

    private Stream<Pod> workers() {
        return keeper.pods().stream().filter(Role.WORKER::has).filter(pod -> !Pods.isOverdue(pod, tools.clock()));
    }
}
