package dev.roundhouse.spark.guard;

import com.google.common.base.CharMatcher;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;

/**
 * A path without its scheme, port or name node, which have several spellings.
 *
 * @param text in lower case, and with a slash at its end unless it is only the {@link #certain} start of one
 */
record Folder(String text) {
    private static final CharMatcher WILDCARD = CharMatcher.anyOf("*?[");
    private static final Pattern WAREHOUSE_PROPERTY =
            Pattern.compile("spark\\.sql\\.(catalog\\.[^.]+\\.warehouse|warehouse\\.dir)");

    /** A REST catalog's warehouse need not be a path at all. */
    static Optional<Folder> of(String path) {
        try {
            URI uri = new Path(path).toUri();
            String store = "hdfs".equals(uri.getScheme())
                    ? ""
                    : Objects.toString(uri.getHost(), Objects.toString(uri.getAuthority(), ""));
            return Optional.of(
                    new Folder(Words.lowerCase(store + CharMatcher.is('/').trimTrailingFrom(uri.getPath())) + "/"));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    static List<Folder> warehouses(SparkConf conf) {
        return Stream.of(conf.getAll())
                .filter(property -> WAREHOUSE_PROPERTY.matcher(property._1()).matches())
                .flatMap(property -> of(property._2()).stream())
                .toList();
    }

    /** What every path that this one could stand for begins with. */
    Folder certain() {
        // A way up from a bucket leads to the others, where a client puts the bucket in a request's path.
        if (text.contains("/../")) {
            return new Folder("");
        }
        // Hadoop's braces and escapes can spell a way up, so nothing after the store is certain.
        int end = CharMatcher.anyOf("{\\").matchesAnyOf(text) ? text.indexOf('/') + 1 : WILDCARD.indexIn(text);
        return end < 0 ? this : new Folder(text.substring(0, end));
    }

    Folder child(String name) {
        return new Folder(text + Words.lowerCase(name) + "/");
    }

    /** Whether either holds the other. */
    boolean overlaps(Folder other) {
        return Words.overlap(text, other.text);
    }
}
