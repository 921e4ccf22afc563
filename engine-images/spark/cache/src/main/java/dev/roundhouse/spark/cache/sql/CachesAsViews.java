package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext;
import org.apache.spark.sql.catalyst.analysis.RelationResolution;
import org.apache.spark.sql.catalyst.analysis.TimeTravelSpec;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.catalog.ViewCatalog;
import org.apache.spark.sql.execution.SparkSqlParser;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.PartialFunction;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Makes a cache's name, where no table or view has it, a view of the cache's query.
 *
 * <p>The view is left unresolved among the relations that the analyzer has already looked up, where its next round
 * finds it. So it is resolved like any stored view, by whichever analyzer is running, and a guard sees all that it names.
 */
public final class CachesAsViews extends Rule<LogicalPlan> {
    private static final TreeNodeTag<Boolean> OFFERED = new TreeNodeTag<>("cacheAsView");

    private final SparkSession session;

    public CachesAsViews(SparkSession session) {
        this.session = session;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!plan.containsPattern(TreePattern.UNRESOLVED_RELATION())) {
            return plan;
        }
        List<Cache> caches = known();
        if (caches.isEmpty()) {
            return plan;
        }
        return plan.resolveOperatorsUp(PartialFunction.fromFunction(
                node -> node instanceof UnresolvedRelation relation ? offer(relation, caches) : node));
    }

    /** A bad setting is for the statements on caches to report. It must fail no other. */
    private List<Cache> known() {
        try {
            return CacheStore.of(session).map(CacheStore::known).orElse(List.of());
        } catch (CacheException e) {
            return List.of();
        }
    }

    private LogicalPlan offer(UnresolvedRelation relation, List<Cache> caches) {
        WholeName name = complete(relation);
        Name wanted = name.cache();
        Optional<Definition> definition = caches.stream()
                .map(Cache::definition)
                .filter(candidate -> candidate.name().equals(wanted))
                .findAny();
        if (definition.isEmpty()
                || relation.isStreaming()
                || !relation.options().isEmpty()) {
            return relation;
        }
        Seq<String> parts = seq(name.parts());
        var key = new Tuple2<>(parts, Option.<TimeTravelSpec>empty());
        var lookedUp = AnalysisContext.get().relationCache();
        if (!lookedUp.get(key).exists(found -> found.getTagValue(OFFERED).isDefined())) {
            if (isTableOrView(relation, name)) {
                return relation;
            }
            View view = view(definition.get());
            if (readsItsOwnName(view, wanted)) {
                return relation;
            }
            LogicalPlan offered = SubqueryAlias$.MODULE$.apply(parts, view);
            offered.setTagValue(OFFERED, true);
            lookedUp.update(key, offered);
        }
        // Only a plan that has changed gets another round, and only a new node another look.
        LogicalPlan again = new UnresolvedRelation(relation.multipartIdentifier(), relation.options(), false);
        again.copyTagsFrom(relation);
        return SubqueryAlias$.MODULE$.apply(parts, again);
    }

    /** A relation may have come into the plan after the rules that look for those ran. */
    private boolean isTableOrView(UnresolvedRelation relation, WholeName name) {
        return resolution().resolveRelation(relation, Option.empty()).isDefined()
                || (name.catalog() instanceof ViewCatalog views && views.viewExists(name.identifier()));
    }

    /** Then it is the cache of a table that has gone, which Spark should say. */
    private boolean readsItsOwnName(View view, Name name) {
        return !(view.child() instanceof UnresolvedWith)
                && AnalysisContext.withAnalysisContext(
                        view.desc(),
                        () -> list(view.child().collectLeaves()).stream()
                                .anyMatch(leaf -> leaf instanceof UnresolvedRelation source
                                        && complete(source).cache().equals(name)));
    }

    /** Inside a view, from that view's schema. */
    private WholeName complete(UnresolvedRelation relation) {
        return WholeName.of(session, list(resolution().expandIdentifier(relation.multipartIdentifier())));
    }

    private RelationResolution resolution() {
        return session.sessionState().analyzer().getRelationResolution();
    }

    private View view(Definition definition) {
        Query query = definition.query();
        Map<String, String> properties = new HashMap<>(CollectionConverters.asJava(
                CatalogTable.catalogAndNamespaceToProps(query.catalog(), seq(query.namespace()))));
        query.settings().forEach((key, value) -> properties.put(CatalogTable.VIEW_SQL_CONFIG_PREFIX() + key, value));
        CatalogTable description = describe(definition.name(), properties);
        SQLConf settings = View.effectiveSQLConf(description.viewSQLConfigs(), true, description.createVersion());
        settings.setConfString(SQLConf.VARIABLE_SUBSTITUTE_ENABLED().key(), "false");
        LogicalPlan body = SQLConf.withExistingConf(settings, () -> new SparkSqlParser().parseQuery(query.sql()));
        return new View(description, false, body, CaseInsensitiveStringMap.empty());
    }

    private CatalogTable describe(Name name, Map<String, String> properties) {
        return new CatalogTable(
                TableIdentifier.apply(name.toString()),
                CatalogTableType.VIEW(),
                CatalogStorageFormat.empty(),
                new StructType(),
                Option.empty(),
                seq(List.of()),
                Option.empty(),
                "",
                0,
                -1,
                session.version(),
                scala.collection.immutable.Map.from(CollectionConverters.asScala(properties)),
                Option.empty(),
                Option.empty(),
                Option.empty(),
                Option.empty(),
                seq(List.of()),
                false,
                true,
                scala.collection.immutable.Map$.MODULE$.empty(),
                Option.empty());
    }
}
