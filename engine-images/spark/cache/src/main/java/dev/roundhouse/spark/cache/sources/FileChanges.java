package dev.roundhouse.spark.cache.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.sources.Change.Rows;
import dev.roundhouse.spark.cache.sources.Region.Span;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;

/** The change between two listings. Rows that were removed are gone, and only their partitions are known. */
final class FileChanges {
    private FileChanges() {}

    static Change between(SourceState built, SourceState now, LogicalPlan leaf, FileSet files) throws UnknownChange {
        String name = now.table().sql();
        for (String key : List.of(Details.ENTRY, Details.READER, Details.ZONE)) {
            if (Details.differ(built, now, key)) {
                throw new UnknownChange(name + " has other columns or options");
            }
        }
        LogicalPlan table = leaf instanceof LogicalRelation relation ? PinnedIndex.relation(relation, files) : leaf;
        boolean hive = FileSource.isReadByHive(now);
        long newest = Long.parseLong(Details.of(built, Details.NEWEST));
        if (files.only(file -> file.getModificationTime() <= newest)
                .digest()
                .equals(Details.of(built, Details.FILES))) {
            FileSet added = files.only(file -> file.getModificationTime() > newest);
            Set<Region> regions = regions(added.digests(), Map.of(), files.partitionSchema(), hive);
            Rows rows = leaf instanceof LogicalRelation relation
                    ? new Rows(regions, PinnedIndex.relation(relation, added))
                    : Rows.within(regions, table);
            return new Change(rows, Rows.NONE, table);
        }
        if (!built.details().containsKey(Details.PARTITIONS)) {
            throw new UnknownChange(name + " has over " + FileSource.MAX_PARTITIONS + " partitions");
        }
        Map<String, String> before = new HashMap<>();
        built.details().forEach((key, digest) -> {
            if (key.startsWith(Details.PARTITION)) {
                before.put(key.substring(Details.PARTITION.length()), digest);
            }
        });
        Map<String, String> after = files.digests();
        Set<Region> removed = regions(before, after, files.partitionSchema(), hive);
        return new Change(
                Rows.within(regions(after, before, files.partitionSchema(), hive), table),
                Rows.within(removed, null),
                removed.isEmpty() ? table : null);
    }

    /** Of the partitions that the other listing lacks, or has with other files. */
    private static Set<Region> regions(
            Map<String, String> digests, Map<String, String> other, StructType columns, boolean hive) {
        return digests.entrySet().stream()
                .filter(partition -> !partition.getValue().equals(other.get(partition.getKey())))
                .map(partition -> region(partition.getKey().split("/", -1), columns, hive))
                .collect(toSet());
    }

    private static Region region(String[] values, StructType columns, boolean hive) {
        Map<String, Span> spans = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            StructField column = columns.apply(i);
            if (!values[i].equals(FileSet.NULL)) {
                value(URLDecoder.decode(values[i], UTF_8), column.dataType())
                        .ifPresent(value -> spans.put(column.name(), Span.of(value)));
            } else if (!hive) {
                // Hive's reader gives the default partition's name, not NULL, for a string.
                spans.put(column.name(), Span.of(null));
            }
        }
        return new Region(spans);
    }

    private static Optional<Object> value(String text, DataType type) {
        if (type instanceof StringType) {
            return Optional.of(UTF8String.fromString(text));
        }
        if (type instanceof IntegerType || type instanceof DateType) {
            return Optional.of(Integer.valueOf(text));
        }
        if (type instanceof LongType || type instanceof TimestampType || type instanceof TimestampNTZType) {
            return Optional.of(Long.valueOf(text));
        }
        if (type instanceof ShortType) {
            return Optional.of(Short.valueOf(text));
        }
        if (type instanceof ByteType) {
            return Optional.of(Byte.valueOf(text));
        }
        return type instanceof BooleanType ? Optional.of(Boolean.valueOf(text)) : Optional.empty();
    }
}
