package dev.roundhouse.spark.cache.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.roundhouse.spark.cache.model.SourceState;
import java.util.List;

/** The keys of {@link SourceState#details()}. They are stored, and none holds an option's value, which may be secret. */
final class Details {
    static final String UUID = "uuid";
    static final String SNAPSHOT = "snapshot";
    static final String SCHEMA = "schema";

    /** A digest of the table's entry in the session catalog. Absent for a path. */
    static final String ENTRY = "entry";
    /** A digest of the relation's format, options and schema, or {@link #HIVE_READER}. */
    static final String READER = "reader";

    static final String ZONE = "zone";
    static final String FILES = "files";
    /** The latest modification time of a file. */
    static final String NEWEST = "newest";
    /** Folders or files, one on a line. */
    static final String ROOTS = "roots";

    static final String PARTITION_SCHEMA = "partitionSchema";
    /** How many keys start with {@link #PARTITION}. Absent if there were too many to keep. */
    static final String PARTITIONS = "partitions";
    /** Followed by a partition's values, for a digest of its files. */
    static final String PARTITION = "partition:";

    static final String HIVE_READER = "hive";

    private Details() {}

    static String of(SourceState state, String key) {
        return state.details().getOrDefault(key, "");
    }

    static boolean differ(SourceState one, SourceState other, String key) {
        return !of(one, key).equals(of(other, key));
    }

    static String digest(List<?> parts) {
        Hasher hasher = Hashing.sha256().newHasher();
        for (Object part : parts) {
            String text = part.toString();
            hasher.putInt(text.length()).putString(text, UTF_8);
        }
        return hasher.hash().toString().substring(0, 32);
    }
}
