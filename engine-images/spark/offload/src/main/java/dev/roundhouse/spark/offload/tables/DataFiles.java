package dev.roundhouse.spark.offload.tables;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.DoubleType;
import org.apache.iceberg.types.Types.FloatType;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ThreadPools;

/**
 * What an Iceberg snapshot's manifests say of its files.
 *
 * @param misbounded the ids of the fields in which some file has a NaN, or -0.0 as its greatest value
 * @param signed those of the floating-point fields that some file does not bound from below by 0.0 or more
 */
record DataFiles(boolean anyOrc, Set<Integer> misbounded, Set<Integer> signed) {
    private static final DataFiles NONE = new DataFiles(false, Set.of(), Set.of());
    private static final List<ByteBuffer> NEGATIVE_ZEROS =
            List.of(Conversions.toByteBuffer(FloatType.get(), -0f), Conversions.toByteBuffer(DoubleType.get(), -0d));

    /** For snapshots and for manifests, neither of which ever changes. */
    private static final Cache<String, DataFiles> KNOWN =
            CacheBuilder.newBuilder().maximumSize(50_000).build();

    static DataFiles of(Table table, Snapshot snapshot) {
        return remembered(table.uuid() + "/" + snapshot.snapshotId(), () -> {
            List<CompletableFuture<DataFiles>> parts = snapshot.dataManifests(table.io()).stream()
                    .map(manifest -> CompletableFuture.supplyAsync(
                            () -> remembered(manifest.path(), () -> read(table, manifest)),
                            ThreadPools.getWorkerPool()))
                    .toList();
            return parts.stream().map(CompletableFuture::join).reduce(NONE, DataFiles::and);
        });
    }

    private static DataFiles remembered(String key, Supplier<DataFiles> read) {
        DataFiles files = KNOWN.getIfPresent(key);
        if (files == null) {
            files = read.get();
            KNOWN.put(key, files);
        }
        return files;
    }

    private static DataFiles read(Table table, ManifestFile manifest) {
        boolean anyOrc = false;
        Set<Integer> misbounded = new HashSet<>();
        Set<Integer> signed = new HashSet<>();
        List<NestedField> floating = TypeUtil.indexById(table.schema().asStruct()).values().stream()
                .filter(field -> field.type() instanceof FloatType || field.type() instanceof DoubleType)
                .toList();
        try (ManifestReader<DataFile> reader = ManifestFiles.read(manifest, table.io(), table.specs())) {
            for (DataFile file :
                    reader.select(List.of("file_format", "nan_value_counts", "lower_bounds", "upper_bounds"))) {
                anyOrc |= file.format() == FileFormat.ORC;
                Map<Integer, Long> counts = file.nanValueCounts() == null ? Map.of() : file.nanValueCounts();
                counts.keySet().stream()
                        .filter(id -> counts.getOrDefault(id, 0L) > 0)
                        .forEach(misbounded::add);
                floating.stream().filter(field -> isSigned(file, field)).forEach(field -> signed.add(field.fieldId()));
                if (file.upperBounds() != null) {
                    file.upperBounds().forEach((id, bound) -> {
                        if (NEGATIVE_ZEROS.contains(bound)) {
                            misbounded.add(id);
                        }
                    });
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new DataFiles(anyOrc, Set.copyOf(misbounded), Set.copyOf(signed));
    }

    private static boolean isSigned(DataFile file, NestedField field) {
        ByteBuffer bound =
                file.lowerBounds() == null ? null : file.lowerBounds().get(field.fieldId());
        return bound == null
                || Double.compare(
                                Conversions.<Number>fromByteBuffer(field.type(), bound)
                                        .doubleValue(),
                                0)
                        < 0;
    }

    private DataFiles and(DataFiles other) {
        return new DataFiles(
                anyOrc || other.anyOrc,
                Set.copyOf(Sets.union(misbounded, other.misbounded)),
                Set.copyOf(Sets.union(signed, other.signed)));
    }
}
