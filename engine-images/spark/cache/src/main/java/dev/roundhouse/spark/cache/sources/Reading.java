package dev.roundhouse.spark.cache.sources;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.model.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractPartialFunction;

/** One state of each of a build's tables, to which all its jobs are held while writes go on. */
public final class Reading {
    private record Source(
            LogicalPlan relation,
            SourceState state,
            @Nullable FileSet files) {}

    private final SparkSession session;
    private final Map<String, Source> sources = new LinkedHashMap<>();

    private Reading(SparkSession session) {
        this.session = session;
    }

    public static Reading of(SparkSession session, List<LogicalPlan> relations) {
        Reading reading = new Reading(session);
        relations.forEach(reading::add);
        return reading;
    }

    private void add(LogicalPlan relation) {
        Table table = Tables.of(relation)
                .orElseThrow(() -> new CacheException(
                        CacheException.Kind.NOT_SUPPORTED, "Changes to " + relation.nodeName() + " can't be seen"));
        Source source;
        if (relation instanceof DataSourceV2Relation iceberg) {
            source = new Source(relation, IcebergSource.state(table, iceberg), null);
        } else {
            FileSource now = FileSource.of(session, relation);
            FileSet files = now.seenBy(relation);
            source = new Source(relation, now.state(table, relation, files), files);
        }
        Source first = sources.putIfAbsent(table.id(), source);
        if (first != null && !first.state().fingerprint().equals(source.state().fingerprint())) {
            throw new CacheException(
                    CacheException.Kind.CONFLICT, "The query sees two different states of " + table.sql());
        }
    }

    public List<SourceState> states() {
        return sources.values().stream().map(Source::state).toList();
    }

    /** The plan, reading these states whenever it runs. */
    public LogicalPlan pin(LogicalPlan plan) {
        return plan.transformUpWithSubqueries(new AbstractPartialFunction<LogicalPlan, LogicalPlan>() {
            @Override
            public boolean isDefinedAt(LogicalPlan node) {
                return Tables.of(node)
                        .filter(table -> sources.containsKey(table.id()))
                        .isPresent();
            }

            @Override
            public LogicalPlan apply(LogicalPlan leaf) {
                FileSet files = source(leaf).files();
                if (files == null) {
                    return IcebergSource.pinned((DataSourceV2Relation) leaf);
                }
                return leaf instanceof LogicalRelation relation
                        ? PinnedIndex.relation(relation, files)
                        : apart((HiveTableRelation) leaf);
            }
        });
    }

    /** Unequal to the table's other relations, so that Spark's own cache can't answer for it with older rows. */
    private static HiveTableRelation apart(HiveTableRelation relation) {
        CatalogStorageFormat storage = relation.tableMeta().storage();
        Map<String, String> properties = new HashMap<>(CollectionConverters.asJava(storage.properties()));
        properties.put(Settings.INTERNAL, "true");
        var marked = scala.collection.immutable.Map.from(CollectionConverters.asScala(properties));
        CatalogTable table = relation.tableMeta()
                .withNewStorage(
                        storage.locationUri(),
                        storage.inputFormat(),
                        storage.outputFormat(),
                        storage.compressed(),
                        storage.serde(),
                        marked);
        return new HiveTableRelation(
                table, relation.dataCols(), relation.partitionCols(), relation.tableStats(), Option.empty());
    }

    /**
     * A table of which the jobs may have read something else. A listed file can be overwritten, and Hive's readers make
     * their own listing.
     */
    public Optional<Table> disturbed() {
        return sources.values().stream()
                .filter(this::isDisturbed)
                .map(source -> source.state().table())
                .findFirst();
    }

    private boolean isDisturbed(Source source) {
        FileSet read = source.files();
        if (read == null) {
            return false;
        }
        if (FileSource.isReadByHive(source.state())) {
            return SourceStates.staleness(session, source.state(), List.of()).isPresent();
        }
        Set<String> now = FileSource.of(session, source.relation())
                .files()
                .files()
                .map(FileSet.File::signature)
                .collect(toSet());
        return !read.files().allMatch(file -> now.contains(file.signature()));
    }

    /**
     * How a table differs from what an earlier build read.
     *
     * @param leaf one of the relations, whose attributes the change's plans have
     * @param columns those whose changed values are of interest
     */
    public Change changeSince(SourceState built, LogicalPlan leaf, Set<String> columns) throws UnknownChange {
        Source source = source(leaf);
        FileSet files = source.files();
        return files == null
                ? IcebergChanges.between(built, source.state(), (DataSourceV2Relation) leaf, columns)
                : FileChanges.between(built, source.state(), leaf, files);
    }

    private Source source(LogicalPlan leaf) {
        return Objects.requireNonNull(sources.get(Tables.of(leaf).orElseThrow().id()));
    }
}
