package dev.roundhouse.spark.cache.layout;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** Spark broadcasts Hadoop's configuration for each scan, which takes longer than reading a small one. These are shared. */
final class HadoopBroadcasts {
    private static final Cache<Key, Broadcast<SerializableConfiguration>> BROADCASTS =
            CacheBuilder.newBuilder().maximumSize(16).build();

    private HadoopBroadcasts() {}

    /** Without Spark's own properties, which differ between sessions and mean nothing to a file system. */
    static Broadcast<SerializableConfiguration> of(SparkContext context, Configuration hadoop) {
        Map<String, String> properties = new HashMap<>();
        for (Map.Entry<String, String> property : hadoop) {
            if (!property.getKey().startsWith("spark.")) {
                properties.put(property.getKey(), property.getValue());
            }
        }
        return BROADCASTS.asMap().computeIfAbsent(new Key(context.applicationId(), properties), key -> {
            Configuration shared = new Configuration(false);
            shared.setClassLoader(hadoop.getClassLoader());
            properties.forEach(shared::set);
            return SerializableConfiguration.broadcast(context, shared);
        });
    }

    private record Key(String application, Map<String, String> properties) {}
}
