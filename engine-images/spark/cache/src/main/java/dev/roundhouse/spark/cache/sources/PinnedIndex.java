package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.seq;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.NoopCache$;
import org.apache.spark.sql.execution.datasources.PartitionPath;
import org.apache.spark.sql.execution.datasources.PartitionSpec;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Seq;
import scala.collection.mutable.LinkedHashMap;
import scala.jdk.javaapi.CollectionConverters;

/** Exactly these files. It equals no other index, so Spark's own cache can't answer for it with older rows. */
final class PinnedIndex extends PartitioningAwareFileIndex {
    private final Seq<Path> roots;
    private final FileSet files;
    private final PartitionSpec partitions;
    private final Map<Path, FileStatus[]> byFolder;

    private PinnedIndex(HadoopFsRelation relation, FileSet files) {
        super(relation.sparkSession(), Map$.MODULE$.empty(), Option.empty(), NoopCache$.MODULE$);
        this.roots = relation.location().rootPaths();
        this.files = files;
        List<PartitionPath> folders = files.parts().stream()
                .map(part -> new PartitionPath(part.values(), folder(part)))
                .toList();
        this.partitions = new PartitionSpec(relation.partitionSchema(), seq(folders));
        this.byFolder = Map.from(CollectionConverters.asScala(files.parts().stream()
                .collect(toMap(
                        PinnedIndex::folder,
                        part -> part.files().stream().map(FileSet.File::status).toArray(FileStatus[]::new),
                        (one, same) -> one))));
    }

    static LogicalRelation relation(LogicalRelation relation, FileSet files) {
        HadoopFsRelation read = FileSource.files(relation);
        HadoopFsRelation pinned = new HadoopFsRelation(
                new PinnedIndex(read, files),
                read.partitionSchema(),
                read.dataSchema(),
                read.bucketSpec(),
                read.fileFormat(),
                read.options(),
                read.sparkSession());
        return new LogicalRelation(pinned, relation.output(), relation.catalogTable(), false, Option.empty());
    }

    private static Path folder(FileSet.Part part) {
        return part.files().get(0).status().getPath().getParent();
    }

    @Override
    public PartitionSpec partitionSpec() {
        return partitions;
    }

    @Override
    public Seq<FileStatus> allFiles() {
        return seq(files.files().map(FileSet.File::status).toList());
    }

    @Override
    public LinkedHashMap<Path, FileStatus> leafFiles() {
        LinkedHashMap<Path, FileStatus> byPath = new LinkedHashMap<>();
        files.files().forEach(file -> byPath.update(file.status().getPath(), file.status()));
        return byPath;
    }

    @Override
    public Map<Path, FileStatus[]> leafDirToChildrenFiles() {
        return byFolder;
    }

    @Override
    public Seq<Path> rootPaths() {
        return roots;
    }

    @Override
    public void refresh() {}
}
