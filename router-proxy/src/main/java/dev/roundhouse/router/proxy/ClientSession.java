package dev.roundhouse.router.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.roundhouse.router.auth.Authenticator;
import dev.roundhouse.router.auth.Identity;
import dev.roundhouse.router.auth.ImpersonationDeniedException;
import dev.roundhouse.router.protocol.Caller;
import dev.roundhouse.router.protocol.ClientOrigin;
import dev.roundhouse.router.protocol.ClusterRequest;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.rules.LazyStatement;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.sql.SqlSession;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who sent a request, and what its headers say, read as Trino will read them.
 *
 * @param headers those that will be sent on. Facts come from these, since a client can have one dropped as hop-by-hop
 * @param verifiedRoles those that authentication gave
 */
record ClientSession(Caller caller, Set<String> verifiedRoles, ClientOrigin origin, MultiMap headers) {
    private static final String ROLE = "X-Trino-Role";
    private static final Splitter ITEMS = Splitter.on(',').trimResults().omitEmptyStrings();
    private static final Splitter PARTS = Splitter.on('=').trimResults();
    private static final Pattern NAMED_ROLE = Pattern.compile("ROLE\\{(.+)}");

    static Future<ClientSession> open(Exchange exchange) {
        MultiMap headers = EndToEndHeaders.copy(exchange.request().headers(), HttpHeaders.headers());
        Authenticator authenticator = exchange.routes().authenticator();
        if (authenticator == null) {
            return Future.succeededFuture(unverified(exchange.origin(), headers));
        }
        String requested = first(headers, UserClaim.USER).trim();
        CompletableFuture<Identity> identity = authenticator.authenticate(
                headers.get(HttpHeaders.AUTHORIZATION), requested.isEmpty() ? null : requested);
        return Future.fromCompletionStage(identity, Vertx.currentContext())
                .recover(failure -> Future.failedFuture(explain(failure)))
                .map(verified -> {
                    UserClaim.check(verified.authenticatedUser());
                    UserClaim.check(verified.user());
                    Caller.removeClaims(headers);
                    return new ClientSession(
                            new Caller(verified.user(), true, verified.groups()),
                            verified.roles(),
                            exchange.origin(),
                            headers);
                });
    }

    static ClientSession unverified(ClientOrigin origin, MultiMap headers) {
        return new ClientSession(new Caller(UserClaim.settle(headers), false, Set.of()), Set.of(), origin, headers);
    }

    private static Throwable explain(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        return cause instanceof ImpersonationDeniedException
                ? new Refusal(Refusal.Code.PERMISSION_DENIED, String.valueOf(cause.getMessage()))
                : cause;
    }

    /** Trino reads the first of repeated headers. The others are dropped, so that no backend can read them instead. */
    static String first(MultiMap headers, String name) {
        List<String> values = headers.getAll(name);
        if (values.size() > 1) {
            headers.set(name, values.getFirst());
        }
        return values.isEmpty() ? "" : values.getFirst();
    }

    SqlSession sqlSession() {
        return new SqlSession(
                first(headers, "X-Trino-Catalog").trim().toLowerCase(Locale.ENGLISH),
                first(headers, "X-Trino-Schema").trim().toLowerCase(Locale.ENGLISH),
                headers.getAll("X-Trino-Prepared-Statement"));
    }

    QueryFacts facts(SqlSession session, LazyStatement statement) {
        return new QueryFacts(
                caller.user(),
                caller.groups(),
                roles(),
                first(headers, "X-Trino-Source"),
                Set.copyOf(ITEMS.splitToList(first(headers, "X-Trino-Client-Tags"))),
                session.catalog(),
                session.schema(),
                InetAddresses.forString(origin.address()),
                statement);
    }

    /** Of one key Trino takes the last value. Among spellings of the key its choice is arbitrary. */
    private Set<String> roles() {
        if (!headers.contains(ROLE)) {
            return verifiedRoles;
        }
        Map<String, String> system = new HashMap<>();
        headers.getAll(ROLE).stream()
                .flatMap(ITEMS::splitToStream)
                .map(PARTS::splitToList)
                .filter(parts -> parts.size() == 2 && parts.getFirst().equalsIgnoreCase("system"))
                .forEach(parts -> system.put(parts.getFirst(), parts.getLast()));
        if (system.size() > 1) {
            throw new Refusal(Refusal.Code.GENERIC_USER_ERROR, ROLE + " sets more than one system role.");
        }
        Set<String> roles = new HashSet<>(verifiedRoles);
        for (String value : system.values()) {
            Matcher role = NAMED_ROLE.matcher(decode(value));
            if (role.matches()) {
                roles.add(role.group(1));
            }
        }
        return roles;
    }

    private static String decode(String value) {
        try {
            return URLDecoder.decode(value, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Code.GENERIC_USER_ERROR, ROLE + " is not URL-encoded.");
        }
    }

    /** Only the headers that say who the client is. */
    MultiMap claims() {
        MultiMap claims = HttpHeaders.headers();
        for (String name : List.of(UserClaim.USER, UserClaim.ORIGINAL_USER, UserClaim.AUTHORIZATION, ROLE)) {
            headers.getAll(name).forEach(value -> claims.add(name, value));
        }
        return claims;
    }

    ClusterRequest request(Buffer body) {
        return new ClusterRequest(caller, origin, headers, body);
    }

    @Override
    public String toString() {
        return "a session of " + caller.user();
    }
}
