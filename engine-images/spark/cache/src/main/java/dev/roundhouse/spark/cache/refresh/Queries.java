package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import com.google.common.base.Throwables;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.sources.Reading;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import scala.Option;

/** The small queries by which a build finds its way, on the build's own state of the sources. */
record Queries(SparkSession session, Reading reading) {
    private static final long ONE_TASK_BYTES = 32L << 20;

    List<InternalRow> distinct(List<Expression> values, LogicalPlan rows, int limit) {
        Expression most = Expressions.literal(limit);
        return collect(new GlobalLimit(most, new LocalLimit(most, grouped(values, values, rows))));
    }

    InternalRow aggregate(List<Expression> measures, LogicalPlan rows) {
        return collect(grouped(List.of(), measures, rows)).get(0);
    }

    private static LogicalPlan grouped(List<Expression> keys, List<Expression> values, LogicalPlan rows) {
        List<NamedExpression> named = values.stream()
                .<NamedExpression>map(value -> Expressions.alias(value, "value"))
                .toList();
        // A single task needs no exchange, which would cost more than the work.
        double bytes = list(rows.collectLeaves()).stream()
                .mapToDouble(leaf -> leaf.stats().sizeInBytes().toDouble())
                .sum();
        return new Aggregate(
                seq(keys),
                seq(named),
                bytes <= ONE_TASK_BYTES ? new Repartition(1, false, rows) : rows,
                Option.empty());
    }

    private List<InternalRow> collect(LogicalPlan plan) {
        QueryExecution execution = session.sessionState().executePlan(reading.pin(plan), CommandExecutionMode.SKIP());
        return List.of(SQLExecution.withNewExecutionId(
                execution, Option.empty(), () -> execution.executedPlan().executeCollect()));
    }

    static boolean wasCancelled(Exception failure) {
        return Thread.currentThread().isInterrupted()
                || Throwables.getCausalChain(failure).stream()
                        .anyMatch(cause -> cause instanceof InterruptedException
                                || (cause instanceof SparkThrowable spark
                                        && "SPARK_JOB_CANCELLED".equals(spark.getCondition())));
    }

    /** Such as a division by zero or a cast that fails. */
    static boolean isAboutValues(Exception failure) {
        return sqlStates(failure).anyMatch(state -> state.startsWith("22") || state.equals("P0001"));
    }

    private static Stream<String> sqlStates(Exception failure) {
        return Throwables.getCausalChain(failure).stream()
                .map(cause -> cause instanceof SparkThrowable spark ? spark.getSqlState() : null)
                .filter(Objects::nonNull);
    }
}
