package dev.roundhouse.trino.plugin.access;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.live.TrinoWiring;
import dev.roundhouse.trino.plugin.activity.PinnedQueries;
import dev.roundhouse.trino.plugin.audit.QueryLog;
import dev.roundhouse.trino.plugin.catalogs.QueryDoor;
import dev.roundhouse.trino.plugin.identity.OperatorPrincipal;
import dev.roundhouse.trino.plugin.identity.OperatorRules;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.security.Identity;
import io.trino.spi.security.SystemAccessControl;
import io.trino.spi.security.SystemAccessControlFactory;
import io.trino.spi.security.SystemAccessControlFactory.SystemAccessControlContext;
import io.trino.spi.security.SystemSecurityContext;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.security.Principal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an access control that applies {@link OperatorRules}, the {@link AuditGuard} and the {@link OffloadGuard}, and then the user's {@link LiveRules}. It is a proxy
 * because each version of Trino adds checks whose default is to deny, so a class would need to be compiled for each.
 */
public final class AccessControlFactory implements SystemAccessControlFactory {
    private final OperatorRules ours;
    private final LiveRules theirs;
    private final QueryDoor door;
    private final PinnedQueries pinned;
    private final AuditGuard guard;
    private final OffloadGuard offloads;
    private final QueryLog log;
    private final Askers askers = new Askers();

    /** By name, so that a rule whose method changes its signature falls to Trino's default, which denies. */
    private final Set<String> ruled = Arrays.stream(OperatorRules.class.getDeclaredMethods())
            .map(Method::getName)
            .collect(toSet());

    public AccessControlFactory(
            OperatorRules ours,
            LiveRules theirs,
            QueryDoor door,
            PinnedQueries pinned,
            AuditGuard guard,
            OffloadGuard offloads,
            QueryLog log) {
        this.ours = ours;
        this.theirs = theirs;
        this.door = door;
        this.pinned = pinned;
        this.guard = guard;
        this.offloads = offloads;
        this.log = log;
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public SystemAccessControl create(Map<String, String> config, SystemAccessControlContext context) {
        theirs.setContext(context);
        return (SystemAccessControl) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SystemAccessControl.class}, this::check);
    }

    private @Nullable Object check(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getName().equals("getEventListeners")) {
            // Trino adds these to the listeners that the user has configured.
            return List.of(log);
        }
        if (arguments == null || method.getDeclaringClass() == Object.class) {
            return call(ours, method, arguments);
        }
        Optional<SystemAccessControl> rules = Optional.empty();
        Identity asker = null;
        if (!isExempt(arguments)) {
            observe(method, arguments);
            if (arguments[0] instanceof SystemSecurityContext query) {
                SystemSecurityContext completed = askers.completed(query);
                arguments[0] = completed;
                asker = askers.of(query);
                guard.check(method.getName(), arguments, asker, completed.getIdentity());
                offloads.check(method.getName(), arguments, asker);
            }
            rules = theirs.at(
                    arguments[0] instanceof SystemSecurityContext query ? query.getQueryStart() : Instant.MAX);
        }
        if (ruled.contains(method.getName())) {
            Object answer = call(ours, method, arguments);
            if (rules.isEmpty() || Boolean.FALSE.equals(answer)) {
                return answer;
            }
            if (answer instanceof Collection<?> filtered) {
                arguments[arguments.length - 1] = filtered;
            }
        }
        if (rules.isEmpty()) {
            return allow(proxy, method, arguments);
        }
        Object answer = call(rules.get(), method, arguments);
        if (asker != null) {
            offloads.checkAnswer(method.getName(), answer, asker);
        }
        return answer;
    }

    /**
     * No rule of the user's binds the operator, or the monitor outside a query. Within one, the monitor's name could
     * only be that of a view's owner.
     */
    private static boolean isExempt(Object[] arguments) {
        return switch (arguments[0]) {
            case SystemSecurityContext query -> isOperator(query.getIdentity().getPrincipal());
            case Identity identity ->
                isOperator(identity.getPrincipal()) || identity.getUser().equals(RouterIdentity.MONITOR_USER);
            case Optional<?> principal -> isOperator(principal) || isMonitor(principal, arguments[1]);
            default -> false;
        };
    }

    private static boolean isOperator(Optional<?> principal) {
        return principal.filter(OperatorPrincipal.class::isInstance).isPresent();
    }

    private static boolean isMonitor(Optional<?> principal, Object user) {
        return user.equals(RouterIdentity.MONITOR_USER)
                && principal.orElse(null) instanceof Principal named
                && named.getName().equals(RouterIdentity.MONITOR_USER);
    }

    /** These are the points at which a query can be held. */
    private void observe(Method method, Object[] arguments) {
        if (method.getName().equals("checkCanExecuteQuery")) {
            door.pass(arguments[1].toString());
            askers.note(arguments[1].toString(), (Identity) arguments[0]);
        } else if (arguments.length > 1
                && arguments[0] instanceof SystemSecurityContext query
                && arguments[1] instanceof CatalogSchemaTableName table) {
            if (!method.getName().startsWith("filter")) {
                Stream.of(arguments)
                        .filter(CatalogSchemaTableName.class::isInstance)
                        .forEach(named -> log.noteTable(query.getQueryId().toString(), (CatalogSchemaTableName) named));
            }
            door.noteTable(query.getQueryId().toString(), table);
            if (method.getName().endsWith("SelectFromColumns")) {
                pinned.noteSelect(query.getQueryId().toString(), table);
            }
        }
    }

    private static @Nullable Object call(SystemAccessControl rules, Method method, Object @Nullable [] arguments)
            throws Throwable {
        try {
            return method.invoke(rules, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNullElse(e.getCause(), e);
        }
    }

    private static @Nullable Object allow(Object proxy, Method method, Object[] arguments) throws Throwable {
        Class<?> result = method.getReturnType();
        if (result == void.class) {
            return null;
        }
        if (result == boolean.class) {
            return true;
        }
        if (method.getName().startsWith("filter")) {
            return Arrays.asList(arguments).reversed().stream()
                    .filter(result::isInstance)
                    .findFirst()
                    .orElseThrow(() -> new UnsupportedOperationException("Nothing to pass through in " + method));
        }
        // Row filters and column masks, of which the default is none.
        return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
}
