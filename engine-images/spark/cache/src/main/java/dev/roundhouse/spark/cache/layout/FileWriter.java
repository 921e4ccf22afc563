package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Layout;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.OutputMetrics;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.datasources.BucketingUtils;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Writes one task's rows. Every attempt takes names of its own, and Spark keeps the result of only one, so the files of
 * a failed or speculative attempt are in no version.
 */
record FileWriter(
        StructType schema,
        Layout.Format format,
        Slicing slicing,
        FilePlan plan,
        OutputWriterFactory factory,
        SerializableConfiguration hadoop,
        Path dataFolder,
        String versionId)
        implements Serializable {
    private static final int MAX_FOLDER_NAME = 60;

    /** @param rows the stored columns, the grouping and the position, sorted by the last */
    List<DataFile> write(Iterator<InternalRow> rows) throws IOException {
        TaskAttemptContext context = new TaskAttemptContextImpl(hadoop.value(), new TaskAttemptID());
        UnsafeProjection stored = UnsafeProjection.create(schema);
        List<DataFile> files = new ArrayList<>();
        InternalRow row = rows.hasNext() ? rows.next() : null;
        while (row != null) {
            FilePlan.Slice slice = plan.slice(position(row));
            int range = plan.range(position(row));
            OpenFile file = new OpenFile(slice.key(), context);
            try (file) {
                do {
                    file.write(stored.apply(row));
                    row = rows.hasNext() ? rows.next() : null;
                } while (row != null && file.rows < slice.maxRows() && plan.range(position(row)) == range);
            }
            files.add(file.describe());
        }
        OutputMetrics metrics = TaskContext.get().taskMetrics().outputMetrics();
        metrics.setBytesWritten(files.stream().mapToLong(DataFile::bytes).sum());
        metrics.setRecordsWritten(files.stream().mapToLong(DataFile::rows).sum());
        return files;
    }

    private long position(InternalRow row) {
        return row.getLong(schema.length() + 1);
    }

    private final class OpenFile implements AutoCloseable {
        private final int grouping;
        private final List<@Nullable String> partition = new ArrayList<>();
        private final String path;
        private final StructType fileSchema = Formats.fileSchema(format, schema);
        private final OutputWriter writer;
        private final Map<String, BoundsTracker> trackers = new LinkedHashMap<>();
        private long rows;

        OpenFile(UnsafeRow slice, TaskAttemptContext context) {
            grouping = slice.getInt(Slicing.GROUPING);
            StringBuilder folder = new StringBuilder(versionId + "/grouping=" + grouping + "/");
            for (BoundReference column : slicing.partition()) {
                String value = PartitionValues.encode(
                        slice.get(Slicing.PARTITION + partition.size(), column.dataType()), column.dataType());
                partition.add(value);
                String name = (schema.apply(column.ordinal()).name() + "=" + value).replaceAll("[^A-Za-z0-9=.-]", "_");
                folder.append(name, 0, Math.min(name.length(), MAX_FOLDER_NAME)).append('/');
            }
            path = folder
                    + UUID.randomUUID().toString()
                    + BucketingUtils.bucketIdToString(slice.getInt(Slicing.BUCKET))
                    + factory.getFileExtension(context);
            writer = SQLConf.withExistingConf(
                    Formats.writeSettings(),
                    () -> factory.newInstance(new Path(dataFolder, path).toString(), fileSchema, context));
            for (int i = 0; i < schema.length(); i++) {
                if (Types.isOrdered(schema.apply(i).dataType())) {
                    trackers.put(
                            Types.boundsKey(schema.apply(i)),
                            new BoundsTracker(i, schema.apply(i).dataType()));
                }
            }
        }

        void write(InternalRow row) {
            if (format == Layout.Format.JSON) {
                JsonValues.check(row, fileSchema);
            }
            writer.write(row);
            for (BoundsTracker tracker : trackers.values()) {
                tracker.add(row);
            }
            rows++;
        }

        @Override
        public void close() {
            writer.close();
        }

        DataFile describe() throws IOException {
            Path file = new Path(dataFolder, path);
            Map<String, DataFile.Bounds> bounds = new LinkedHashMap<>();
            trackers.forEach((key, tracker) -> tracker.bounds().ifPresent(found -> bounds.put(key, found)));
            return new DataFile(
                    path,
                    file.getFileSystem(hadoop.value()).getFileStatus(file).getLen(),
                    rows,
                    grouping,
                    partition,
                    bounds);
        }
    }
}
