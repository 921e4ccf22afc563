package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Layout.Format;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.plan.Expressions;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * ORC or JSON, with integers for the types that Spark's readers and writers would change: they put dates and times
 * through calendars and zones, and ORC takes a run of 0.0 and -0.0 for one value. Such a value has the same bytes in an
 * UnsafeRow as its integer, so only the schema is converted.
 */
record PlainTypesFormat(Format format) implements FileFormat, DataSourceRegister {
    StructType plain(StructType schema) {
        return Types.withScalars(schema, this::plain);
    }

    private DataType plain(DataType type) {
        if (type instanceof DatetimeType
                || type instanceof AnsiIntervalType
                || (format == Format.ORC && Expressions.isFloating(type))) {
            return type.defaultSize() == Integer.BYTES ? DataTypes.IntegerType : DataTypes.LongType;
        }
        if (type instanceof NullType) {
            return DataTypes.LongType;
        }
        return type instanceof StringType ? DataTypes.StringType : type;
    }

    private FileFormat sparks() {
        return format == Format.ORC ? new OrcFileFormat() : new JsonFileFormat();
    }

    @Override
    public OutputWriterFactory prepareWrite(
            SparkSession session, Job job, Map<String, String> options, StructType schema) {
        return sparks().prepareWrite(session, job, options, plain(schema));
    }

    @Override
    public boolean supportBatch(SparkSession session, StructType schema) {
        return sparks().supportBatch(session, plain(schema))
                && Arrays.stream(schema.fields())
                        .allMatch(field ->
                                Types.isOrdered(field.dataType()) && !Expressions.isFloating(field.dataType()));
    }

    @Override
    public boolean isSplitable(SparkSession session, Map<String, String> options, Path path) {
        return format == Format.ORC || path.getName().endsWith(".json");
    }

    @Override
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession session,
            StructType stored,
            StructType partitions,
            StructType required,
            Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        return new WholeFiles(
                HadoopBroadcasts.of(session.sparkContext(), hadoop),
                sparks().buildReaderWithPartitionValues(
                                session,
                                plain(stored),
                                partitions,
                                plain(required),
                                Scala.seq(List.of()),
                                options,
                                hadoop));
    }

    @Override
    public Option<StructType> inferSchema(SparkSession session, Map<String, String> options, Seq<FileStatus> files) {
        return Option.empty();
    }

    @Override
    public String shortName() {
        return format.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return format.name();
    }

    /** Spark reads an emptied ORC file, or JSON that was cut at the end of a line, without complaint. */
    private record WholeFiles(
            Broadcast<SerializableConfiguration> hadoop, Function1<PartitionedFile, Iterator<InternalRow>> reader)
            implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
        @Override
        public Iterator<InternalRow> apply(PartitionedFile file) {
            Path path = file.toPath();
            try {
                long length = path.getFileSystem(hadoop.value().value())
                        .getFileStatus(path)
                        .getLen();
                if (length != file.fileSize()) {
                    throw new IOException("The cache's file " + path + " has " + length
                            + " bytes, but was written with " + file.fileSize());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return reader.apply(file);
        }
    }
}
