package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.refresh.Background;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.jspecify.annotations.Nullable;
import scala.runtime.BoxedUnit;

/** A session that remembers its statements, so that a failure can say how to bring it about again. */
class Script {
    /** With a few rows, compiling code and scheduling tasks would take all the time. */
    private static final Map<String, String> CHEAP = Map.of(
            "spark.sql.shuffle.partitions", "1",
            "spark.sql.leafNodeDefaultParallelism", "1",
            "spark.sql.files.openCostInBytes", "1024",
            "spark.sql.files.maxPartitionNum", "1",
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.codegen.wholeStage", "false",
            "spark.sql.codegen.factoryMode", "NO_CODEGEN",
            "spark.sql.datetime.java8API.enabled", "true");

    /** @param rows how many the query gave, if a cache served it */
    record Result(Set<String> caches, int rows) {}

    private final SparkSession session = TestingSpark.session();
    private final List<String> statements = new ArrayList<>();

    Script() {
        CHEAP.forEach(session.conf()::set);
        List.of("CREATE SCHEMA lake.", "CREATE SCHEMA ", "USE ").forEach(start -> statements.add(start + schema()));
    }

    String schema() {
        return session.catalog().currentDatabase();
    }

    void run(String sql) {
        failureOf(sql).ifPresent(failure -> {
            throw fault("A statement failed: " + failure, failure);
        });
    }

    /** A cache may fail to be built only if its query fails too. */
    boolean build(String sql, String query) {
        Optional<Exception> failure = failureOf(sql);
        if (failure.isPresent()
                && (Answer.dataError(failure.get()).isEmpty()
                        || unrewritten(query).dataError().isEmpty())) {
            throw fault("A build failed, though its query does not: " + failure.get(), failure.get());
        }
        return failure.isEmpty();
    }

    private Optional<Exception> failureOf(String sql) {
        statements.add(sql);
        try {
            session.sql(sql);
            Background.awaitIdle(session);
            return Optional.empty();
        } catch (Exception e) {
            return Optional.of(e);
        }
    }

    /** Fails unless the query gives the same with rewriting on and off. */
    Result compare(String sql, Map<String, String> settings) {
        Map<String, String> before = new HashMap<>();
        int length = statements.size();
        settings.forEach((key, value) -> {
            before.put(key, session.conf().get(key));
            session.conf().set(key, value);
            statements.add("SET " + key + " = " + value);
        });
        statements.add(sql);
        try {
            return compare(sql);
        } finally {
            before.forEach(session.conf()::set);
            statements.subList(length, statements.size()).clear();
            Background.awaitIdle(session);
        }
    }

    private Result compare(String sql) {
        Dataset<Row> query;
        LogicalPlan rewritten;
        try {
            query = session.sql(sql);
            rewritten = query.queryExecution().normalized();
        } catch (Exception e) {
            throw fault("The query can't be planned: " + e, e);
        }
        Set<String> caches = caches(rewritten);
        // Running a plan that was left alone would compare Spark with itself.
        if (caches.isEmpty()) {
            return new Result(caches, 0);
        }
        Answer on = Answer.of(query);
        Answer off = unrewritten(sql);
        off.difference(on, sql.contains("ORDER BY ALL")).ifPresent(difference -> {
            throw fault(difference + "\n" + rewritten, on.failure() == null ? off.failure() : on.failure());
        });
        return new Result(caches, on.rows().size());
    }

    private Answer unrewritten(String sql) {
        session.conf().set(Settings.QUERY_REWRITE, false);
        try {
            Dataset<Row> query = session.sql(sql);
            if (!caches(query.queryExecution().normalized()).isEmpty()) {
                throw fault("A cache serves the query while rewriting is off", null);
            }
            return Answer.of(query);
        } finally {
            session.conf().unset(Settings.QUERY_REWRITE);
        }
    }

    private static Set<String> caches(LogicalPlan plan) {
        Set<String> names = new HashSet<>();
        plan.foreachWithSubqueries(node -> {
            if (node instanceof LogicalRelation relation && relation.relation() instanceof HadoopFsRelation files) {
                CacheScan.cacheOf(files.location())
                        .ifPresent(cache ->
                                names.add(cache.definition().name().parts().getLast()));
            }
            return BoxedUnit.UNIT;
        });
        return names;
    }

    private AssertionError fault(String what, @Nullable Throwable cause) {
        return new AssertionError(
                "%s%nThe last statement of this script shows it:%n%s;%n"
                        .formatted(what.strip(), String.join(";\n", statements)),
                cause);
    }
}
