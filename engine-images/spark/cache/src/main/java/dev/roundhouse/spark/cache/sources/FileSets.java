package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.optional;
import static dev.roundhouse.spark.cache.model.Scala.seq;

import dev.roundhouse.spark.cache.model.CacheException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTablePartition;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.FileStatusCache;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.HadoopFSUtils;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Map;

/** The files of one table or path, as they are now and as a relation remembers them. It lists each folder once. */
final class FileSets {
    private static final Pattern INDEX_OPTION =
            Pattern.compile("(?i)pathGlobFilter|modifiedBefore|modifiedAfter|basePath");

    private record Partition(InternalRow values, Path folder, String storage) {}

    private final SparkSession session;
    private final Map<String, String> options;
    private final boolean readByHive;
    private final Listing listing;
    private @Nullable List<Partition> partitions;

    FileSets(SparkSession session, Map<String, String> options, boolean readByHive) {
        this.session = session;
        this.options = options;
        this.readByHive = readByHive;
        Configuration conf = session.sessionState().newHadoopConfWithOptions(options);
        if (conf.get("mapreduce.input.pathFilter.class") != null) {
            throw new CacheException(
                    CacheException.Kind.NOT_SUPPORTED, "Caches can't follow mapreduce.input.pathFilter.class");
        }
        // Hive hides more names in files, but not in the folders of partitions. Seeing too many does no harm there.
        listing = new Listing(conf, readByHive ? name -> name.startsWith(".") : HadoopFSUtils::shouldFilterOutPathName);
    }

    FileSet now(CatalogTable table) {
        boolean inCatalog = DDLUtils.isHiveTable(table)
                || (table.tracksPartitionsInCatalog()
                        && session.sessionState().conf().manageFilesourcePartitions());
        if (inCatalog && table.partitionColumnNames().nonEmpty()) {
            return partitioned(table, listing::below);
        }
        List<Path> roots = listing.expand(new Path(table.location()));
        if (readByHive) {
            List<FileStatus> files =
                    roots.stream().flatMap(root -> listing.below(root).stream()).toList();
            return unpartitioned(files);
        }
        return now(roots, table.schema());
    }

    /** Spark's own index decides which of the files count, and what their partitions' values are. */
    FileSet now(List<Path> roots, StructType knownTypes) {
        if (!roots.isEmpty()) {
            listing.load(roots, roots.get(0));
        }
        // To make an index takes longer than to list a small table.
        if (roots.size() == 1
                && !options.keys().exists(option -> INDEX_OPTION.matcher(option).matches())) {
            List<FileStatus> files = listing.below(roots.get(0));
            if (files.stream()
                    .allMatch(file -> roots.get(0).equals(file.getPath().getParent()))) {
                return unpartitioned(files.stream().filter(FileSets::isData).toList());
            }
        }
        return seenBy(new InMemoryFileIndex(
                session, seq(roots), options, Option.apply(knownTypes), new Listed(), Option.empty(), Option.empty()));
    }

    /** Call it after {@code now}, which finds the etags. */
    FileSet seenBy(FileIndex index) {
        if (index instanceof CatalogFileIndex catalog) {
            FileStatusCache remembered = remembered(catalog);
            return partitioned(
                    catalog.table(),
                    folder -> optional(remembered.getLeafFiles(folder))
                            .map(List::of)
                            .orElseGet(() -> listing.below(folder)));
        }
        return new FileSet(
                index.partitionSchema(),
                list(index.listFiles(seq(List.of()), seq(List.of()))).stream()
                        .map(folder -> part(
                                folder.values(),
                                list(folder.files()).stream()
                                        .map(file -> file.fileStatus())
                                        .toList(),
                                ""))
                        .toList());
    }

    private FileSet unpartitioned(List<FileStatus> files) {
        return new FileSet(new StructType(), List.of(part(InternalRow.empty(), files, "")));
    }

    private FileSet partitioned(CatalogTable table, Function<Path, List<FileStatus>> below) {
        if (partitions == null) {
            partitions = partitions(table);
            listing.load(
                    partitions.stream().map(Partition::folder).toList(), listing.qualified(new Path(table.location())));
        }
        List<FileSet.Part> parts = new ArrayList<>();
        for (Partition partition : partitions) {
            List<FileStatus> files = below.apply(partition.folder()).stream()
                    .filter(file -> readByHive
                            || (isData(file)
                                    && partition.folder().equals(file.getPath().getParent())))
                    .toList();
            parts.add(part(partition.values(), files, partition.storage()));
        }
        return new FileSet(table.partitionSchema(), parts);
    }

    private List<Partition> partitions(CatalogTable table) {
        StructType columns = table.partitionSchema();
        String zone = session.sessionState().conf().sessionLocalTimeZone();
        return list(session.sessionState().catalog().listPartitions(table.identifier(), Option.empty())).stream()
                .map(partition -> new Partition(
                        partition.toRow(columns, zone),
                        listing.qualified(new Path(partition.location())),
                        readByHive ? hiveStorage(table, partition) : ""))
                .toList();
    }

    private static boolean isData(FileStatus file) {
        String name = file.getPath().getName();
        return file.getLen() > 0 && (!name.startsWith("_") || name.contains("="));
    }

    /** Hive reads each partition by a format of its own. */
    private static String hiveStorage(CatalogTable table, CatalogTablePartition partition) {
        if (!FileTables.isPlainHive(partition.storage())) {
            throw new CacheException(
                    CacheException.Kind.NOT_SUPPORTED,
                    "A partition of " + table.qualifiedName() + " has a format whose changes can't be seen");
        }
        return Entries.digest(partition.storage());
    }

    private FileSet.Part part(InternalRow values, List<FileStatus> files, String storage) {
        return new FileSet.Part(
                values,
                files.stream()
                        .map(file -> new FileSet.File(file, storage + listing.signature(file)))
                        .toList());
    }

    /** To ask the index itself would start a job for the partitions that it has yet to list. */
    private static FileStatusCache remembered(CatalogFileIndex index) {
        try {
            Field field = CatalogFileIndex.class.getDeclaredField("fileStatusCache");
            field.setAccessible(true);
            return (FileStatusCache) field.get(index);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This version of Spark keeps its listings elsewhere", e);
        }
    }

    private final class Listed extends FileStatusCache {
        @Override
        public Option<FileStatus[]> getLeafFiles(Path path) {
            return Option.apply(listing.below(path).toArray(FileStatus[]::new));
        }

        @Override
        public void putLeafFiles(Path path, FileStatus[] files) {}

        @Override
        public void invalidateAll() {}
    }
}
