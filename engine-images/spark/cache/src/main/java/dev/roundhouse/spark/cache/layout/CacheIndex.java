package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Scala;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/** One grouping's files, from the version alone: it lists and opens nothing. */
record CacheIndex(Cache cache, Path dataFolder, Skipping skipping) implements FileIndex {
    @Override
    public Seq<PartitionDirectory> listFiles(Seq<Expression> partitionFilters, Seq<Expression> dataFilters) {
        FileStatus[] files = skipping.matching(Scala.list(dataFilters)).stream()
                .map(file -> new FileStatus(file.bytes(), false, 0, 0, 0, path(file)))
                .toArray(FileStatus[]::new);
        return Scala.seq(List.of(PartitionDirectory.apply(InternalRow.empty(), files)));
    }

    @Override
    public Seq<Path> rootPaths() {
        return Scala.seq(List.of(dataFolder));
    }

    @Override
    public String[] inputFiles() {
        return skipping.table().files().stream()
                .map(file -> path(file).toUri().toString())
                .toArray(String[]::new);
    }

    @Override
    public long sizeInBytes() {
        return skipping.table().files().stream().mapToLong(DataFile::bytes).sum();
    }

    @Override
    public StructType partitionSchema() {
        return new StructType();
    }

    @Override
    public void refresh() {
        // A version never changes.
    }

    // Spark compares and hashes plans often, and a version is large. Its table stands for it.
    @Override
    public boolean equals(Object other) {
        return other instanceof CacheIndex index
                && skipping.equals(index.skipping)
                && dataFolder.equals(index.dataFolder);
    }

    @Override
    public int hashCode() {
        return skipping.table().hashCode();
    }

    @Override
    public String toString() {
        return "cache " + cache.definition().name();
    }

    private Path path(DataFile file) {
        return new Path(dataFolder, file.path());
    }
}
