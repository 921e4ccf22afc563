package dev.roundhouse.spark.cache.rewrite;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.plan.Block;
import dev.roundhouse.spark.cache.plan.Expressions;
import dev.roundhouse.spark.cache.plan.Shape;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.OverwritePartitionsDynamic;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CacheManager;
import org.apache.spark.sql.execution.command.DataWritingCommand;
import org.apache.spark.sql.execution.command.ExplainCommand;
import org.apache.spark.sql.execution.datasources.v2.V2TableRefreshUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rule that answers queries from caches. Spark runs it between analysis and optimization, when it normalizes a plan. */
public final class Rewrites extends Rule<LogicalPlan> {
    private static final Logger LOG = LoggerFactory.getLogger(Rewrites.class);

    private final SparkSession session;

    public Rewrites(SparkSession session) {
        this.session = session;
    }

    /** Whether a fresh cache of this shape would serve all of the block. */
    public static boolean couldServe(SparkSession session, Shape shape, Block block) {
        List<Attribute> columns = block.outputs().stream()
                .map(output -> Expressions.attribute("output", output.dataType()))
                .toList();
        try {
            return new Matcher(
                            block, columns, new Settings(session.sessionState().conf()))
                    .match(new Pattern(shape), List.of())
                    .filter(match -> match.further().isEmpty())
                    .isPresent();
        } catch (Mismatch e) {
            return false;
        }
    }

    @Override
    public LogicalPlan apply(LogicalPlan given) {
        // Spark runs a plan that it has kept again after a write, and can't reach the original to bring its tables up
        // to date.
        LogicalPlan plan =
                given instanceof Served served ? V2TableRefreshUtil.refresh(session, served.original(), false) : given;
        Settings settings = new Settings(session.sessionState().conf());
        if (settings.location().isEmpty() || !settings.queryRewrite()) {
            return plan;
        }
        if (plan instanceof ExplainCommand explain) {
            return new ExplainCaches(explain);
        }
        if (isInsert(plan)) {
            return plan.mapChildren(query -> rewrite(query, settings).orElse(query));
        }
        if (plan instanceof Command || plan.isStreaming() || isOnlyAName(plan)) {
            return plan;
        }
        return rewrite(plan, settings)
                .<LogicalPlan>map(rewritten -> new Served(rewritten, plan))
                .orElse(plan);
    }

    private Optional<LogicalPlan> rewrite(LogicalPlan query, Settings settings) {
        try {
            return session.withActive(() -> CacheStore.of(session).flatMap(store -> {
                Candidates candidates = new Candidates(session, store, query, Verdicts.current());
                if (candidates.isEmpty()) {
                    return Optional.empty();
                }
                if (readsSparksCache(query)) {
                    candidates.passOver(() -> "the query reads what Spark's own CACHE TABLE keeps");
                    return Optional.empty();
                }
                return new Descent(candidates, settings).rewrite(query);
            }));
        } catch (Exception | StackOverflowError e) {
            LOG.warn("A query runs on its sources, because it could not be matched against caches", e);
            return Optional.empty();
        }
    }

    /** That may be older than the sources, and is what the query would get without rewriting. */
    private boolean readsSparksCache(LogicalPlan query) {
        CacheManager kept = session.sharedState().cacheManager();
        return !kept.isEmpty() && !kept.useCachedData(query).fastEquals(query);
    }

    /** The only commands whose queries are rewritten. */
    public static boolean isInsert(LogicalPlan plan) {
        return plan instanceof AppendData
                || plan instanceof OverwriteByExpression
                || plan instanceof OverwritePartitionsDynamic
                || plan instanceof DataWritingCommand;
    }

    /** UNCACHE TABLE and DROP look for such a plan by the class of its top. */
    private static boolean isOnlyAName(LogicalPlan plan) {
        return plan instanceof SubqueryAlias alias
                ? isOnlyAName(alias.child())
                : plan instanceof View || plan.children().isEmpty();
    }
}
