package dev.roundhouse.trino.plugin.resourcegroups;

import dev.roundhouse.api.resourcegroups.NameTemplate;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.api.resourcegroups.Selector;
import dev.roundhouse.api.resourcegroups.Units;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.resourcegroups.ResourceGroupId;
import io.trino.spi.resourcegroups.SelectionContext;
import io.trino.spi.resourcegroups.SelectionCriteria;
import io.trino.spi.session.ResourceEstimates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One selector: whether it takes a query, and into which group. */
final class QuerySelector {
    private final List<Predicate<SelectionCriteria>> conditions = new ArrayList<>();
    private final List<Capturing> expressions = new ArrayList<>();
    private final Declaration target;

    QuerySelector(Selector selector, Declaration target, NewerSpi spi) {
        this.target = target;
        addExpression(selector.user(), SelectionCriteria::getUser);
        addExpression(selector.originalUser(), SelectionCriteria::getOriginalUser);
        addExpression(
                selector.authenticatedUser(),
                query -> query.getAuthenticatedUser().orElse(""));
        addExpression(selector.source(), query -> query.getSource().orElse(""));
        addExpression(selector.queryText(), spi::queryText);

        if (selector.userGroup() != null) {
            Predicate<String> userGroup = Pattern.compile(selector.userGroup()).asMatchPredicate();
            conditions.add(query -> query.getUserGroups().stream().anyMatch(userGroup));
        }
        String type = selector.queryType();
        if (type != null) {
            conditions.add(
                    query -> query.getQueryType().filter(type::equalsIgnoreCase).isPresent());
        }
        List<String> tags = selector.clientTags();
        if (tags != null) {
            conditions.add(query -> query.getTags().containsAll(tags));
        }
        Selector.Estimates estimates = selector.selectorResourceEstimate();
        if (estimates != null) {
            addRange(estimates.executionTime(), ResourceEstimates::getExecutionTime);
            addRange(estimates.cpuTime(), ResourceEstimates::getCpuTime);
            Selector.SizeRange memory = estimates.peakMemory();
            if (memory != null) {
                addRange(memory.min(), memory.max(), Units::bytes, ResourceEstimates::getPeakMemoryBytes);
            }
        }
    }

    private void addExpression(@Nullable String expression, Function<SelectionCriteria, String> text) {
        if (expression != null) {
            expressions.add(new Capturing(Pattern.compile(expression), text));
        }
    }

    private void addRange(
            Selector.@Nullable DurationRange range, Function<ResourceEstimates, Optional<Duration>> estimate) {
        if (range != null) {
            addRange(
                    range.min(),
                    range.max(),
                    Units::milliseconds,
                    estimate.andThen(time -> time.map(Duration::toMillis)));
        }
    }

    private void addRange(
            @Nullable String min,
            @Nullable String max,
            ToLongFunction<String> unit,
            Function<ResourceEstimates, Optional<Long>> estimate) {
        long least = min == null ? 0 : unit.applyAsLong(min);
        long most = max == null ? Long.MAX_VALUE : unit.applyAsLong(max);
        conditions.add(query -> estimate.apply(query.getResourceEstimates())
                .filter(value -> least <= value && value <= most)
                .isPresent());
    }

    Optional<SelectionContext<Declaration>> select(SelectionCriteria query) {
        if (!conditions.stream().allMatch(condition -> condition.test(query))) {
            return Optional.empty();
        }
        Map<String, String> variables = new HashMap<>();
        for (Capturing expression : expressions) {
            Matcher matcher = expression.pattern().matcher(expression.text().apply(query));
            if (!matcher.matches()) {
                return Optional.empty();
            }
            matcher.namedGroups().keySet().forEach(name -> variables.put(name, matcher.group(name)));
        }
        variables.put(NameTemplate.USER, query.getUser());
        variables.put(NameTemplate.SOURCE, query.getSource().orElse(""));

        List<String> names =
                target.path().stream().map(name -> expand(name, variables)).toList();
        if (names.getFirst().equals(ResourceGroups.RESERVED_GROUP)) {
            throw rejection("The resource group " + ResourceGroups.RESERVED_GROUP + " is reserved");
        }
        return Optional.of(new SelectionContext<>(new ResourceGroupId(names), target));
    }

    private static String expand(NameTemplate template, Map<String, String> variables) {
        String name = template.expand(variable -> Optional.ofNullable(variables.get(variable))
                .orElseThrow(() -> rejection("The query gives no value to " + variable + " in " + template.text())));
        if (name.isEmpty()) {
            throw rejection("The query leaves the name of the resource group " + template.text() + " empty");
        }
        return name;
    }

    private static TrinoException rejection(String message) {
        return new TrinoException(StandardErrorCode.QUERY_REJECTED, message);
    }

    private record Capturing(Pattern pattern, Function<SelectionCriteria, String> text) {}
}
