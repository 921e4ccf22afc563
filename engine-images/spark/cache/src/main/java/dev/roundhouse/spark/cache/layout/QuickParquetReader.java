package dev.roundhouse.spark.cache.layout;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.RecordReaderIterator;
import org.apache.spark.sql.execution.datasources.parquet.ParquetReadSupport;
import org.apache.spark.sql.execution.datasources.parquet.VectorizedParquetRecordReader;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;

/**
 * Spark's vectorized reader, set up once for a task instead of once for each file. A cache's files all have one schema
 * and calendar, and their lengths are known. Each task has a copy of its own.
 */
final class QuickParquetReader implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
    private final Broadcast<SerializableConfiguration> hadoop;
    private final String requiredSchema;
    private final @Nullable FilterPredicate pages;
    private final boolean offHeap;
    private final int batchRows;
    private transient @Nullable JobConf taskConf;

    QuickParquetReader(
            Broadcast<SerializableConfiguration> hadoop,
            String requiredSchema,
            @Nullable FilterPredicate pages,
            boolean offHeap,
            int batchRows) {
        this.hadoop = hadoop;
        this.requiredSchema = requiredSchema;
        this.pages = pages;
        this.offHeap = offHeap;
        this.batchRows = batchRows;
    }

    /** The rows are really batches, as Spark expects. */
    @Override
    @SuppressWarnings("unchecked")
    public Iterator<InternalRow> apply(PartitionedFile file) {
        SeekableInputStream stream = null;
        VectorizedParquetRecordReader reader = new VectorizedParquetRecordReader(offHeap, batchRows);
        boolean opened = false;
        try {
            HadoopInputFile input = HadoopInputFile.fromStatus(
                    new FileStatus(file.fileSize(), false, 0, 0, 0, file.toPath()),
                    hadoop.value().value());
            stream = input.newStream();
            ParquetReadOptions range = HadoopReadOptions.builder(input.getConfiguration(), input.getPath())
                    .withRange(file.start(), file.start() + file.length())
                    .build();
            ParquetMetadata footer = ParquetFileReader.readFooter(input, range, stream);
            reader.initialize(
                    new FileSplit(input.getPath(), file.start(), file.length(), new String[0]),
                    new TaskAttemptContextImpl(taskConf(), new TaskAttemptID()),
                    Option.apply(input),
                    Option.apply(stream),
                    Option.apply(footer));
            reader.initBatch(new StructType(), InternalRow.empty());
            reader.enableReturningBatches();
            opened = true;
            return (Iterator<InternalRow>) (Iterator<?>) new RecordReaderIterator<>(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while opening " + file.toPath(), e);
        } finally {
            if (!opened) {
                IOUtils.cleanupWithLogger(null, reader, stream);
            }
        }
    }

    private JobConf taskConf() {
        if (taskConf == null) {
            JobConf conf = new JobConf(hadoop.value().value());
            conf.set(ParquetInputFormat.READ_SUPPORT_CLASS, ParquetReadSupport.class.getName());
            conf.set(ParquetReadSupport.SPARK_ROW_REQUESTED_SCHEMA(), requiredSchema);
            conf.setBoolean(ParquetInputFormat.COLUMN_INDEX_FILTERING_ENABLED, true);
            conf.setBoolean(SQLConf.CASE_SENSITIVE().key(), true);
            conf.setBoolean(SQLConf.PARQUET_INFER_TIMESTAMP_NTZ_ENABLED().key(), true);
            conf.setBoolean(SQLConf.PARQUET_BINARY_AS_STRING().key(), false);
            conf.setBoolean(SQLConf.PARQUET_INT96_AS_TIMESTAMP().key(), false);
            conf.setBoolean(SQLConf.LEGACY_PARQUET_NANOS_AS_LONG().key(), false);
            if (pages != null) {
                ParquetInputFormat.setFilterPredicate(conf, pages);
            }
            taskConf = conf;
        }
        return taskConf;
    }
}
