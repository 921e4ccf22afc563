package dev.roundhouse.router.table;

import static java.util.stream.Collectors.toMap;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.live.RoutingTable.ManagedBackend;
import dev.roundhouse.api.router.GroupSpec;
import dev.roundhouse.api.router.IngressSpec;
import dev.roundhouse.api.router.QueryRouterSpec;
import dev.roundhouse.router.auth.Authenticator;
import dev.roundhouse.router.auth.Authenticators;
import dev.roundhouse.router.manifest.InvalidManifestException;
import dev.roundhouse.router.manifest.SpecCheck;
import dev.roundhouse.router.rules.AddressRanges;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.rules.RuleSet;
import java.net.InetAddress;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A routing table, checked and compiled once. One of these authenticates a request and rules on it. */
public final class Routes {
    private final QueryRouterSpec spec;
    private final RouterCredentials credentials;
    private final AuditSettings audit;
    private final RuleSet rules;
    private final @Nullable Authenticator authenticator;
    private final AddressRanges trustedProxies;
    private final Map<String, Backend> backends;
    private final Set<String> heldGroups;
    private final Set<String> sparkGroups;
    private final boolean routesToSpark;
    private final Map<String, GroupSpec> settings;
    private final Map<String, Balancer> balancers = new HashMap<>();
    private final @Nullable String secureHost;
    private final CompletableFuture<?> firstChecks;

    private Routes(
            QueryRouterSpec spec,
            RouterCredentials credentials,
            List<ManagedBackend> managed,
            Set<String> heldGroups,
            Set<String> sparkGroups,
            AuditSettings audit,
            @Nullable Routes previous) {
        this.spec = spec;
        this.audit = audit;
        this.credentials = credentials;
        this.rules = new RuleSet(spec.rules());
        this.authenticator = Authenticators.create(spec, credentials, previous == null ? null : previous.authenticator);
        this.trustedProxies = AddressRanges.parse("spec.trustedProxies", spec.trustedProxies());
        this.sparkGroups = Set.copyOf(sparkGroups);
        this.routesToSpark =
                spec.rules().stream().anyMatch(rule -> rule.route() != null && sparkGroups.contains(rule.route()));
        this.backends = Backends.compile(spec, managed, sparkGroups, previous);
        this.heldGroups = Set.copyOf(heldGroups);
        this.settings = Map.copyOf(spec.groups().stream().collect(toMap(GroupSpec::name, group -> group)));
        backends.values().stream()
                .collect(Collectors.groupingBy(Backend::group))
                .forEach((group, members) -> balancers.put(
                        group, new Balancer(members, settings(group).maxRunning())));
        IngressSpec ingress = spec.ingress();
        this.secureHost = ingress == null || ingress.tlsSecretName() == null ? null : ingress.host();
        this.firstChecks = CompletableFuture.allOf(backends.values().stream()
                .map(backend -> backend.coordinator().firstCheck())
                .toArray(CompletableFuture<?>[]::new));
    }

    /**
     * Compiles a table, or throws {@link InvalidManifestException}.
     *
     * @param previous the table in force, from which backends that stay keep their health and load
     */
    public static Routes compile(
            QueryRouterSpec spec,
            RouterCredentials credentials,
            List<ManagedBackend> managed,
            Set<String> heldGroups,
            Set<String> sparkGroups,
            AuditSettings audit,
            @Nullable Routes previous) {
        SpecCheck.check(spec);
        if (spec.speaksTls() && (credentials.tlsCertificate() == null || credentials.tlsKey() == null)) {
            throw new InvalidManifestException("spec.tls", "the table has no certificate and key");
        }
        return new Routes(spec, credentials, managed, heldGroups, sparkGroups, audit, previous);
    }

    public QueryRouterSpec spec() {
        return spec;
    }

    public RouterCredentials credentials() {
        return credentials;
    }

    public AuditSettings audit() {
        return audit;
    }

    /** Whether the router records what it hands to this cluster. */
    public boolean recordsFor(Backend backend) {
        return !backend.managed() && spec.recordExternalQueries();
    }

