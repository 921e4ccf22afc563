package dev.roundhouse.spark.cache.layout;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.roundhouse.spark.cache.model.DataFile;
import dev.roundhouse.spark.cache.model.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The files of one grouping of a version. A column's bounds are decoded once, and kept for as long as the version is. */
final class FileTable {
    private static final Cache<Version, Map<Integer, FileTable>> TABLES =
            CacheBuilder.newBuilder().weakKeys().build();

    private final List<DataFile> files;
    private final Map<StructField, List<Optional<Extent>>> extents = new ConcurrentHashMap<>();

    private FileTable(List<DataFile> files) {
        this.files = files;
    }

    static FileTable of(Version version, int grouping) {
        return TABLES.asMap()
                .computeIfAbsent(version, key -> new ConcurrentHashMap<>())
                .computeIfAbsent(
                        grouping,
                        key -> new FileTable(version.files().stream()
                                .filter(file -> file.grouping() == grouping)
                                .toList()));
    }

    List<DataFile> files() {
        return files;
    }

    /** For each file, if known. */
    List<Optional<Extent>> extents(StructField column) {
        return extents.computeIfAbsent(
                column,
                key -> files.stream()
                        .map(file -> Optional.ofNullable(file.bounds().get(Types.boundsKey(column)))
                                .map(bounds -> new Extent(
                                        PartitionValues.decode(bounds.min(), column.dataType()),
                                        PartitionValues.decode(bounds.max(), column.dataType()),
                                        bounds.nulls() > 0)))
                        .toList());
    }

    /** Both bounds are absent if all values are NULL. They need not be values that occur. */
    record Extent(@Nullable Object min, @Nullable Object max, boolean hasNulls) {}
}
