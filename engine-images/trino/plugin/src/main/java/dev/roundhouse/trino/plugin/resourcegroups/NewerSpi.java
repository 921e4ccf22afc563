package dev.roundhouse.trino.plugin.resourcegroups;

import dev.roundhouse.api.resourcegroups.ResourceGroupsCheck;
import io.trino.spi.resourcegroups.ResourceGroup;
import io.trino.spi.resourcegroups.SelectionCriteria;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;

/** The parts of the resource group SPI that came after the version which the plugin is compiled against. */
final class NewerSpi {
    private final Optional<Method> setScanLimit = find(ResourceGroup.class, "setHardPhysicalDataScanLimitBytes");
    private final Optional<Method> setScanRate =
            find(ResourceGroup.class, "setPhysicalDataScanQuotaGenerationBytesPerSecond");
    private final Optional<Method> getQueryText = find(SelectionCriteria.class, "getQueryText");

    /** A version with the same features as the running Trino, whose own number a custom build may have changed. */
    int equivalentVersion() {
        if (setScanLimit.isEmpty() || setScanRate.isEmpty()) {
            return ResourceGroupsCheck.FIRST_VERSION_WITH_SCAN_LIMITS - 1;
        }
        return getQueryText.isEmpty()
                ? ResourceGroupsCheck.FIRST_VERSION_WITH_SCAN_LIMITS
                : ResourceGroupsCheck.FIRST_VERSION_WITH_QUERY_TEXT;
    }

    void setScanQuota(ResourceGroup group, GroupLimits.Quota quota) {
        setScanLimit.ifPresent(method -> call(method, group, quota.limit()));
        setScanRate.ifPresent(method -> call(method, group, quota.perSecond()));
    }

    String queryText(SelectionCriteria criteria) {
        return (String) call(getQueryText.orElseThrow(), criteria);
    }

    private static Optional<Method> find(Class<?> type, String name) {
        return Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst();
    }

    private static Object call(Method method, Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot call " + method, e);
        }
    }
}
