package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.collection.immutable.Seq;

/** Takes an aggregate apart into keys, measures, and the outputs that are computed from those. */
final class AggregateSplitter {
    /** A term can't tell apart what no cache may hold, such as two lists of VALUES or two functions of a user's. */
    private record Identity(String term, Expression canonical) {}

    private final Flattener flat;
    private final Terms terms = new Terms(column -> "@" + column.exprId().id());
    private final Map<Identity, Alias> keys = new LinkedHashMap<>();
    private final Map<Identity, Alias> measures = new LinkedHashMap<>();

    private AggregateSplitter(LogicalPlan input) {
        flat = new Flattener(input);
    }

    static Optional<Block> split(
            List<? extends Expression> groups, List<? extends NamedExpression> outputs, LogicalPlan input) {
        if (input instanceof Expand expand) {
            AggregateSplitter splitter = new AggregateSplitter(expand.child());
            return splitter.sets(groups, expand).flatMap(sets -> splitter.block(outputs, Optional.of(sets)));
        }
        AggregateSplitter splitter = new AggregateSplitter(input);
        groups.forEach(splitter::key);
        return splitter.block(outputs, Optional.empty());
    }

    /** Empty unless the operator is what GROUPING SETS become: its input's columns, then those that are grouped by. */
    private Optional<Aggregation.Sets> sets(List<? extends Expression> groups, Expand expand) {
        List<Attribute> output = list(expand.output());
        int carried = output.size() - groups.size();
        if (carried < 0 || !output.subList(carried, output.size()).equals(groups)) {
            return Optional.empty();
        }
        List<List<Expression>> rows = new ArrayList<>();
        for (Seq<Expression> projection : list(expand.projections())) {
            List<Expression> values = list(projection);
            if (!values.subList(0, carried).equals(output.subList(0, carried))) {
                return Optional.empty();
            }
            rows.add(values.subList(carried, values.size()).stream()
                    .map(value -> value instanceof Literal ? value : key(value))
                    .toList());
        }
        return Optional.of(new Aggregation.Sets(List.copyOf(output.subList(carried, output.size())), rows));
    }

    private Identity identity(Expression value) {
        return new Identity(terms.of(value), value.canonicalized());
    }

    private Expression key(Expression group) {
        Expression value = flat.inline(group);
        return keys.computeIfAbsent(identity(value), unseen -> Expressions.alias(value, "key"))
                .toAttribute();
    }

    private Optional<Block> block(List<? extends NamedExpression> results, Optional<Aggregation.Sets> sets) {
        List<Expression> outputs = results.stream()
                .map(result -> overGroups(flat.inline((Expression) result), sets.isEmpty()))
                .toList();
        List<Attribute> given = new ArrayList<>(sets.map(Aggregation.Sets::columns)
                .orElseGet(() -> keys.values().stream().map(Alias::toAttribute).toList()));
        measures.values().forEach(measure -> given.add(measure.toAttribute()));
        // In HAVING, Spark may aggregate a set's column rather than the key. And SQL may group by less than it selects.
        if (!outputs.stream().flatMap(Expressions::references).allMatch(given::contains)
                || measures.values().stream().flatMap(Expressions::references).anyMatch(given::contains)) {
            return Optional.empty();
        }
        return Optional.of(new Block(
                flat.join(),
                Optional.of(new Aggregation(List.copyOf(keys.values()), List.copyOf(measures.values()), sets)),
                outputs));
    }

    private Expression overGroups(Expression value, boolean byKeys) {
        if (value instanceof AggregateExpression) {
            return measures.computeIfAbsent(identity(value), unseen -> Expressions.alias(value, "measure"))
                    .toAttribute();
        }
        Alias key = byKeys && !(value instanceof Literal) ? keys.get(identity(value)) : null;
        return key != null ? key.toAttribute() : value.mapChildren(child -> overGroups(child, byKeys));
    }
}
