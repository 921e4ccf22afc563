package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;
import static java.util.Objects.requireNonNull;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * What a cache stores. An aggregate's rows hold its keys and measures, not its select list.
 *
 * @param digest equal for two shapes only if their rows are
 * @param keys all the columns, unless it is aggregated
 * @param groupings the keys of each grouping, by name. One, unless it is a cube
 * @param outputs the stored column of each of the query's columns that has one, by its name in lower case
 * @param inexact whether a leaf has floating-point sums in it
 */
public record Shape(
        String digest,
        Join join,
        boolean aggregated,
        List<Column> keys,
        List<Column> measures,
        List<Set<String>> groupings,
        Map<String, List<String>> outputs,
        boolean inexact) {
    /** The column after the stored ones in {@link #rows}: an index into {@link #groupings}. */
    public static final String GROUPING = "_grouping";

    public List<Column> columns() {
        return Stream.concat(keys.stream(), measures.stream()).toList();
    }

    public StructType schema() {
        StructType schema = new StructType();
        for (Column column : columns()) {
            schema = schema.add(column.name(), column.expression().dataType());
        }
        return schema;
    }

    public String storedColumn(String outputName) {
        List<String> stored = outputs.get(outputName.toLowerCase(Locale.ROOT));
        if (stored == null) {
            throw new CacheException(
                    CacheException.Kind.INVALID,
                    "The cache has no column %s. Its columns are %s."
                            .formatted(outputName, String.join(", ", new TreeSet<>(outputs.keySet()))));
        }
        if (stored.size() != 1) {
            throw new CacheException(
                    CacheException.Kind.INVALID,
                    stored.isEmpty()
                            ? "The column %s is not stored, but computed from keys and aggregates when it is read."
                                    .formatted(outputName)
                            : "The cache has several columns named %s.".formatted(outputName));
        }
        return stored.get(0);
    }

    /** Every table that it reads, as often as it does. */
    public List<LogicalPlan> relations() {
        return Plans.relations(rows(Literal.TrueLiteral()));
    }

    public List<Link> links(List<Key> declared) {
        return Link.find(join, declared);
    }

    /** The rows that come of those of the join for which the filter holds. */
    public LogicalPlan rows(Expression filter) {
        return rows(filter, IntStream.range(0, groupings.size()).boxed().collect(Collectors.toSet()));
    }

    public LogicalPlan rows(Expression filter, Set<Integer> wanted) {
        LogicalPlan input = filter.equals(Literal.TrueLiteral()) ? join.plan() : new Filter(filter, join.plan());
        return group(input, keys, measures, wanted);
    }

    /** Coarser groupings from the stored rows of a finer one. Empty if it lacks a key, or a measure can't be merged. */
    public Optional<LogicalPlan> regrouped(LogicalPlan storedRows, int from, Set<Integer> wanted) {
        if (!aggregated
                || !wanted.stream().allMatch(grouping -> groupings.get(from).containsAll(groupings.get(grouping)))) {
            return Optional.empty();
        }
        Map<String, Attribute> stored = new HashMap<>();
        list(storedRows.output()).forEach(column -> stored.put(column.name(), column));
        List<Column> merged = new ArrayList<>();
        for (Column measure : measures) {
            new Measure((AggregateExpression) measure.expression())
                    .rolledUp(requireNonNull(stored.get(measure.name())), EvalMode.LEGACY(), Option.empty())
                    .ifPresent(value -> merged.add(new Column(measure.name(), value)));
        }
        List<Column> storedKeys = keys.stream()
                .map(key -> new Column(key.name(), requireNonNull(stored.get(key.name()))))
                .toList();
        return merged.size() == measures.size()
                ? Optional.of(group(storedRows, storedKeys, merged, wanted))
                : Optional.empty();
    }

    /** Without its tables, which would keep their files and session in memory. It then has no rows. */
    public Shape detached() {
        Join bare = new Join(join.leaves().stream().map(Leaf::detached).toList(), join.predicates());
        return new Shape(digest, bare, aggregated, keys, measures, groupings, outputs, inexact);
    }

    private LogicalPlan group(LogicalPlan input, List<Column> keyValues, List<Column> values, Set<Integer> wanted) {
        List<Alias> named = aliases(keyValues);
        if (groupings.size() == 1) {
            LogicalPlan rows = aggregated
                    ? new Aggregation(named, aliases(values), Optional.empty()).over(input)
                    : new Project(seq(named), input);
            return withLast(rows, list(rows.output()), Expressions.alias(Expressions.literal(0), GROUPING));
        }
        Attribute grouping = Expressions.attribute(GROUPING, DataTypes.IntegerType);
        List<Attribute> columns = new ArrayList<>();
        named.forEach(key -> columns.add(Expressions.attribute(key.name(), key.dataType())));
        columns.add(grouping);
        List<List<Expression>> sets =
                wanted.stream().sorted().map(index -> set(named, index)).toList();
        LogicalPlan rows =
                new Aggregation(named, aliases(values), Optional.of(new Aggregation.Sets(columns, sets))).over(input);
        List<Attribute> stored = new ArrayList<>(list(rows.output()));
        stored.remove(grouping);
        return withLast(rows, stored, grouping);
    }

    private List<Expression> set(List<Alias> named, int grouping) {
        List<Expression> values = new ArrayList<>();
        for (Alias key : named) {
            values.add(
                    groupings.get(grouping).contains(key.name())
                            ? key.toAttribute()
                            : new Literal(null, key.dataType()));
        }
        values.add(Expressions.literal(grouping));
        return values;
    }

    private static LogicalPlan withLast(LogicalPlan rows, List<Attribute> columns, NamedExpression last) {
        List<NamedExpression> all = new ArrayList<>(columns);
        all.add(last);
        return new Project(seq(all), rows);
    }

    private static List<Alias> aliases(List<Column> columns) {
        return columns.stream()
                .map(column -> Expressions.alias(column.expression(), column.name()))
                .toList();
    }
}
