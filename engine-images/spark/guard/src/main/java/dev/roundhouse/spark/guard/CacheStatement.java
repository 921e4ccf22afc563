package dev.roundhouse.spark.guard;

import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.TablesRead;
import dev.roundhouse.spark.cache.sql.Access;
import dev.roundhouse.spark.cache.sql.CacheCommand;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.apache.spark.sql.execution.command.ExplainCommand;

/**
 * A statement on caches or keys. It is ruled on as one on the cache's name and on all that the cache's query reads.
 *
 * @param analyse takes a query through the limits in that session, adds to the findings, and gives the analysed plan
 */
record CacheStatement(
        SparkSession session,
        Names names,
        Findings findings,
        BiFunction<SparkSession, LogicalPlan, LogicalPlan> analyse) {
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

    /** Gives the command to run. It analyses its query again, and is held to the tables that are ruled on here. */
    CacheCommand check(CacheCommand command) {
        Access access = command.access();
        findings.command(type(access), access.writes());
        access.name().ifPresent(name -> names.addCache(name.parts()));
        if (access.anyTable()) {
            findings.table(SparkFacts.Table.ANY);
            if (access.runsJobs()) {
                findings.tellsOfQueries();
            }
        }
        if (!access.mustResolve()) {
            access.queries().forEach(query -> analyseWhatIsLeft(query, access));
            return command;
        }
        Set<Table> tables = new HashSet<>();
        for (Query query : access.queries()) {
            tables.addAll(TablesRead.by(analyse(Analysis.sessionFor(session, query), query)));
        }
        return command.confinedTo(tables);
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
            boolean describes = !access.writes() && access.name().isPresent();
            // A description would analyse the query with no limits, and show the error.
            if (describes && e instanceof RefusedException refused) {
                throw refused;
            }
            boolean reachedItsNames = own != null && e instanceof AnalysisException;
            // A description counts the rows that were built, and a view that has gone no longer says from what.
            if (!reachedItsNames || describes) {
                findings.table(SparkFacts.Table.ANY);
            }
        }
    }

    private LogicalPlan analyse(SparkSession own, Query query) {
        return own.withActive(() -> analyse.apply(own, new SparkSqlParser().parseQuery(query.sql())));
    }
}
