package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.optional;
import static java.util.stream.Collectors.joining;

import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CacheManager;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.VariantType;
import scala.Option;
import scala.collection.immutable.Map$;

/** A file table, Hive table or path as it is now, against which its relations can be held. */
record FileSource(SparkSession session, String entry, FileSets sets, FileSet files) {
    static final int MAX_PARTITIONS = 10_000;

    private static final String CHANGED = "has changed since the cache was built";

    /** By the relation's own entry in the catalog, which a build has just read. */
    static FileSource of(SparkSession session, LogicalPlan relation) {
        return entry(relation)
                .map(table -> of(session, table, relation instanceof HiveTableRelation))
                .orElseGet(() -> of(session, roots(relation), files(relation).partitionSchema()));
    }

    static FileSource of(SparkSession session, SourceState built) throws AnalysisException {
        if (built.details().containsKey(Details.ENTRY)) {
            List<String> name = Tables.parts(built.table());
            CatalogTable table = session.sessionState()
                    .catalog()
                    .getTableMetadata(new TableIdentifier(name.get(2), Option.apply(name.get(1))));
            return of(session, table, isReadByHive(built));
        }
        return of(session, roots(built), (StructType) DataType.fromJson(Details.of(built, Details.PARTITION_SCHEMA)));
    }

    private static FileSource of(SparkSession session, CatalogTable table, boolean readByHive) {
        FileSets sets = new FileSets(session, table.storage().properties(), readByHive);
        return new FileSource(session, Entries.digest(table), sets, sets.now(table));
    }

    private static FileSource of(SparkSession session, List<Path> roots, StructType partitionSchema) {
        FileSets sets = new FileSets(session, Map$.MODULE$.empty(), false);
        return new FileSource(session, "", sets, sets.now(roots, partitionSchema));
    }

    FileSet seenBy(LogicalPlan relation) {
        return relation instanceof HiveTableRelation
                ? files
                : sets.seenBy(files(relation).location());
    }

    SourceState state(Table name, LogicalPlan relation, FileSet seen) {
        SortedMap<String, String> partitions = seen.digests();
        Map<String, String> details = new HashMap<>();
        entry(relation).ifPresent(table -> details.put(Details.ENTRY, Entries.digest(table)));
        details.put(Details.READER, reader(relation));
        details.put(Details.ZONE, zone(relation));
        details.put(Details.FILES, FileSet.digest(partitions));
        String fingerprint = Details.digest(Stream.of(Details.ENTRY, Details.READER, Details.ZONE, Details.FILES)
                .map(key -> details.getOrDefault(key, ""))
                .toList());
        details.put(Details.ROOTS, roots(relation).stream().map(Path::toString).collect(joining("\n")));
        details.put(Details.PARTITION_SCHEMA, seen.partitionSchema().json());
        long newest = seen.files()
                .mapToLong(file -> file.status().getModificationTime())
                .max()
                .orElse(0);
        details.put(Details.NEWEST, Long.toString(newest));
        if (partitions.size() <= MAX_PARTITIONS) {
            details.put(Details.PARTITIONS, Integer.toString(partitions.size()));
            partitions.forEach((values, digest) -> details.put(Details.PARTITION + values, digest));
        }
        return new SourceState(name, fingerprint, Map.copyOf(details));
    }

    Optional<String> staleness(SourceState built, List<LogicalPlan> relations) {
        if (!entry.equals(Details.of(built, Details.ENTRY))) {
            return Optional.of("has other columns or options than when the cache was built");
        }
        if (!files.digest().equals(Details.of(built, Details.FILES))) {
            return Optional.of(CHANGED);
        }
        return relations.stream()
                .flatMap(relation -> staleness(built, relation).stream())
                .findFirst();
    }

    private Optional<String> staleness(SourceState built, LogicalPlan relation) {
        if (!reader(relation).equals(Details.of(built, Details.READER))
                || !entry(relation).map(Entries::digest).orElse("").equals(entry)) {
            return Optional.of("is read with other columns or options than the cache was built with");
        }
        if (!zone(relation).equals(Details.of(built, Details.ZONE))) {
            return Optional.of("was read in the time zone " + Details.of(built, Details.ZONE) + " for the cache");
        }
        if (!seenBy(relation).digest().equals(Details.of(built, Details.FILES))) {
            return Optional.of("has an old listing in this session, which REFRESH TABLE renews");
        }
        CacheManager memory = session.sharedState().cacheManager();
        return memory.isEmpty() || memory.useCachedData(relation).fastEquals(relation)
                ? Optional.empty()
                : Optional.of("is read from Spark's own cache");
    }

    static boolean isReadByHive(SourceState state) {
        return Details.of(state, Details.READER).equals(Details.HIVE_READER);
    }

    static List<Path> roots(SourceState state) {
        return Details.of(state, Details.ROOTS).lines().map(Path::new).toList();
    }

    private static List<Path> roots(LogicalPlan relation) {
        return entry(relation)
                .map(table -> List.of(new Path(table.location())))
                .orElseGet(() -> list(files(relation).location().rootPaths()));
    }

    private static String reader(LogicalPlan relation) {
        return relation instanceof HiveTableRelation ? Details.HIVE_READER : Entries.digest(files(relation));
    }

    /** A partition's timestamp needs no zone here, since its value is in the files' digest. */
    private String zone(LogicalPlan relation) {
        if (relation instanceof HiveTableRelation) {
            return "";
        }
        HadoopFsRelation read = files(relation);
        boolean depends = (FileTables.isParsed(read)
                        || session.sessionState().conf().isParquetINT96TimestampConversion())
                && !FileTables.hasZone(read)
                && read.dataSchema()
                        .existsRecursively(type -> type instanceof TimestampType || type instanceof VariantType);
        return depends ? session.sessionState().conf().sessionLocalTimeZone() : "";
    }

    private static Optional<CatalogTable> entry(LogicalPlan relation) {
        return relation instanceof HiveTableRelation hive
                ? Optional.of(hive.tableMeta())
                : optional(((LogicalRelation) relation).catalogTable());
    }

    static HadoopFsRelation files(LogicalPlan relation) {
        return (HadoopFsRelation) ((LogicalRelation) relation).relation();
    }
}
