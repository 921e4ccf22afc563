package dev.roundhouse.spark.cache.plan;

import static dev.roundhouse.spark.cache.model.Scala.list;

import com.google.common.base.Suppliers;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.execution.SparkSqlParser;
import scala.Option;

/** A cache's query over its tables as they are now, in a session of its own. */
public final class Analysis {
    private final SparkSession session;
    private final LogicalPlan plan;
    private final Supplier<Shape> shape;

    private Analysis(SparkSession session, LogicalPlan plan) {
        this.session = session;
        this.plan = plan;
        shape = Suppliers.memoize(() -> session.withActive(() -> ShapeBuilder.of(plan)));
    }

    /** Parses the text, and looks nothing up. */
    public static Query capture(SparkSession session, String sql) {
        refuseTemporaryViews(session, parse(session, sql), List.of());
        CatalogManager catalogs = session.sessionState().catalogManager();
        return new Query(
                sql,
                catalogs.currentCatalog().name(),
                List.of(catalogs.currentNamespace()),
                Dialect.of(session.sessionState().conf()));
    }

    /** The query's own session has none, and would take a table that one hides. A name from WITH hides the view. */
    private static void refuseTemporaryViews(SparkSession session, LogicalPlan plan, List<String> outer) {
        List<String> named = new ArrayList<>(outer);
        if (plan instanceof UnresolvedWith with) {
            for (var definition : list(with.cteRelations())) {
                refuseTemporaryViews(session, definition._2(), named);
                named.add(definition._1());
            }
        }
        if (plan instanceof UnresolvedRelation relation
                && named.stream().noneMatch(relation.tableName()::equalsIgnoreCase)
                && session.sessionState().catalog().isTempView(relation.multipartIdentifier())) {
            throw Refusals.temporaryView(relation.tableName());
        }
        Stream.concat(list(plan.children()).stream(), list(plan.subqueries()).stream())
                .forEach(part -> refuseTemporaryViews(session, part, named));
    }

    public static Analysis of(SparkSession origin, Query query) {
        SparkSession session = sessionFor(origin, query);
        LogicalPlan plan = session.withActive(() -> session.sessionState()
                .analyzer()
                .executeAndCheck(parse(session, query.sql()), new QueryPlanningTracker(Option.empty())));
        TablesRead.announce(plan);
        return new Analysis(session, plan);
    }

    /** A copy of the session in which the query means what it did when it was written, and nothing is rewritten. */
    public static SparkSession sessionFor(SparkSession origin, Query query) {
        SparkSession session = origin.cloneSession();
        return session.withActive(() -> {
            session.sessionState().catalog().clearTempTables();
            session.sessionState().catalog().invalidateAllCachedTables();
            Dialect.apply(query.settings(), session.sessionState().conf());
            session.conf().set(Settings.QUERY_REWRITE, false);
            session.conf().set(Settings.INTERNAL, true);
            session.conf().set("spark.sql.variable.substitute", false);
            session.conf().unset("spark.wap.branch");
            CatalogManager catalogs = session.sessionState().catalogManager();
            catalogs.setCurrentCatalog(query.catalog());
            CurrentSchema.set(catalogs, query.namespace());
            return session;
        });
    }

    /** Not the session's parser: Iceberg's takes any statement for a query. */
    private static LogicalPlan parse(SparkSession session, String sql) {
        return session.withActive(() -> new SparkSqlParser().parseQuery(sql));
    }

    public SparkSession session() {
        return session;
    }

    public LogicalPlan plan() {
        return plan;
    }

    /** Refuses a query that can't be kept right. */
    public Shape shape() {
        return shape.get();
    }
}
