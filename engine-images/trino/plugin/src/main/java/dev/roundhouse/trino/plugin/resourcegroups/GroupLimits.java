package dev.roundhouse.trino.plugin.resourcegroups;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.resourcegroups.ResourceGroup;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.api.resourcegroups.Units;
import io.trino.spi.resourcegroups.SchedulingPolicy;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Every setting of one group. What its declaration leaves out has Trino's default, so that an edit can remove it.
 *
 * @param softMemoryBytes the limit for a given size of the cluster's memory pool
 */
record GroupLimits(
        LongUnaryOperator softMemoryBytes,
        int maxQueued,
        int softConcurrency,
        int hardConcurrency,
        SchedulingPolicy policy,
        int weight,
        boolean jmxExport,
        long softCpuMillis,
        Quota cpuMillis,
        Quota scanBytes) {
    static final GroupLimits OPERATOR = new GroupLimits(
            _ -> Long.MAX_VALUE,
            100,
            100,
            100,
            SchedulingPolicy.FAIR,
            1,
            false,
            Long.MAX_VALUE,
            Quota.NONE,
            Quota.NONE);

    static GroupLimits of(ResourceGroup group, ResourceGroups all) {
        int hardConcurrency = group.hardConcurrencyLimit() != null
                ? group.hardConcurrencyLimit()
                : requireNonNull(group.maxRunning());
        Quota cpu = group.hardCpuLimit() == null
                ? Quota.NONE
                : Quota.of(Units.milliseconds(group.hardCpuLimit()), all.cpuQuotaPeriod());
        Quota scan = group.hardPhysicalDataScanLimit() == null
                ? Quota.NONE
                : Quota.of(Units.bytes(group.hardPhysicalDataScanLimit()), all.physicalDataScanQuotaPeriod());
        return new GroupLimits(
                memory(requireNonNullElse(group.softMemoryLimit(), "100%")),
                requireNonNullElse(group.maxQueued(), 0),
                requireNonNullElse(group.softConcurrencyLimit(), hardConcurrency),
                hardConcurrency,
                SchedulingPolicy.valueOf(
                        requireNonNullElse(group.schedulingPolicy(), "fair").toUpperCase(Locale.ROOT)),
                requireNonNullElse(group.schedulingWeight(), 1),
                requireNonNullElse(group.jmxExport(), false),
                group.softCpuLimit() == null ? cpu.limit() : Units.milliseconds(group.softCpuLimit()),
                cpu,
                scan);
    }

    private static LongUnaryOperator memory(String limit) {
        OptionalDouble share = Units.fraction(limit);
        if (share.isPresent()) {
            return pool -> Math.round((double) pool * share.getAsDouble());
        }
        long bytes = Units.bytes(limit);
        return _ -> bytes;
    }

    /** An allowance that refills evenly over its period. */
    record Quota(long limit, long perSecond) {
        static final Quota NONE = new Quota(Long.MAX_VALUE, Long.MAX_VALUE);

        static Quota of(long limit, @Nullable String period) {
            double perSecond = 1000.0 * (double) limit / (double) Units.milliseconds(requireNonNull(period));
            return new Quota(limit, Math.max(1, (long) perSecond));
        }
    }
}
