package dev.roundhouse.operator.kube;

import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;

/**
 * What a reconciler remembers between passes to save calls. Every resource has a pass at least once in {@link
 * #LONGEST_PAUSE}, so an entry that goes unread for much longer is about something deleted.
 */
public final class Memos {
    public static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private Memos() {}

    public static <K, V> ConcurrentMap<K, V> create() {
        return CacheBuilder.newBuilder()
                .expireAfterAccess(LONGEST_PAUSE.multipliedBy(6))
                .<K, V>build()
                .asMap();
    }
}
