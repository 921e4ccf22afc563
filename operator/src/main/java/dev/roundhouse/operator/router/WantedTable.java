package dev.roundhouse.operator.router;

import static java.util.stream.Collectors.toMap;

import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.Offload;
import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.live.RoutingTable;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.operator.cluster.Backends;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Problem;
import dev.roundhouse.operator.kube.ProblemException;
import dev.roundhouse.operator.offload.Offloads;
import dev.roundhouse.operator.tls.Certificates;
import dev.roundhouse.operator.tls.GeneratedCertificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Gathers what a router's resource calls for: the Secrets that it names, its certificate, and the clusters. */
record WantedTable(
        RouterObjects objects,
        Children children,
        Certificates certificates,
        Function<String, Optional<Map<String, String>>> secrets) {
    /** The spec with its credentials, and no clusters yet. It throws a {@link ProblemException} if a Secret is missing. */
    RoutingTable content() {
        QueryRouterSpec spec = objects.router().getSpec();
        RouterCredentials credentials;
        try {
            credentials = RouterCredentials.of(
                    spec, (name, key) -> secrets.apply(name).map(values -> values.get(key)));
        } catch (RouterCredentials.MissingSecretException e) {
            throw new ProblemException(new Problem("SecretMissing", e.field(), String.valueOf(e.getMessage())));
        }
        if (spec.speaksTls() && credentials.tlsCertificate() == null) {
            GeneratedCertificate generated =
                    certificates.certificateFor(objects.certificateMetadata(), objects.hosts(), children);
            children.claimAndApply(generated.secret(objects.certificateMetadata()));
            children.claimAndApply(objects.authority(generated.authority()));
            credentials = credentials.withCertificate(generated.certificate(), generated.key());
        }
        return new RoutingTable(0, spec, credentials, List.of(), Set.of(), Set.of(), AuditSettings.NONE);
    }

    /** A generation's Secret can be missing for a moment, while its own pass puts it back. */
    List<ManagedBackend> backends(
            Backends clusters, List<Catalog> catalogs, boolean vouching, Optional<RoutingTable> stored) {
        Map<String, ManagedBackend> known = stored.stream()
                .flatMap(table -> table.backends().stream())
                .collect(toMap(ManagedBackend::name, backend -> backend, (first, _) -> first));
        Map<String, Offload> offloads = new Offloads(clusters.clusters(), catalogs).byGeneration(secrets);
        return clusters.managed(vouching, secrets).stream()
                .map(now -> {
                    ManagedBackend before = known.getOrDefault(now.name(), now);
                    return new ManagedBackend(
                            now.name(),
                            now.group(),
                            now.url(),
                            now.accepting(),
                            now.weight(),
                            vouching && now.token() == null ? before.token() : now.token(),
                            now.authority() == null ? before.authority() : now.authority(),
                            now.rulingKey() == null ? before.rulingKey() : now.rulingKey(),
                            now.history() == null ? before.history() : now.history(),
                            offloads.get(now.name()));
                })
                .toList();
    }
}
