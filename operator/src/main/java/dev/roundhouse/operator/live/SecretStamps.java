package dev.roundhouse.operator.live;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.roundhouse.api.live.Digests;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.operator.kube.PodSecrets;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Keyed digests of the users' Secrets that a pod reads as it starts. Kept on the pod, they show when one has changed. */
public record SecretStamps(Map<String, String> digests) {
    public static final String ANNOTATION = "roundhouse.dev/secret-digests";

    public static SecretStamps of(PodSpec pod, Function<String, Optional<Map<String, String>>> secrets, String key) {
        Map<String, String> digests = new TreeMap<>();
        PodSecrets.of(pod, secrets)
                .forEach(
                        (name, values) -> digests.put(name, Digests.keyedHex(key, "pod secret " + Json.write(values))));
        return new SecretStamps(digests);
    }

    /** The pod's own stamps, with these for Secrets that did not exist when it was made. */
    public Map<String, String> annotationFor(Pod pod) {
        Map<String, String> all = new TreeMap<>(digests);
        all.putAll(on(pod));
        return all.isEmpty()
                ? Map.of()
                : Map.of(ANNOTATION, Joiner.on(',').withKeyValueSeparator('=').join(all));
    }

    /** Says which Secret has other values than the pod was started with. One that has gone is no change. */
    public Optional<String> changeSince(Pod pod) {
        return on(pod).entrySet().stream()
                .filter(stamp -> !stamp.getValue().equals(digests.getOrDefault(stamp.getKey(), stamp.getValue())))
                .map(stamp -> "the Secret " + stamp.getKey() + " has changed")
                .findFirst();
    }

    private static Map<String, String> on(Pod pod) {
        Map<String, String> stamps = new TreeMap<>();
        Splitter.on(',')
                .splitToStream(pod.getMetadata().getAnnotations().getOrDefault(ANNOTATION, ""))
                .map(Splitter.on('=')::splitToList)
                .filter(pair -> pair.size() == 2)
                .forEach(pair -> stamps.put(pair.getFirst(), pair.getLast()));
        return stamps;
    }
}
