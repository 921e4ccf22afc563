package dev.roundhouse.spark.offload.plan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.sql.Sql;
import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.SQLFunctionNode;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.PipeOperator;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RebalancePartitions;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;

/** Operators with one input that neither group nor sort. */
final class Clauses {
    static final Family FAMILY = new Family("Clauses")
            .operator(Project.class, "`SELECT`", Clauses::project)
            .operator(Filter.class, "`WHERE`, `HAVING`", Clauses::filter)
            .operator(SubqueryAlias.class, "Aliases, and subqueries in `FROM`", Clauses::child)
            .operator(View.class, "Views", Clauses::child)
            .operator(SQLFunctionNode.class, "Table functions written in SQL", Clauses::child)
            .operator(PipeOperator.class, "Pipe syntax", Clauses::child)
            .operator(WithCTE.class, "`WITH`", (plan, scope) -> scope.relation(plan.plan()))
            .operator(CTERelationRef.class, "A name from `WITH`", Clauses::reference)
            .limits("`RECURSIVE`.")
            .operator(ResolvedHint.class, "Join hints, which are dropped", Clauses::child)
            .operator(Repartition.class, "The hints `COALESCE` and `REPARTITION`", Clauses::moved)
            .operator(
                    RepartitionByExpression.class,
                    "`DISTRIBUTE BY`, and `REPARTITION` hints with columns",
                    Clauses::moved)
            .operator(RebalancePartitions.class, "The hint `REBALANCE`", Clauses::moved);

    private Clauses() {}

    private static Relation child(LogicalPlan plan, Scope scope) {
        return scope.relation(plan.children().head());
    }

    /** Which order survives is up to Spark's optimizer. */
    private static Relation moved(LogicalPlan plan, Scope scope) {
        Relation input = child(plan, scope);
        if (input.ordering().asked()) {
            throw Sorting.onlyOnSpark("Repartitioning after ORDER BY");
        }
        return input;
    }

    private static Relation project(Project project, Scope scope) {
        Relation input = child(project, scope);
        Scope row = scope.over(input);
        Map<ExprId, Sql> columns = new LinkedHashMap<>();
        asJava(project.projectList()).forEach(item -> columns.put(item.exprId(), row.of((Expression) item)));
        return input.withColumns(columns);
    }

    private static Relation filter(Filter filter, Scope scope) {
        Relation input = child(filter, scope);
        return input.filtered(Subqueries.where(filter.condition(), scope.over(input)));
    }

    /** Trino would write out a WITH query at each use too. Doing so here keeps its order and its outer columns. */
    private static Relation reference(CTERelationRef reference, Scope scope) {
        if (reference.recursive()) {
            throw Untranslatable.operator("WITH RECURSIVE");
        }
        LogicalPlan definition = scope.statement().definition(reference).child();
        Relation input = scope.relation(definition);
        List<Sql> values = input.output(definition);
        List<Attribute> output = asJava(reference.output());
        Map<ExprId, Sql> columns = new LinkedHashMap<>();
        for (int index = 0; index < output.size(); index++) {
            columns.put(output.get(index).exprId(), values.get(index));
        }
        return input.withColumns(columns);
    }
}
