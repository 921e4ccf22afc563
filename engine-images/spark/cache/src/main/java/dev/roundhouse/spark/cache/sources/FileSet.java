package dev.roundhouse.spark.cache.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** The files that a scan of a whole table reads. */
record FileSet(StructType partitionSchema, List<Part> parts) {
    /** Stands for NULL among a partition's values. No encoded value equals it. */
    static final String NULL = "%";

    record Part(InternalRow values, List<File> files) {}

    /** @param signature changes with the file */
    record File(FileStatus status, String signature) {}

    FileSet {
        parts = parts.stream().filter(part -> !part.files().isEmpty()).toList();
    }

    Stream<File> files() {
        return parts.stream().flatMap(part -> part.files().stream());
    }

    FileSet only(Predicate<FileStatus> wanted) {
        return new FileSet(
                partitionSchema,
                parts.stream()
                        .map(part -> new Part(
                                part.values(),
                                part.files().stream()
                                        .filter(file -> wanted.test(file.status()))
                                        .toList()))
                        .toList());
    }

    /** By the partition's values, with slashes between them. */
    SortedMap<String, String> digests() {
        return parts.stream()
                .collect(groupingBy(
                        part -> key(part.values()),
                        TreeMap::new,
                        flatMapping(
                                part -> part.files().stream().map(File::signature),
                                collectingAndThen(
                                        toList(),
                                        files -> Details.digest(
                                                files.stream().sorted().toList())))));
    }

    String digest() {
        return digest(digests());
    }

    static String digest(Map<String, String> digests) {
        return Details.digest(List.copyOf(digests.entrySet()));
    }

    private String key(InternalRow values) {
        return IntStream.range(0, values.numFields())
                .mapToObj(i -> values.isNullAt(i)
                        ? NULL
                        : text(values.get(i, partitionSchema.apply(i).dataType())))
                .collect(joining("/"));
    }

    private static String text(Object value) {
        return value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes)
                : URLEncoder.encode(value.toString(), UTF_8);
    }
}
