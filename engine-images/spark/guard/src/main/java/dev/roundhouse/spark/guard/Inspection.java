package dev.roundhouse.spark.guard;

import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.cache.sql.CacheCommand;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.PlanWithUnresolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.CompoundBody;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.command.CreateSQLFunctionCommand;
import org.apache.spark.sql.execution.command.DescribeQueryCommand;
import org.apache.spark.sql.execution.command.ExplainCommand;

/**
 * Takes one statement through analysis.
 *
 * <p>A check of the parsed plan would miss what views, functions and IDENTIFIER clauses bring in, and a check of the
 * analysed plan would come after files were read and classes loaded. So the checks run inside the analyzer, on each
 * plan before Spark looks up a name in it. The facts are gathered there too, which is why they hold views as well as
 * the tables behind them, and why a statement that fails has them for all that it had reached.
 */
final class Inspection {
    private final SparkSession session;
    private final SqlSpec spec;
    private final Ruling ruling;
    private final Runnable beforeOpeningPath;
    private final Findings findings;
    private final Names names;
    private final Locations locations;
    private final Limits limits;
    private final Definitions definitions;
    private final FileTables files;
    private final Procedures procedures;
    private final StoredSql storedSql;
    private final WatchedAnalyzer analyzer;
    private final Map<String, String> forcedProperties = new HashMap<>();
    private boolean kindIsHidden;

    Inspection(SparkSession session, SqlSpec spec, Ruling ruling, Runnable beforeOpeningPath) {
        this(session, spec, ruling, beforeOpeningPath, new Findings(spec.allowCode()));
    }

    private Inspection(
            SparkSession session, SqlSpec spec, Ruling ruling, Runnable beforeOpeningPath, Findings findings) {
        this.session = session;
        this.spec = spec;
        this.ruling = ruling;
        this.beforeOpeningPath = beforeOpeningPath;
        this.findings = findings;
        locations = new Locations(spec, session, findings);
        Options options = new Options(locations, findings);
        analyzer = new WatchedAnalyzer(session.sessionState().analyzer(), this::watchParsed, this::watchResolution);
        storedSql = new StoredSql(session, findings);
        files = new FileTables(session, locations, findings);
        names = new Names(session, analyzer.getRelationResolution(), storedSql, findings);
        limits = new Limits(locations, options, findings);
        definitions = new Definitions(session, findings);
        procedures = new Procedures(session, names, locations, options, findings);
    }

    CheckedStatement describe(LogicalPlan parsed) {
        findings.onlyLooks(StatementType.DESCRIBE);
        return check(parsed);
    }

    CheckedStatement check(LogicalPlan parsed) {
        LogicalPlan bound = CacheStatement.bind(session, parsed);
        LogicalPlan plan;
        try {
            plan = analyse(bound);
        } catch (RefusedException e) {
            throw e;
        } catch (Exception e) {
            // Spark's message may list the columns of any table that it had reached.
            confirm();
            throw Scala.<RuntimeException>rethrow(e);
        }
        confirm();
        return new CheckedStatement(plan, findings.facts(), Map.copyOf(forcedProperties));
    }

    private LogicalPlan analyse(LogicalPlan parsed) {
        // Spark analyses the statement inside these two only when they run.
        if (parsed instanceof ExplainCommand explain) {
            findings.onlyLooks(StatementType.EXPLAIN);
            return new ExplainCommand(analyse(explain.logicalPlan()), explain.mode());
        }
        if (parsed instanceof DescribeQueryCommand describe) {
            findings.onlyLooks(StatementType.DESCRIBE);
            return new DescribeQueryCommand(describe.queryText(), analyse(describe.plan()));
        }
        if (parsed instanceof CompoundBody) {
            findings.needsCode("run a BEGIN ... END script, whose statements can't be checked beforehand");
            findings.command(StatementType.DATA_DEFINITION, true);
            return parsed;
        }
        if (parsed instanceof CacheCommand command) {
            return new CacheStatement(session, names, findings, this::analyseCached).check(command);
        }
        LogicalPlan analysed = analyzer.analyse(parsed);
        inspectResolved(analysed);
        if (analysed instanceof CreateSQLFunctionCommand function) {
            inspectResolved(analyzer.resolve(storedSql.body(function)));
        }
        LogicalPlan checked = analysed instanceof Call call ? procedures.check(call, this::inspectParsed) : analysed;
        locations.checkPlaces(checked);
        return checked;
    }

    /** The cache analyses its query again at any time and with nobody watching, where no path is opened. */
    private LogicalPlan analyseCached(SparkSession own, LogicalPlan query) {
        Inspection inner = new Inspection(own, spec, Ruling.NOT_NEEDED, CacheStatement.NO_PATHS, findings);
        LogicalPlan analysed = inner.analyse(query);
        inner.definitions.checkCached(analysed);
        return analysed;
    }

    private void inspectResolved(LogicalPlan plan) {
        Scala.walk(plan, value -> {
            limits.checkResolved(value);
            names.addResolved(value);
            definitions.check(value);
            return true;
        });
    }

    private LogicalPlan watchParsed(LogicalPlan plan) {
        inspectParsed(plan);
        return files.open(plan, () -> {
            if (!kindIsHidden || findings.hasCommand()) {
                confirm();
            }
            beforeOpeningPath.run();
        });
    }

    private void inspectParsed(Object tree) {
        Scala.walk(tree, value -> {
            if (value instanceof LogicalPlan plan) {
                kindIsHidden |= plan instanceof PlanWithUnresolvedIdentifier;
                Commands.classify(plan, findings);
            }
            inspect(value);
            storedSql.checkDefinition(value);
            return true;
        });
    }

    private LogicalPlan watchResolution(LogicalPlan plan) {
        Scala.walk(plan, value -> {
            inspect(value);
            return !(value instanceof LogicalPlan part && part.resolved());
        });
        return plan;
    }

    private void inspect(Object value) {
        limits.check(value);
        if (!files.check(value)) {
            names.add(value);
        }
    }

    private void confirm() {
        SparkFacts facts = findings.facts();
        ruling.notice(facts, findings.reach());
        forcedProperties.putAll(ruling.confirm(facts));
    }
}
