package dev.roundhouse.router.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.ExternalCluster;
import dev.roundhouse.api.router.GroupSpec;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the clusters of a table, managed and external alike. */
final class Backends {
    private static final String NAME = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

    private Backends() {}

    static Map<String, Backend> compile(
            QueryRouterSpec spec, List<ManagedBackend> managed, Set<String> sparkGroups, @Nullable Routes previous) {
        List<Entry> entries = new ArrayList<>();
        managed.forEach(backend -> entries.add(new Entry("backends[" + backend.name() + "]", true, backend)));
        Set<String> measured = new HashSet<>();
        for (GroupSpec group : spec.groups()) {
            for (ExternalCluster cluster : group.external()) {
                entries.add(new Entry(
                        "spec.groups[" + group.name() + "].external[" + cluster.name() + "]",
                        false,
                        new ManagedBackend(
                                cluster.name(),
                                group.name(),
                                cluster.url(),
                                true,
                                cluster.weight(),
                                null,
                                null,
                                null,
                                null)));
            }
            if (group.maxRunning() != null) {
                measured.add(group.name());
            }
        }
        Set<String> served = new HashSet<>();
        for (Entry entry : entries) {
            if (accepts(entry.cluster(), sparkGroups)
                    && !served.add(entry.cluster().group())) {
                measured.add(entry.cluster().group());
            }
        }
        Map<String, Backend> backends = new LinkedHashMap<>();
        for (Entry entry : entries) {
            Backend backend = compile(entry, accepts(entry.cluster(), sparkGroups), measured, previous);
            Backend other = backends.putIfAbsent(backend.name(), backend);
            if (other != null) {
                throw new InvalidManifestException(
                        entry.field(),
                        "cluster names must be unique, and group " + other.group() + " already has this one");
            }
        }
        return ImmutableMap.copyOf(backends);
    }

    /** Only a driver with a key can have its statements confirmed, so a Spark group's other clusters get none. */
    private static boolean accepts(ManagedBackend cluster, Set<String> sparkGroups) {
        return cluster.accepting()
                && cluster.group() != null
                && sparkGroups.contains(cluster.group()) == (cluster.rulingKey() != null);
    }

    private static Backend compile(
            Entry entry, boolean accepting, Set<String> measuredGroups, @Nullable Routes previous) {
        ManagedBackend cluster = entry.cluster();
        if (cluster.name() == null
                || cluster.group() == null
                || cluster.url() == null
                || !cluster.name().matches(NAME)) {
            throw new InvalidManifestException(entry.field(), "needs a group, a URL, and a name that is a DNS label");
        }
        Origin origin;
        try {
            origin = Origin.parse(cluster.url());
        } catch (IllegalArgumentException e) {
            throw new InvalidManifestException(entry.field() + ".url", String.valueOf(e.getMessage()));
        }
        if (cluster.authority() != null && !holdsCertificate(cluster.authority())) {
            throw new InvalidManifestException(entry.field() + ".authority", "must be a certificate in PEM");
        }
        Backend known = previous == null ? null : previous.backend(cluster.name());
        return new Backend(
                cluster.name(),
                cluster.group(),
                accepting,
                Math.max(cluster.weight(), 1),
                entry.managed(),
                cluster.history(),
                cluster.token(),
                cluster.authority(),
                cluster.rulingKey() == null ? null : new LiveChannel(cluster.rulingKey()),
                cluster.offload(),
                measuredGroups.contains(cluster.group()),
                Backend.PREFIX_START + cluster.name(),
                known != null && known.coordinator().origin().equals(origin)
                        ? known.coordinator()
                        : new Coordinator(cluster.name(), origin));
    }

    private static boolean holdsCertificate(String pem) {
        try {
            return !CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))
                    .isEmpty();
        } catch (CertificateException e) {
            return false;
        }
    }

    private record Entry(String field, boolean managed, ManagedBackend cluster) {}
}
