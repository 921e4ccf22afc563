package dev.roundhouse.router.table;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.common.collect.ImmutableMap;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.ExternalCluster;
import dev.roundhouse.api.router.GroupSpec;
import dev.roundhouse.api.router.IngressSpec;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.router.manifest.InvalidManifestException;
import dev.roundhouse.router.manifest.SpecCheck;
import dev.roundhouse.router.rules.RuleSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A routing table, checked and compiled once. A request uses one of these from its start to its end. */
public final class Routes {
    private static final String BACKEND_NAME = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";

    private final RuleSet rules;
    private final Map<String, Backend> backends;
    private final Map<String, Balancer> balancers;
    private final Map<String, List<String>> fallbacks;
    private final @Nullable String secureHost;
    private final CompletableFuture<?> firstChecks;

    private Routes(QueryRouterSpec spec, Map<String, Backend> backends) {
        this.rules = new RuleSet(spec.rules());
        this.backends = ImmutableMap.copyOf(backends);
        this.balancers = Map.copyOf(backends.values().stream()
                .collect(groupingBy(Backend::group, collectingAndThen(toList(), Balancer::new))));
        this.fallbacks = spec.groups().stream().collect(toUnmodifiableMap(GroupSpec::name, GroupSpec::fallback));
        IngressSpec ingress = spec.ingress();
        this.secureHost = ingress == null || ingress.tlsSecretName() == null ? null : ingress.host();
        this.firstChecks = CompletableFuture.allOf(backends.values().stream()
                .map(backend -> backend.coordinator().firstCheck())
                .toArray(CompletableFuture<?>[]::new));
    }

    /**
     * Compiles a table, or throws {@link InvalidManifestException}.
     *
     * @param previous the table in force, from which backends that stay keep their health
     */
    public static Routes compile(QueryRouterSpec spec, List<ManagedBackend> managed, @Nullable Routes previous) {
        SpecCheck.check(spec);
        Map<String, Backend> backends = new LinkedHashMap<>();
        for (ManagedBackend backend : managed) {
            add(backends, "backends[" + backend.name() + "]", backend, previous);
        }
        for (GroupSpec group : spec.groups()) {
            for (ExternalCluster cluster : group.external()) {
                String field = "spec.groups[" + group.name() + "].external[" + cluster.name() + "]";
                add(backends, field, new ManagedBackend(cluster.name(), group.name(), cluster.url(), true, cluster.weight(), null, null), previous);
            }
        }
        return new Routes(spec, backends);
    }

    private static void add(
            Map<String, Backend> backends, String field, ManagedBackend entry, @Nullable Routes previous) {
        if (entry.name() == null
                || entry.group() == null
                || entry.url() == null
                || !entry.name().matches(BACKEND_NAME)) {
            throw new InvalidManifestException(field, "needs a group, a URL, and a name that is a DNS label");
        }
        Origin origin;
        try {
            origin = Origin.parse(entry.url());
        } catch (IllegalArgumentException e) {
            throw new InvalidManifestException(field + ".url", String.valueOf(e.getMessage()));
        }
        Backend known = previous == null ? null : previous.backend(entry.name());
        Coordinator coordinator = known != null && known.coordinator().origin().equals(origin)
                ? known.coordinator()
                : new Coordinator(entry.name(), origin);
        Backend other = backends.putIfAbsent(entry.name(), new Backend(entry.group(), entry.accepting(), coordinator));
        if (other != null) {
            throw new InvalidManifestException(
                    field, "cluster names must be unique, and group " + other.group() + " already has this one");
        }
    }

    public RuleSet rules() {
        return rules;
    }

    public @Nullable Backend backend(String name) {
        return backends.get(name);
    }

    public Collection<Backend> backends() {
        return backends.values();
    }

    public List<String> fallbacks(String group) {
        return fallbacks.getOrDefault(group, List.of());
    }

    /** The ready clusters that a new query for this group may go to, in the order in which to try them. */
    public List<Backend> candidates(String group) {
        List<Backend> candidates = new ArrayList<>(ready(group));
        for (String fallback : fallbacks(group)) {
            candidates.addAll(ready(fallback));
        }
        return candidates;
    }

    private List<Backend> ready(String group) {
        Balancer balancer = balancers.get(group);
        return balancer == null ? List.of() : balancer.order();
    }

    /** Whether a query for this group could ever be sent to this cluster. */
    public boolean reaches(String group, Backend backend) {
        return backend.group().equals(group) || fallbacks(group).contains(backend.group());
    }

    /** Whether clients that ask for this host come through an Ingress that ends their TLS. */
    public boolean isSecureHost(String host) {
        return host.equalsIgnoreCase(secureHost);
    }

    /** Completes when every backend has been checked once, whatever the outcome. */
    public CompletableFuture<?> firstChecks() {
        return firstChecks;
    }
}