    public RuleSet rules() {
        return rules;
    }

    /** Absent when users are not authenticated. */
    public @Nullable Authenticator authenticator() {
        return authenticator;
    }

    public boolean isTrustedProxy(InetAddress address) {
        return trustedProxies.contains(address);
    }

    public @Nullable Backend backend(String name) {
        return backends.get(name);
    }

    public Collection<Backend> backends() {
        return backends.values();
    }

    public GroupSpec settings(String group) {
        GroupSpec listed = settings.get(group);
        return listed == null ? GroupSpec.defaults(group) : listed;
    }

    public boolean isHeld(String group) {
        return heldGroups.contains(group);
    }

    public boolean isSpark(String group) {
        return sparkGroups.contains(group);
    }

    /** Whether some statement from this session could be bound for Spark. */
    public boolean mayRouteToSpark(QueryFacts facts) {
        return routesToSpark && rules.mayRouteTo(this::isSpark, facts);
    }

    /** Those of the same engine, since a statement is ruled on for one, and written for one. */
    public List<String> fallbacks(String group) {
        List<String> listed = settings(group).fallback();
        return sparkGroups.isEmpty()
                ? listed
                : listed.stream()
                        .filter(other -> isSpark(other) == isSpark(group))
                        .toList();
    }

    /**
     * Chooses the cluster for a new query, and counts the query on it. There is none if the query must wait. Fallbacks
     * stand in only for a group with no ready cluster, never for a full one.
     *
     * @param excluded names of clusters that have failed to take this query
     */
    public @Nullable Backend reserve(String group, Set<String> excluded) {
        Balancer own = ready(group, excluded);
        if (own != null) {
            return own.reserve(excluded);
        }
        // A cluster that is new in the table is about to prove healthy, and its queries are not the fallback's.
        if (!firstChecks.isDone()
                && backends.values().stream()
                        .anyMatch(backend -> backend.group().equals(group)
                                && backend.accepting()
                                && !backend.coordinator().firstCheck().isDone())) {
            return null;
        }
        for (String fallback : fallbacks(group)) {
            Balancer other = ready(fallback, excluded);
            Backend backend = other == null ? null : other.reserve(excluded);
            if (backend != null) {
                return backend;
            }
        }
        return null;
    }

    /** Like {@link #reserve}, but only among the group's own managed clusters. */
    public @Nullable Backend reserveManaged(String group, Set<String> excluded) {
        Set<String> others = new HashSet<>(excluded);
        backends.values().stream().filter(backend -> !backend.managed()).forEach(backend -> others.add(backend.name()));
        Balancer own = ready(group, others);
        return own == null ? null : own.reserve(others);
    }

    /** The group whose maxRunning stands between this group's queries and a ready cluster, if any does. */
    public Optional<String> cappedBy(String group) {
        return Stream.concat(Stream.of(group), fallbacks(group).stream())
                .filter(candidate -> ready(candidate, Set.of()) != null)
                .findFirst()
                .filter(candidate -> settings(candidate).maxRunning() != null);
    }

    /** Whether the group has a cluster that is suspended or restarts as planned, and none that is ready. */
    public boolean isAway(String group) {
        return heldGroups.contains(group) && ready(group, Set.of()) == null;
    }

    /** The held groups for which a waiting query of this group waits: its own, or else fallbacks that could stand in. */
    public List<String> heldFor(String group) {
        if (heldGroups.contains(group)) {
            return List.of(group);
        }
        return heldGroups.isEmpty() || ready(group, Set.of()) != null
                ? List.of()
                : fallbacks(group).stream()
                        .filter(heldGroups::contains)
                        .distinct()
                        .toList();
    }

    private @Nullable Balancer ready(String group, Set<String> excluded) {
        Balancer balancer = balancers.get(group);
        return balancer != null && balancer.hasReady(excluded) ? balancer : null;
    }

    /** Whether a query for the one group could ever be sent to a cluster of the other. */
    public boolean reaches(String group, String other) {
        return group.equals(other) || fallbacks(group).contains(other);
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
