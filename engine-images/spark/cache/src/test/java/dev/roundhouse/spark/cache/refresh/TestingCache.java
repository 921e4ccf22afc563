package dev.roundhouse.spark.cache.refresh;

import static dev.roundhouse.spark.cache.model.Scala.seq;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.functions;

/** A cache whose stored rows are held against its query's, without the rewriting in between. */
record TestingCache(SparkSession spark, CacheStore store, Definition definition) {
    static TestingCache defined(SparkSession spark, Definition.Refresh refresh, String query, String... partitionedBy) {
        String id = UUID.randomUUID().toString();
        Definition definition = new Definition(
                id,
                new Name(List.of("lake", "caches", id)),
                Analysis.capture(spark, query),
                refresh,
                false,
                new Layout(Layout.Format.PARQUET, Map.of(), List.of(partitionedBy), List.of(), 0, List.of()),
                null,
                Map.of());
        CacheStore store = CacheStore.required(spark);
        store.create(definition);
        return new TestingCache(spark, store, definition);
    }

    static TestingCache built(SparkSession spark, String query, String... partitionedBy) {
        TestingCache cache = defined(spark, Definition.Refresh.DEMAND, query, partitionedBy);
        cache.refresh(Scope.CHANGED);
        return cache;
    }

    Refreshed refresh(Scope scope) {
        return Refresher.refresh(spark, store, definition, scope);
    }

    /** Runs the statements, refreshes, and checks the rows. */
    Refreshed after(String... statements) {
        for (String statement : statements) {
            spark.sql(statement);
        }
        Refreshed refreshed = refresh(Scope.CHANGED);
        assertRight();
        return refreshed;
    }

    /** Runs the action when the next builds have recorded their sources' states, and have yet to read them. */
    void whileBuilding(int times, Runnable action) {
        AtomicInteger left = new AtomicInteger(times);
        Set<SparkSession> builds = ConcurrentHashMap.newKeySet();
        Rule<LogicalPlan> hook = new Rule<>() {
            @Override
            public LogicalPlan apply(LogicalPlan plan) {
                SparkSession active = SparkSession.active();
                if (active.conf().contains(Settings.INTERNAL) && builds.add(active) && left.getAndDecrement() > 0) {
                    action.run();
                }
                return plan;
            }
        };
        spark.experimental().extraOptimizations_$eq(seq(List.of(hook)));
    }

    void assertRecomputes(int recomputed, int kept, String... statements) {
        Refreshed refreshed = after(statements);
        assertThat(refreshed.notes()).noneMatch(note -> note.contains("in full"));
        assertThat(List.of(refreshed.recomputed(), refreshed.kept())).containsExactly(recomputed, kept);
    }

    void assertBuildsInFull(String reason, String... statements) {
        Refreshed refreshed = after(statements);
        assertThat(refreshed.notes()).singleElement().asString().contains("in full", reason);
        assertThat(refreshed.kept()).isZero();
    }

    void assertRight() {
        assertThat(staleness()).isEmpty();
        Analysis analysis = Analysis.of(spark, definition.query());
        Shape shape = analysis.shape();
        Cache cache = cache();
        List<Row> stored = IntStream.range(0, shape.groupings().size())
                .mapToObj(grouping -> Dataset.ofRows(
                                spark,
                                CacheScan.of(spark, cache, shape, store.dataFolder(definition), grouping)
                                        .relation())
                        .withColumn("grouping", functions.lit(grouping)))
                .reduce(Dataset::union)
                .orElseThrow()
                .collectAsList();
        assertThat(stored)
                .containsExactlyInAnyOrderElementsOf(
                        Dataset.ofRows(analysis.session(), shape.rows(Literal.TrueLiteral()))
                                .collectAsList());
    }

    Optional<String> staleness() {
        return Freshness.staleness(spark, cache());
    }

    Cache cache() {
        return store.find(definition.name()).orElseThrow();
    }

    Version version() {
        return cache().version();
    }
}
