package dev.roundhouse.trino.plugin.identity;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.TrinoWiring;
import io.trino.spi.security.SystemAccessControl;
import io.trino.spi.security.SystemAccessControlFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes an access control that applies {@link OperatorRules} and allows the rest. It is a proxy because each version
 * of Trino adds checks whose default is to deny, so a class would need to be compiled for each.
 */
public final class OperatorAccessControlFactory implements SystemAccessControlFactory {
    private final OperatorRules rules;

    public OperatorAccessControlFactory(String hiddenCatalog, RouterTrust routers) {
        rules = new OperatorRules(hiddenCatalog, routers);
    }

    @Override
    public String getName() {
        return TrinoWiring.PLUGIN_NAME;
    }

    @Override
    public SystemAccessControl create(Map<String, String> config, SystemAccessControlContext context) {
        // By name, so that a rule whose method changes its signature falls to Trino's default, which denies.
        Set<String> ruled = Arrays.stream(OperatorRules.class.getDeclaredMethods())
                .map(Method::getName)
                .collect(toSet());
        InvocationHandler handler = (proxy, method, arguments) ->
                ruled.contains(method.getName()) || method.getDeclaringClass() == Object.class
                        ? applyRule(method, arguments)
                        : allow(proxy, method, arguments);
        return (SystemAccessControl) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SystemAccessControl.class}, handler);
    }

    private @Nullable Object applyRule(Method method, Object[] arguments) throws Throwable {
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
        // Row filters, column masks and event listeners, of which the default is none.
        return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
}
