package dev.roundhouse.operator.router;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.cluster.Cluster;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.ClusterSummary;
import dev.roundhouse.api.live.RouterReport;
import dev.roundhouse.api.live.RouterRequest;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.api.router.QueryRouterStatus;
import dev.roundhouse.operator.cluster.Backends;
import dev.roundhouse.operator.cluster.Engine;
import dev.roundhouse.operator.cluster.Summaries;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Deployments;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Health;
import dev.roundhouse.operator.kube.Installation;
import dev.roundhouse.operator.kube.Memos;
import dev.roundhouse.operator.kube.PodDiagnosis;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.kube.Statuses;
import dev.roundhouse.operator.kube.UserSecrets;
import dev.roundhouse.operator.kube.Watches;
import dev.roundhouse.operator.live.AuditStores;
import dev.roundhouse.operator.live.Contact;
import dev.roundhouse.operator.live.Demand;
import dev.roundhouse.operator.live.Links;
import dev.roundhouse.operator.live.Peer;
import dev.roundhouse.operator.live.SharedSecrets;
import dev.roundhouse.operator.live.StoredSettings;
import dev.roundhouse.operator.tls.Certificates;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One pass over a router: it chooses the table, applies the objects, hears the pods, and reports. */
final class RouterPass {
    /** What outlasts a pass. */
    static final class Services {
        final Installation installation;
        final Clock clock;
        final UserSecrets userSecrets = new UserSecrets();
        final Links<RouterReport, QueryRouter> links = new Links<>(RouterReport.class);
        private final Demand demand;
        private final SharedSecrets sharedSecrets = new SharedSecrets();
        private final AuditStores auditStores = new AuditStores();
        private final Map<String, Children.Checked> checked = Memos.create();
        private final Map<String, Tables> tablesByRouter = Memos.create();
        private final PodDiagnosis diagnosis;
        private final Certificates certificates;

        Services(Installation installation, Demand demand, Clock clock) {
            this.installation = installation;
            this.demand = demand;
            this.clock = clock;
            certificates = new Certificates(clock);
            diagnosis = new PodDiagnosis(userSecrets, clock);
        }
    }

    private record Message(RoutingTable settings, List<ClusterSummary> clusters) implements Peer.Message {
        @Override
        public RouterRequest request(boolean withSettings) {
            return new RouterRequest(withSettings ? settings : null, clusters);
        }
    }

    private final Context<QueryRouter> context;
    private final Services services;
    private final QueryRouter router;
    private final Events events;
    private final Children children;
    private final RouterObjects objects;
    private final Tables tables;
    private final List<Cluster<?, ?>> clusters;
    private final Optional<RoutingTable> lastGood;
    private final List<Problem> problems = new ArrayList<>();

    RouterPass(Context<QueryRouter> context, Services services) {
        this.context = context;
        this.services = services;
        router = context.getPrimaryResource();
        events = new Events(context, services.clock);
        children = new Children(context, events, services.checked);
        objects = new RouterObjects(router, services.installation.routerImage());
        tables = services.tablesByRouter.computeIfAbsent(router.getMetadata().getUid(), _ -> new Tables());
        clusters = Stream.of(Engine.values())
                .<Cluster<?, ?>>flatMap(engine -> Watches.inNamespace(context, engine.kind()).stream())
                .toList();
        lastGood = StoredSettings.read(children, objects.lastGoodMetadata().getName(), RoutingTable.class);
    }

    UpdateControl<QueryRouter> run() {
        Optional<RoutingTable> chosen = chooseTable();
        if (chosen.isEmpty()) {
            return report(Health.waiting("", "").unless(problems), router.getSpec(), Optional.empty());
        }
        RoutingTable table = chosen.get();
        String sharedSecret = services.sharedSecrets.valueFor(objects.sharedSecretMetadata(), children);
        ProblemException.attempt(problems, () -> apply(table, sharedSecret));

        List<Pod> pods = children.list(Pod.class).stream()
                .filter(pod -> !Pods.isOverdue(pod, services.clock))
                .toList();
        Map<Pod, Contact<RouterReport>> contacts = services.links.connect(
                context,
                pods,
                RouterObjects.CONTAINER,
                sharedSecret,
                new Message(table, clusters.stream().map(Summaries::of).toList()));
        if (Contact.isAnyReadyPodUntried(contacts)) {
            return UpdateControl.noUpdate();
        }
        services.demand.post(router, waiting(contacts.values()), clusters);

        List<RouterReport> verdicts = contacts.entrySet().stream()
                .filter(pod -> objects.isOfPresentImage(pod.getKey()))
                .flatMap(pod -> pod.getValue().report().stream())
                .toList();
        if (tables.isNewlyRefused(verdicts)) {
            return UpdateControl.<QueryRouter>noUpdate().reschedule();
        }
        boolean accepted = tables.isAccepted(verdicts);
        if (accepted) {
            ProblemException.attempt(
                    problems,
                    () -> children.claimAndApply(
                            StoredSettings.secret(objects.lastGoodMetadata(), Tables.specOnly(table))));
        }
        RouterState state = observe(table, pods, contacts);
        return report(state.health(), (accepted ? table : lastGood.orElse(table)).spec(), Optional.of(state));
    }

