package dev.roundhouse.spark.cache.sources;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.sources.Change.Rows;
import dev.roundhouse.spark.cache.sources.Region.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.spark.SparkReadOptions;
import org.apache.iceberg.spark.TimeTravel;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The change between two snapshots, from the data files that only one has, or that have other deletes. Their partition
 * values and bounds cover their rows, whatever the spec and however the snapshots are related.
 */
final class IcebergChanges {
    private static final Set<TypeID> ORDERED = Set.of(TypeID.INTEGER, TypeID.LONG, TypeID.DATE, TypeID.TIMESTAMP);

    private final Table table;
    private final List<NestedField> bounded;

    private IcebergChanges(Table table, Set<String> columns) {
        this.table = table;
        Set<Integer> partitioning = table.specs().values().stream()
                .flatMap(spec -> spec.fields().stream())
                .map(PartitionField::sourceId)
                .collect(toSet());
        this.bounded = table.schema().columns().stream()
                .filter(column -> ORDERED.contains(column.type().typeId()))
                .filter(column -> columns.contains(column.name()) || partitioning.contains(column.fieldId()))
                .toList();
    }

    static Change between(SourceState built, SourceState now, DataSourceV2Relation leaf, Set<String> columns)
            throws UnknownChange {
        String name = now.table().sql();
        if (Details.differ(built, now, Details.UUID)) {
            throw new UnknownChange(name + " was dropped and created again");
        }
        if (Details.differ(built, now, Details.SCHEMA)) {
            throw new UnknownChange(name + " has other columns");
        }
        Table table = ((SparkTable) leaf.table()).table();
        return new IcebergChanges(table, columns).between(snapshot(table, built), snapshot(table, now), leaf);
    }

    private static @Nullable Snapshot snapshot(Table table, SourceState state) throws UnknownChange {
        String id = Details.of(state, Details.SNAPSHOT);
        if (id.isEmpty()) {
            return null;
        }
        return Optional.ofNullable(table.snapshot(Long.parseLong(id)))
                .orElseThrow(() -> new UnknownChange(
                        "snapshot " + id + " of " + state.table().sql() + " has expired"));
    }

    private Change between(@Nullable Snapshot from, @Nullable Snapshot to, DataSourceV2Relation leaf) {
        LogicalPlan after = IcebergSource.pinned(leaf);
        Set<String> operations = operations(from, to);
        if (operations.equals(Set.of(DataOperations.REPLACE))) {
            return new Change(Rows.NONE, Rows.NONE, after);
        }
        Map<String, Region> old = files(from);
        Map<String, Region> current = files(to);
        Set<Region> added = missing(current, old);
        if (from != null && to != null && operations.equals(Set.of(DataOperations.APPEND))) {
            return new Change(new Rows(added, appended(from, to, leaf)), Rows.NONE, after);
        }
        Set<Region> removed = missing(old, current);
        LogicalPlan before = from == null || removed.isEmpty() ? after : at(from, leaf);
        return new Change(Rows.within(added, after), Rows.within(removed, before), before);
    }

    /** Empty unless one snapshot descends from the other by snapshots that are all still there. */
    private Set<String> operations(@Nullable Snapshot from, @Nullable Snapshot to) {
        Set<String> operations = new HashSet<>();
        if (from != null && to != null) {
            for (Snapshot snapshot : SnapshotUtil.ancestorsOf(to.snapshotId(), table::snapshot)) {
                if (snapshot.snapshotId() == from.snapshotId()) {
                    return operations;
                }
                operations.add(String.valueOf(snapshot.operation()));
            }
        }
        return Set.of();
    }

    private static LogicalPlan appended(Snapshot from, Snapshot to, DataSourceV2Relation leaf) {
        Map<String, String> range = Map.of(
                SparkReadOptions.START_SNAPSHOT_ID, Long.toString(from.snapshotId()),
                SparkReadOptions.END_SNAPSHOT_ID, Long.toString(to.snapshotId()));
        return IcebergSource.pinned(leaf, (SparkTable) leaf.table(), new CaseInsensitiveStringMap(range));
    }

    /** Iceberg reads an old snapshot by the schema of its time, in which a name may have meant another column. */
    private @Nullable LogicalPlan at(Snapshot snapshot, DataSourceV2Relation leaf) {
        if (!Objects.equals(snapshot.schemaId(), table.schema().schemaId())) {
            return null;
        }
        SparkTable old = SparkTable.create(table, TimeTravel.version(Long.toString(snapshot.snapshotId())));
        return IcebergSource.pinned(leaf, old, leaf.options());
    }

    private static Set<Region> missing(Map<String, Region> files, Map<String, Region> other) {
        return files.entrySet().stream()
                .filter(file -> !other.containsKey(file.getKey()))
                .map(Map.Entry::getValue)
                .collect(toSet());
    }

    private Map<String, Region> files(@Nullable Snapshot snapshot) {
        Map<String, Region> files = new HashMap<>();
        if (snapshot == null) {
            return files;
        }
        Map<String, Integer> copies = new HashMap<>();
        try (CloseableIterable<FileScanTask> tasks = table.newScan()
                .useSnapshot(snapshot.snapshotId())
                .includeColumnStats()
                .planFiles()) {
            for (FileScanTask task : tasks) {
                List<String> deletes = task.deletes().stream()
                        .map(file -> file.location() + "@" + file.contentOffset())
                        .sorted()
                        .toList();
                String key = Details.digest(
                        List.of(task.file().location(), task.file().partition(), deletes));
                // A file that was added twice is read twice.
                files.put(key + copies.merge(key, 1, Integer::sum), region(task));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    private Region region(FileScanTask task) {
        Map<String, Span> spans = new HashMap<>();
        bounded.forEach(column -> bounds(task.file(), column).ifPresent(span -> spans.put(column.name(), span)));
        List<PartitionField> fields = task.spec().fields();
        for (int i = 0; i < fields.size(); i++) {
            NestedField column = table.schema().asStruct().field(fields.get(i).sourceId());
            if (column != null && fields.get(i).transform().isIdentity()) {
                TypeID type = column.type().typeId();
                Object value = task.file().partition().get(i, Object.class);
                if (value == null || type == TypeID.BOOLEAN) {
                    spans.put(column.name(), Span.of(value));
                } else if (type == TypeID.STRING) {
                    spans.put(column.name(), Span.of(UTF8String.fromString(value.toString())));
                } else if (ORDERED.contains(type)) {
                    spans.put(column.name(), Span.of(widened(value, type)));
                }
            }
        }
        return new Region(spans);
    }

    /** A column may have been an int when the file was written. */
    private static Object widened(Object value, TypeID type) {
        return type == TypeID.LONG ? Long.valueOf(((Number) value).longValue()) : value;
    }

    private static Optional<Span> bounds(DataFile file, NestedField column) {
        ByteBuffer low = of(file.lowerBounds(), column);
        ByteBuffer high = of(file.upperBounds(), column);
        if (low == null || high == null) {
            return Optional.empty();
        }
        return Optional.of(new Span(
                Conversions.fromByteBuffer(column.type(), low),
                Conversions.fromByteBuffer(column.type(), high),
                !Objects.equals(of(file.nullValueCounts(), column), 0L)));
    }

    private static <T> @Nullable T of(@Nullable Map<Integer, T> metrics, NestedField column) {
        return metrics == null ? null : metrics.get(column.fieldId());
    }
}
