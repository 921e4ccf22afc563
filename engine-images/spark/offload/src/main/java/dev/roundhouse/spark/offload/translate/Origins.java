package dev.roundhouse.spark.offload.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExtractValue;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;

/**
 * What Spark's optimizer may put in an operand's place, as it merges projections and drops branches. Some of its rules
 * then join the two expressions into one that has another value.
 */
public final class Origins {
    private final Statement statement;
    private final Set<Expression> all = identitySet();

    /** By the id of a column or of a common expression. */
    private final Map<Object, List<Expression>> definitions = new HashMap<>();

    Origins(Statement statement) {
        this.statement = statement;
        survey(statement.plan());
    }

    /** Every node of the statement, with those that Spark replaces functions by. */
    public Stream<Expression> all() {
        return all.stream();
    }

    public Set<Expression> of(Expression operand) {
        return of(List.of(operand), node -> false);
    }

    /** Of the operands of all such expressions in the statement. */
    public Set<Expression> beneath(Predicate<Expression> outer) {
        return of(
                all.stream()
                        .filter(outer)
                        .flatMap(node -> asJava(node.children()).stream())
                        .toList(),
                node -> false);
    }

    /** The operands themselves are among them. So are those of each expression that is to be opened. */
    public Set<Expression> of(List<Expression> operands, Predicate<Expression> opened) {
        Set<Expression> found = identitySet();
        Deque<Expression> waiting = new ArrayDeque<>(operands);
        while (!waiting.isEmpty()) {
            Expression node = waiting.pop();
            if (found.add(node)) {
                waiting.addAll(opened.test(node) ? asJava(node.children()) : sources(node));
            }
        }
        return found;
    }

    /** One step back. */
    public List<? extends Expression> sources(Expression node) {
        if (node instanceof NamedExpression named) {
            return definitions.getOrDefault(named.exprId(), List.of());
        } else if (node instanceof CommonExpressionRef reference) {
            return definitions.getOrDefault(reference.id(), List.of());
        } else if (node instanceof RuntimeReplaceable replaceable) {
            return List.of(replaceable.replacement());
        } else if (node instanceof SubqueryExpression subquery) {
            return asJava(subquery.plan().output());
        }
        boolean passesOn = (node instanceof Cast cast && cast.child().dataType().sameType(cast.dataType()))
                || node instanceof ConditionalExpression
                || node instanceof With
                || node instanceof ExtractValue
                || node instanceof CreateNamedStruct
                || node instanceof CreateArray
                || node instanceof CreateMap;
        return passesOn ? asJava(node.children()) : List.of();
    }

    private void survey(LogicalPlan plan) {
        asJava(plan.expressions()).forEach(this::survey);
        asJava(plan.children()).forEach(this::survey);
        if (plan instanceof CTERelationRef reference) {
            defineByPosition(plan, statement.definition(reference));
        } else if (plan instanceof Union) {
            asJava(plan.children()).forEach(child -> defineByPosition(plan, child));
        }
    }

    private void survey(Expression node) {
        if (!all.add(node)) {
            return;
        }
        if (node instanceof Alias alias) {
            define(alias.exprId(), alias.child());
        } else if (node instanceof CommonExpressionDef common) {
            define(common.id(), common.child());
        } else if (node instanceof RuntimeReplaceable replaceable) {
            survey(replaceable.replacement());
        } else if (node instanceof SubqueryExpression subquery) {
            survey(subquery.plan());
        }
        asJava(node.children()).forEach(this::survey);
    }

    private void defineByPosition(LogicalPlan plan, LogicalPlan source) {
        List<Attribute> columns = asJava(plan.output());
        List<Attribute> sources = asJava(source.output());
        for (int index = 0; index < Math.min(columns.size(), sources.size()); index++) {
            if (!columns.get(index).exprId().equals(sources.get(index).exprId())) {
                define(columns.get(index).exprId(), sources.get(index));
            }
        }
    }

    private void define(Object id, Expression source) {
        definitions.computeIfAbsent(id, key -> new ArrayList<>()).add(source);
    }

    private static Set<Expression> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
