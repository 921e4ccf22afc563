package dev.roundhouse.spark.offload.golden;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.roundhouse.spark.offload.Rendering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.PipeOperator;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** Compares Trino's rows with Spark's for one query. */
record Answers(SparkSession session, LogicalPlan plan, List<InternalRow> found) {
    /** Spark's suite sorts the lines of a result that has no order of its own. */
    boolean equalRecorded(String output) {
        List<String> lines = asJava(HiveResult.hiveResultString(
                new LocalTableScanExec(plan.output(), asScala(found).toList(), Option.empty())));
        Stream<String> ordered =
                new Unlimited().sorted(plan) ? lines.stream() : lines.stream().sorted();
        return ordered.collect(Collectors.joining("\n")).stripTrailing().equals(output);
    }

    List<String> ofSpark() {
        return Rendering.rows(collect(plan), plan.schema());
    }

    List<String> ofTrino() {
        return Rendering.rows(found, plan.schema());
    }

    boolean equal(List<String> ofSpark) {
        return new Unlimited().sorted(plan)
                ? ofSpark.equals(ofTrino())
                : ofSpark.stream()
                        .sorted()
                        .toList()
                        .equals(ofTrino().stream().sorted().toList());
    }

    /** Whether each row is one that Spark has at the same place in the order, before the query's last LIMIT cuts it. */
    boolean equalButForTies(List<String> ofSpark) {
        Unlimited unlimited = new Unlimited();
        LogicalPlan whole = unlimited.of(plan);
        StructType schema = whole.schema();
        List<String> keys = new ArrayList<>();
        Map<String, List<String>> tied = new HashMap<>();
        for (InternalRow row : collect(whole)) {
            keys.add(IntStream.range(plan.output().size(), schema.size())
                    .mapToObj(index -> Rendering.value(row, index, schema.fields()[index].dataType()))
                    .collect(Collectors.joining(", ")));
            tied.computeIfAbsent(keys.getLast(), _ -> new ArrayList<>()).add(Rendering.row(row, plan.schema()));
        }
        List<String> rows = ofTrino();
        return rows.size() == ofSpark.size()
                && IntStream.range(0, rows.size())
                        .allMatch(index ->
                                tied.get(keys.get(unlimited.offset + index)).remove(rows.get(index)));
    }

    private List<InternalRow> collect(LogicalPlan query) {
        return List.of(session.sessionState()
                .executePlan(query, CommandExecutionMode.ALL())
                .executedPlan()
                .executeCollect());
    }

    /** Takes the limits off the top of a plan, and adds the keys of the sort beneath them to its columns. */
    private static final class Unlimited {
        private final List<NamedExpression> keys = new ArrayList<>();
        private int offset;

        boolean sorted(LogicalPlan plan) {
            of(plan);
            return !keys.isEmpty();
        }

        LogicalPlan of(LogicalPlan plan) {
            return switch (plan) {
                case GlobalLimit _, LocalLimit _ -> of(plan.children().head());
                case Offset skip -> {
                    offset += ((Number) skip.offsetExpr().eval(InternalRow.empty())).intValue();
                    yield of(skip.child());
                }
                case Project project -> with(asJava(project.projectList()), of(project.child()));
                case WithCTE with -> with.withNewPlan(of(with.plan()));
                case PipeOperator _ -> of(plan.children().head());
                case Sort sort -> {
                    List<NamedExpression> columns = new ArrayList<>(asJava(sort.output()));
                    for (SortOrder key : asJava(sort.order())) {
                        Alias alias = new Alias(
                                key.child(),
                                "key",
                                NamedExpression.newExprId(),
                                asScala(List.<String>of()).toList(),
                                Option.empty(),
                                asScala(List.<String>of()).toList());
                        columns.add(alias);
                        keys.add(alias.toAttribute());
                    }
                    yield new Project(asScala(columns).toList(), sort);
                }
                default -> plan;
            };
        }

        private LogicalPlan with(List<NamedExpression> columns, LogicalPlan child) {
            return new Project(
                    asScala(Stream.concat(columns.stream(), keys.stream()).toList())
                            .toList(),
                    child);
        }
    }
}
