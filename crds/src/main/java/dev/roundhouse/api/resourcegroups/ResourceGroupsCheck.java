package dev.roundhouse.api.resourcegroups;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mistakes in resource groups that a schema can't. The operator runs it before it stores an edit, so that a
 * coordinator which restarts finds the last good groups.
 */
public final class ResourceGroupsCheck {
    public static final int FIRST_VERSION_WITH_SCAN_LIMITS = 477;
    public static final int FIRST_VERSION_WITH_QUERY_TEXT = 479;

    private static final Pattern CAPTURE = Pattern.compile("(?<!\\\\)\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");
    private static final String QUERY_PRIORITY = "query_priority";

    private final ResourceGroups groups;
    private final int trinoVersion;

    private ResourceGroupsCheck(ResourceGroups groups, int trinoVersion) {
        this.groups = groups;
        this.trinoVersion = trinoVersion;
    }

    /** Says what is wrong, with the path of the field, or nothing if that version of Trino can take the groups. */
    public static Optional<String> problem(ResourceGroups groups, int trinoVersion) {
        try {
            new ResourceGroupsCheck(groups, trinoVersion).checkAll();
            return Optional.empty();
        } catch (Mistake e) {
            return Optional.of("resourceGroups." + e.getMessage());
        }
    }

    private void checkAll() {
        checkPeriod("cpuQuotaPeriod", groups.cpuQuotaPeriod());
        checkPeriod("physicalDataScanQuotaPeriod", groups.physicalDataScanQuotaPeriod());
        checkSiblings("rootGroups", groups.rootGroups(), false);
        for (int index = 0; index < groups.rootGroups().size(); index++) {
            require(
                    !groups.rootGroups().get(index).name().equals(ResourceGroups.RESERVED_GROUP),
                    "rootGroups[" + index + "].name",
                    ResourceGroups.RESERVED_GROUP + " is reserved for the operator");
        }
        for (int index = 0; index < groups.selectors().size(); index++) {
            checkSelector("selectors[" + index + "]", groups.selectors().get(index));
        }
    }

    private static void checkPeriod(String path, @Nullable String period) {
        require(period == null || amount(path, period, Units::milliseconds) > 0, path, "must be at least 1ms");
    }

    private void checkSiblings(String path, List<ResourceGroup> siblings, boolean underQueryPriority) {
        Set<String> names = new HashSet<>();
        for (int index = 0; index < siblings.size(); index++) {
            ResourceGroup group = siblings.get(index);
            String groupPath = path + "[" + index + "]";
            require(names.add(group.name()), groupPath + ".name", "there is already a group named " + group.name());
            checkLimits(groupPath, group);
            checkScheduling(groupPath, group, underQueryPriority);
        }
    }

    private void checkLimits(String path, ResourceGroup group) {
        Integer hardLimit = group.hardConcurrencyLimit() != null ? group.hardConcurrencyLimit() : group.maxRunning();
        if (hardLimit == null) {
            throw new Mistake(path + ".hardConcurrencyLimit", "is required");
        }
        require(
                requireNonNullElse(group.softConcurrencyLimit(), 0) <= hardLimit,
                path + ".softConcurrencyLimit",
                "must not exceed hardConcurrencyLimit");

        String memory = group.softMemoryLimit();
        if (memory != null && Units.fraction(memory).isEmpty()) {
            amount(path + ".softMemoryLimit", memory, Units::bytes);
        }
        if (group.hardCpuLimit() != null) {
            require(groups.cpuQuotaPeriod() != null, path + ".hardCpuLimit", "needs cpuQuotaPeriod");
        }
        checkOrder(
                path, "softCpuLimit", group.softCpuLimit(), "hardCpuLimit", group.hardCpuLimit(), Units::milliseconds);

        String scanLimit = group.hardPhysicalDataScanLimit();
        if (scanLimit != null) {
            String field = path + ".hardPhysicalDataScanLimit";
            requireVersion(field, FIRST_VERSION_WITH_SCAN_LIMITS);
            require(groups.physicalDataScanQuotaPeriod() != null, field, "needs physicalDataScanQuotaPeriod");
            amount(field, scanLimit, Units::bytes);
        }
    }