    /** There is none while a Secret is missing and no spec has ever worked. */
    private Optional<RoutingTable> chooseTable() {
        Optional<RoutingTable> stored =
                StoredSettings.read(children, objects.settingsMetadata().getName(), RoutingTable.class);
        WantedTable wanted = new WantedTable(
                objects, children, services.certificates, name -> services.userSecrets.read(context, name));
        Optional<RoutingTable> content;
        try {
            content = Optional.of(wanted.content());
        } catch (ProblemException e) {
            problems.add(e.problem());
            content = lastGood;
        }
        Backends backends = new Backends(clusters);
        AuditSettings audit = new AuditSettings(
                objects.name(),
                null,
                null,
                services.auditStores.find(context, services.userSecrets).orElse(null));
        return content.map(found -> tables.next(
                found,
                spec -> wanted.backends(
                        backends, Watches.inNamespace(context, Catalog.class), spec.authenticates(), stored),
                backends,
                audit,
                stored,
                lastGood,
                services.clock));
    }

    private RouterState observe(RoutingTable table, List<Pod> pods, Map<Pod, Contact<RouterReport>> contacts) {
        tables.refusal()
                .ifPresent(error -> problems.add(new Problem(
                        "InvalidRules",
                        "The router refused the spec" + (lastGood.isPresent() ? ", and keeps the last good one" : ""),
                        error)));
        Optional<Deployment> deployment = children.get(Deployment.class, objects.name());
        deployment
                .flatMap(found -> Deployments.podsRefused(found, "the router's pods"))
                .ifPresent(problems::add);
        services.diagnosis
                .firstProblem(
                        pods.stream().filter(pod -> !Pods.isReady(pod) && !Pods.hasEnded(pod)), List.of(), context)
                .ifPresent(problems::add);
        contacts.forEach((pod, contact) -> contact.problem(pod, services.clock).ifPresent(problems::add));
        return new RouterState(
                table,
                tables.specRevision(),
                deployment.filter(Deployments::isRolledOut).isPresent(),
                contacts.entrySet().stream()
                        .map(pod -> new RouterState.Replica(Pods.isReady(pod.getKey()), pod.getValue()))
                        .toList(),
                Stream.concat(
                                clusters.stream().map(Cluster::servedGroup),
                                table.backends().stream().map(RoutingTable.ManagedBackend::group))
                        .collect(toSet()),
                problems);
    }

    private UpdateControl<QueryRouter> report(Health health, QueryRouterSpec inForce, Optional<RouterState> state) {
        return Statuses.report(
                router,
                QueryRouter::new,
                health,
                conditions -> new QueryRouterStatus(
                        router.getMetadata().getGeneration(),
                        conditions,
                        objects.url(inForce),
                        state.map(RouterState::readyReplicas).orElse(0),
                        state.map(found -> found.routesTo(router.routesTo())).orElse(List.of()),
                        state.map(RouterState::reaches).orElse(List.of()),
                        inForce.authenticates(),
                        inForce.administrators(),
                        inForce.reachedGroups()),
                events,
                services.clock);
    }

    private void apply(RoutingTable table, String sharedSecret) {
        children.claimAndApply(StoredSettings.secret(objects.settingsMetadata(), table));
        children.claimAndApply(SharedSecrets.secret(objects.sharedSecretMetadata(), sharedSecret));
        children.claimAndApply(objects.service(table.spec().speaksTls()));
        children.claimAndApply(objects.peersService());
        children.claimAndApply(objects.disruptionBudget());
        children.claimAndApply(objects.deployment(sharedSecret));
        objects.ingress().ifPresentOrElse(children::claimAndApply, () -> children.prune(Ingress.class, _ -> false));
    }

    private static Map<String, Integer> waiting(Collection<Contact<RouterReport>> contacts) {
        return contacts.stream()
                .flatMap(contact -> contact.report().stream())
                .flatMap(report -> report.waiting().entrySet().stream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum));
    }
}
