package dev.roundhouse.spark.guard;

import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.sql.Access;
import dev.roundhouse.spark.cache.sql.CacheCommand;
import java.util.function.BiConsumer;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.apache.spark.sql.execution.command.ExplainCommand;

/**
 * A statement on caches or keys. It is ruled on as one on the cache's name and on all that the cache's query reads.
 *
 * @param analyse takes a query through the limits in that session, and adds to the findings
 */
record CacheStatement(
        SparkSession session, Names names, Findings findings, BiConsumer<SparkSession, LogicalPlan> analyse) {
    static final Runnable NO_PATHS = () -> {
        throw RefusedException.unsupported(
                "A cache can't read a path on this cluster. Make a table with that LOCATION, and cache the table.");
    };

    /** Ties the statement to the definition that will be checked. Its errors tell of names only. */
    static LogicalPlan bind(SparkSession session, LogicalPlan parsed) {
        if (parsed instanceof ExplainCommand explain) {
            return new ExplainCommand(bind(session, explain.logicalPlan()), explain.mode());
        }
        return parsed instanceof CacheCommand command ? command.bind(session) : parsed;
    }

    void check(Access access) {
        findings.command(type(access), access.writes());
        access.name().ifPresent(name -> names.addCache(name.parts()));
        if (access.anyTable()) {
            findings.table(SparkFacts.Table.ANY);
            if (access.runsJobs()) {
                findings.tellsOfQueries();
            }
        }
        for (Query query : access.queries()) {
            if (access.mustResolve()) {
                analyse(Analysis.sessionFor(session, query), query);
            } else {
                analyseWhatIsLeft(query, access);
            }
        }
    }

    private static StatementType type(Access access) {
        if (!access.writes()) {
            return access.runsJobs() ? StatementType.SELECT : StatementType.DESCRIBE;
        }
        return access.mustResolve() && access.name().isPresent() ? StatementType.INSERT : StatementType.DATA_DEFINITION;
    }

    /** A cache or a key must be droppable when its tables have gone, or the limits have changed. */
    private void analyseWhatIsLeft(Query query, Access access) {
        SparkSession own = null;
        try {
            own = Analysis.sessionFor(session, query);
            analyse(own, query);
        } catch (Exception e) {
            boolean reachedItsNames = own != null && e instanceof AnalysisException;
            // A description counts the rows that were built, and a view that has gone no longer says from what.
            if (!reachedItsNames || (!access.writes() && access.name().isPresent())) {
                findings.table(SparkFacts.Table.ANY);
            }
        }
    }

    private void analyse(SparkSession own, Query query) {
        own.withActive(() -> {
            analyse.accept(own, new SparkSqlParser().parseQuery(query.sql()));
            return own;
        });
    }
}
