package dev.roundhouse.router.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.vertx.core.MultiMap;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Puts a rule's session properties in place of the client's. */
final class SessionProperties {
    private static final String HEADER = "X-Trino-Session";
    private static final Splitter ITEMS = Splitter.on(',').trimResults().omitEmptyStrings();
    private static final Splitter PARTS = Splitter.on('=').trimResults().limit(2);

    private SessionProperties() {}

    static void force(MultiMap headers, Map<String, String> forced) {
        if (forced.isEmpty()) {
            return;
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.addAll(forced.keySet());
        Stream<String> kept = headers.getAll(HEADER).stream()
                .flatMap(ITEMS::splitToStream)
                .filter(item -> !names.contains(PARTS.splitToList(item).getFirst()));
        Stream<String> added = forced.entrySet().stream()
                .map(property -> property.getKey() + "=" + URLEncoder.encode(property.getValue(), UTF_8));
        headers.set(HEADER, Stream.concat(kept, added).collect(joining(",")));
    }
}
