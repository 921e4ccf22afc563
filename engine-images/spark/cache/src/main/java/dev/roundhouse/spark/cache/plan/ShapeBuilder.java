package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.roundhouse.spark.cache.model.CacheException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;

/** Decides what a cache of a query stores, and names its columns. */
final class ShapeBuilder {
    static final int MAX_GROUPINGS = 256;

    /** Every format takes these, and none of them is one of our own. */
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}");

    private final Block block;
    private final Terms terms;

    /** Of the query's columns, in lower case, by the term of what they show. */
    private final Map<String, String> givenNames = new HashMap<>();

    private final Map<String, Column> keys = new LinkedHashMap<>();
    private final Map<String, Column> measures = new LinkedHashMap<>();
    private final Set<String> takenNames = new HashSet<>();

    private ShapeBuilder(Block block) {
        this.block = block;
        terms = new Terms(column -> block.join().place(column).toString());
    }

    static Shape of(LogicalPlan query) {
        LogicalPlan inlined = Plans.inlineWith(query);
        Refusals.check(unordered(inlined));
        LogicalPlan plan = unordered(withSortColumns(inlined));
        Block top = Block.ungrouped(plan)
                .orElseThrow(() -> new CacheException(
                        CacheException.Kind.NOT_SUPPORTED,
                        "The query can't be cached: an expression has over %,d parts once its aliases are filled in."
                                .formatted(Inliner.MAX_PARTS)));
        return new ShapeBuilder(grouping(top).orElse(top)).build(list(query.output()));
    }

    /** A query may sort by what it doesn't select. Without those columns, a cache would not serve its own text. */
    private static LogicalPlan withSortColumns(LogicalPlan plan) {
        if (plan instanceof Project project) {
            List<NamedExpression> columns = new ArrayList<>(list(project.projectList()));
            sortColumns(plan)
                    .filter(column -> !plan.outputSet().contains(column))
                    .distinct()
                    .forEach(columns::add);
            return new Project(seq(columns), withSortColumns(project.child()));
        }
        return Plans.isLabel(plan) ? withSortColumns(plan.children().head()) : plan;
    }

    private static Stream<Attribute> sortColumns(LogicalPlan plan) {
        if (plan instanceof Sort sort) {
            return list(sort.order()).stream()
                    .flatMap(Expressions::parts)
                    .filter(Attribute.class::isInstance)
                    .map(Attribute.class::cast);
        }
        return plan instanceof Project || Plans.isLabel(plan)
                ? sortColumns(plan.children().head())
                : Stream.empty();
    }

    private static LogicalPlan unordered(LogicalPlan plan) {
        return Plans.isReordering(plan) ? unordered(plan.children().head()) : plan.mapChildren(ShapeBuilder::unordered);
    }

    /** Finds the aggregate under a view's or a query's select list. */
    private static Optional<Block> grouping(Block top) {
        if (top.join().leaves().size() != 1 || !top.join().predicates().isEmpty()) {
            return Optional.empty();
        }
        Leaf leaf = top.join().leaves().get(0);
        return Block.of(leaf.inner())
                .filter(inner -> inner.aggregation().isPresent())
                .map(inner -> {
                    Map<ExprId, Expression> values = new HashMap<>();
                    for (int i = 0; i < inner.outputs().size(); i++) {
                        values.put(
                                leaf.output().get(i).exprId(), inner.outputs().get(i));
                    }
                    return new Block(
                            inner.join(),
                            inner.aggregation(),
                            top.outputs().stream()
                                    .map(output -> Expressions.substitute(output, values))
                                    .toList());
                });
    }

    private Shape build(List<Attribute> selected) {
        List<Optional<String>> shown = block.outputs().stream()
                .map(output -> storedValue(output).map(terms::of))
                .toList();
        List<String> names = selected.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            shown.get(i).ifPresent(term -> givenNames.putIfAbsent(term, name));
        }
        List<Set<String>> groupings = block.aggregation().map(this::group).orElseGet(this::select);

        Map<String, List<String>> outputs = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            List<String> stored = outputs.computeIfAbsent(names.get(i), name -> new ArrayList<>());
            shown.get(i)
                    .map(term -> requireNonNull(keys.getOrDefault(term, measures.get(term)))
                            .name())
                    .filter(name -> !stored.contains(name))
                    .ifPresent(stored::add);
        }
        return new Shape(
                digest(groupings),
                block.join(),
                block.aggregation().isPresent(),
                List.copyOf(keys.values()),
                List.copyOf(measures.values()),
                groupings,
                outputs,
                roundsInside());
    }

    private boolean roundsInside() {
        List<Alias> values = keys.values().stream()
                .map(key -> Expressions.alias(key.expression(), key.name()))
                .toList();
        return Plans.nodes(new Project(seq(values), block.join().plan())).stream()
                .anyMatch(node -> RowOrder.of(node) == RowOrder.ROUNDING);
    }

    /** What an output shows, if that is stored just so. */
    private Optional<Expression> storedValue(Expression output) {
        if (block.aggregation().isEmpty()) {
            return Optional.of(output);
        }
        Aggregation aggregation = block.aggregation().get();
        Set<Expression> sources = new HashSet<>(Set.of(output));
        aggregation.sets().ifPresent(sets -> {
            int column = sets.columns().indexOf(output);
            sets.rows().stream().filter(row -> column >= 0).forEach(row -> sources.add(row.get(column)));
        });
        return aggregation.keys().stream()
                .filter(key -> sources.contains(key.toAttribute()))
                .map(Alias::child)
                .findFirst()
                .or(() -> aggregation.measures().stream()
                        .filter(measure -> measure.toAttribute().equals(output))
                        .map(measure -> new Measure((AggregateExpression) measure.child()))
                        .filter(measure -> measure.kind() != Measure.Kind.AVERAGE)
                        .<Expression>map(measure -> measure.stored().get(0))
                        .findFirst());
    }

    private List<Set<String>> select() {
        return List.of(block.outputs().stream().map(output -> add(keys, output)).collect(Collectors.toSet()));
    }

    private List<Set<String>> group(Aggregation aggregation) {
        Map<Expression, String> names = new HashMap<>();
        aggregation.keys().forEach(key -> names.put(key.toAttribute(), add(keys, key.child())));
        for (Alias measure : aggregation.measures()) {
            new Measure((AggregateExpression) measure.child()).stored().forEach(stored -> add(measures, stored));
        }
        add(measures, Measure.countOfRows());
        if (aggregation.sets().isEmpty()) {
            return List.of(Set.copyOf(names.values()));
        }
        Set<Set<String>> groupings = new LinkedHashSet<>();
        for (List<Expression> row : aggregation.sets().get().rows()) {
            groupings.add(
                    row.stream().filter(names::containsKey).map(names::get).collect(Collectors.toSet()));
        }
        if (groupings.size() > MAX_GROUPINGS) {
            throw new CacheException(
                    CacheException.Kind.NOT_SUPPORTED,
                    "A cache may have %d groupings, and this one has %d. Name the ones you need in GROUPING SETS."
                            .formatted(MAX_GROUPINGS, groupings.size()));
        }
        return List.copyOf(groupings);
    }

    private String add(Map<String, Column> columns, Expression value) {
        return columns.computeIfAbsent(terms.of(value), term -> {
                    String name = givenNames.getOrDefault(term, "");
                    if (!PLAIN_NAME.matcher(name).matches() || takenNames.contains(name)) {
                        name = "_c" + takenNames.size();
                    }
                    takenNames.add(name);
                    return new Column(name, value);
                })
                .name();
    }

    private String digest(List<Set<String>> groupings) {
        List<String> parts = new ArrayList<>();
        block.join().leaves().forEach(leaf -> parts.add("leaf " + leaf.id()));
        block.join().predicates().forEach(predicate -> parts.add("where " + terms.of(predicate)));
        keys.forEach((term, column) -> parts.add("key " + column.name() + " " + term));
        measures.forEach((term, column) -> parts.add("measure " + column.name() + " " + term));
        groupings.forEach(grouping -> parts.add("grouping " + new TreeSet<>(grouping)));
        return Hashing.sha256()
                .hashString(parts.stream().map(Terms::quoted).collect(Collectors.joining()), UTF_8)
                .toString();
    }
}