    private void checkScheduling(String path, ResourceGroup group, boolean underQueryPriority) {
        List<ResourceGroup> subGroups = subGroups(group);
        String policy = group.schedulingPolicy();
        if (policy != null) {
            require(
                    !underQueryPriority || policy.equalsIgnoreCase(QUERY_PRIORITY),
                    path + ".schedulingPolicy",
                    "must be query_priority, as that of a group above it is");
            long weights = subGroups.stream()
                    .filter(subGroup -> subGroup.schedulingWeight() != null)
                    .count();
            require(
                    weights == 0 || policy.toLowerCase(Locale.ROOT).startsWith("weighted"),
                    path + ".schedulingPolicy",
                    "must be weighted or weighted_fair, as a subgroup has a schedulingWeight");
            require(
                    weights == 0 || weights == subGroups.size(),
                    path + ".subGroups",
                    "all or none must have a schedulingWeight");
        }
        checkSiblings(path + ".subGroups", subGroups, underQueryPriority || QUERY_PRIORITY.equalsIgnoreCase(policy));
    }

    private void checkSelector(String path, Selector selector) {
        if (selector.queryText() != null) {
            requireVersion(path + ".queryText", FIRST_VERSION_WITH_QUERY_TEXT);
        }
        Set<String> variables = new HashSet<>(Set.of(NameTemplate.USER, NameTemplate.SOURCE));
        addCaptures(path + ".user", selector.user(), variables);
        addCaptures(path + ".originalUser", selector.originalUser(), variables);
        addCaptures(path + ".authenticatedUser", selector.authenticatedUser(), variables);
        addCaptures(path + ".source", selector.source(), variables);
        addCaptures(path + ".queryText", selector.queryText(), variables);
        // Any of several groups can match, so Trino takes no variables from this one.
        addCaptures(path + ".userGroup", selector.userGroup(), new HashSet<>());
        checkTarget(path + ".group", selector.group(), variables);

        Selector.Estimates estimates = selector.selectorResourceEstimate();
        if (estimates != null) {
            String estimatesPath = path + ".selectorResourceEstimate.";
            checkRange(estimatesPath + "executionTime", estimates.executionTime());
            checkRange(estimatesPath + "cpuTime", estimates.cpuTime());
            Selector.SizeRange memory = estimates.peakMemory();
            if (memory != null) {
                checkOrder(estimatesPath + "peakMemory", "min", memory.min(), "max", memory.max(), Units::bytes);
            }
        }
    }

    private static void addCaptures(String path, @Nullable String expression, Set<String> variables) {
        if (expression == null) {
            return;
        }
        try {
            Pattern pattern = Pattern.compile(expression);
            CAPTURE.matcher(pattern.pattern())
                    .results()
                    .map(capture -> capture.group(1))
                    .forEach(name -> require(variables.add(name), path, "${" + name + "} is already defined"));
        } catch (PatternSyntaxException e) {
            throw new Mistake(path, "is not a regular expression: " + e.getDescription());
        }
    }

    private void checkTarget(String path, String target, Set<String> variables) {
        List<ResourceGroup> candidates = groups.rootGroups();
        for (NameTemplate name : NameTemplate.path(target)) {
            candidates = subGroups(candidates.stream()
                    .filter(group -> group.name().equals(name.text()))
                    .findFirst()
                    .orElseThrow(() -> new Mistake(path, "there is no group " + target)));
            for (String variable : name.variables()) {
                require(variables.contains(variable), path, "the selector has no capture named " + variable);
            }
        }
        require(candidates.isEmpty(), path, target + " has subgroups, so it can't take queries");
    }

    private static void checkRange(String path, Selector.@Nullable DurationRange range) {
        if (range != null) {
            checkOrder(path, "min", range.min(), "max", range.max(), Units::milliseconds);
        }
    }

    private static void checkOrder(
            String path,
            String lowField,
            @Nullable String low,
            String highField,
            @Nullable String high,
            ToLongFunction<String> unit) {
        long least = low == null ? 0 : amount(path + "." + lowField, low, unit);
        long most = high == null ? Long.MAX_VALUE : amount(path + "." + highField, high, unit);
        require(least <= most, path + "." + lowField, "must not exceed " + highField);
    }

    private static long amount(String path, String text, ToLongFunction<String> unit) {
        try {
            return unit.applyAsLong(text);
        } catch (IllegalArgumentException e) {
            throw new Mistake(path, String.valueOf(e.getMessage()));
        }
    }

    private static List<ResourceGroup> subGroups(ResourceGroup group) {
        return requireNonNullElse(group.subGroups(), List.of());
    }

    private void requireVersion(String path, int version) {
        require(trinoVersion >= version, path, "needs Trino " + version + " or later");
    }

    private static void require(boolean condition, String path, String message) {
        if (!condition) {
            throw new Mistake(path, message);
        }
    }

    private static final class Mistake extends RuntimeException {
        Mistake(String path, String message) {
            super(path + ": " + message);
        }
    }
}
