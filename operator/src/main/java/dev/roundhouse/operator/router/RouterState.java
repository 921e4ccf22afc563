package dev.roundhouse.operator.router;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.RouterReport;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.ExternalCluster;
import dev.roundhouse.api.router.GroupSpec;
import dev.roundhouse.operator.kube.Health;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.live.Contact;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a pass saw of a router, and what follows from it.
 *
 * @param specRevision the first revision with the present spec. Later ones only bring news of clusters
 * @param rolledOut whether the Deployment has exactly the pods that it calls for
 * @param replicas the pods whose container runs, those that are stopping included
 * @param clusterGroups the groups that some cluster resource serves, whether or not it is up
 */
record RouterState(
        RoutingTable table,
        long specRevision,
        boolean rolledOut,
        List<Replica> replicas,
        Set<String> clusterGroups,
        List<Problem> problems) {
    record Replica(boolean ready, Contact<RouterReport> contact) {}

    int readyReplicas() {
        return current().size();
    }

    /** A pod that has not been heard from may have any table that was handed out, so nothing is dropped meanwhile. */
    List<String> routesTo(List<String> previous) {
        Set<String> names = new TreeSet<>();
        table.backends().stream().filter(ManagedBackend::accepting).forEach(backend -> names.add(backend.name()));
        replicas.forEach(replica -> names.addAll(replica.contact()
                .report()
                .<Collection<String>>map(RouterReport::accepting)
                .orElse(previous)));
        names.retainAll(table.backends().stream().map(ManagedBackend::name).collect(toSet()));
        return List.copyOf(names);
    }

    List<String> reaches() {
        List<RouterReport> reports = replicas.stream()
                .filter(Replica::ready)
                .flatMap(replica -> replica.contact().report().stream())
                .toList();
        return table.backends().stream()
                .map(ManagedBackend::name)
                .filter(name -> !reports.isEmpty()
                        && reports.stream().allMatch(report -> report.healthy().contains(name)))
                .sorted()
                .toList();
    }

    Health health() {

        Health progress = progress();
        List<Problem> unknown = table.spec().routedGroups().stream()
                .filter(group -> table.spec().withFallbacks(group).noneMatch(this::exists))
                .map(group -> new Problem(
                        "UnknownGroup", "A rule routes to the group " + group, "no cluster is in that group"))
                .toList();
        // A group without a cluster leaves the others serving.
        return problems.isEmpty() && progress.ready()
                ? new Health(true, false, progress.reason(), progress.message(), unknown)
                : progress.unless(
                        Stream.concat(problems.stream(), unknown.stream()).toList());
    }

    private Health progress() {
        int wanted = table.spec().replicas();
        if (wanted == 0) {
            return Health.resting("NoReplicas", "spec.replicas is 0, so no query would run");
        }
        List<RouterReport> current = current();
        long ready = replicas.stream().filter(Replica::ready).count();
        if (!rolledOut || current.size() < wanted || current.size() < ready) {
            return Health.waiting(
                    "WaitingForPods",
                    "%d of %d pods are up to date and ready"
                            .formatted(rolledOut ? current.size() : Math.min(current.size(), wanted - 1), wanted));
        }
        Set<String> groups = table.spec().routedGroups();
        List<String> served = groups.stream()
                .filter(group -> current.stream()
                        .allMatch(report ->
                                table.spec().withFallbacks(group).anyMatch(candidate -> isServed(candidate, report))))
                .toList();
        if (groups.isEmpty()) {
            return Health.resting("NoRoute", "Every rule denies, so no query would run");
        }
        return served.isEmpty()
                ? Health.waiting("WaitingForClusters", "Waiting for a ready cluster in " + String.join(" or ", groups))
                : Health.ready("Routing", "Routing to " + String.join(", ", served));
    }

    private List<RouterReport> current() {
        return replicas.stream()
                .filter(Replica::ready)
                .flatMap(replica -> replica.contact().report().stream())
                .filter(report -> report.revision() >= specRevision && report.error() == null)
                .toList();
    }

    private boolean exists(String group) {
        return clusterGroups.contains(group) || external(group).findAny().isPresent();
    }

    private boolean isServed(String group, RouterReport report) {
        Stream<String> managed = table.backends().stream()
                .filter(backend -> backend.group().equals(group))
                .map(ManagedBackend::name);
        return table.heldGroups().contains(group)
                || Stream.concat(managed, external(group))
                        .anyMatch(name -> report.accepting().contains(name)
                                && report.healthy().contains(name));
    }

    private Stream<String> external(String group) {
        return settingsOf(group)
                .flatMap(settings -> settings.external().stream())
                .map(ExternalCluster::name);
    }

    private Stream<GroupSpec> settingsOf(String group) {
        return table.spec().groups().stream().filter(settings -> settings.name().equals(group));
    }
}
