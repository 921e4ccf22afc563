package dev.roundhouse.operator.trino;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundhouse.api.trino.Generation;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Labels;
import dev.roundhouse.operator.kube.Pods;
import dev.roundhouse.operator.live.SharedSecrets;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes a generation's pods what they should be: there, as many as asked, and as they were made. */
final class PodKeeper {
    /** A pod that a node turns away ends at once, and making it again as fast would only spin. */
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(30);

    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final Blueprint blueprint;
    private final Children children;
    private final Events events;
    private final Clock clock;

    PodKeeper(Blueprint blueprint, Children children, Events events, Clock clock) {
        this.blueprint = blueprint;
        this.children = children;
        this.events = events;
        this.clock = clock;
    }

    /** By name as well as by label, so that a pod whose labels were edited is still found. */
    List<Pod> pods() {
        return children.list(Pod.class).stream()
                .filter(pod -> Pods.name(pod).startsWith(blueprint.name() + "-"))
                .toList();
    }

    void keepCoordinator(PodTemplateSpec template) {
        String name = blueprint.name(Role.COORDINATOR);
        children.get(Pod.class, name).ifPresentOrElse(pod -> repair(pod, template), () -> create(name, template));
    }

    void keepWorkers(PodTemplateSpec template, int replicas) {
        List<Pod> all = pods().stream()
                .filter(pod -> Pods.name(pod).startsWith(blueprint.name(Role.WORKER)))
                .toList();
        List<Pod> staying = all.stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .sorted(Comparator.comparing((Pod pod) -> !Pods.isReady(pod))
                        .thenComparing(pod -> Pods.name(pod).length())
                        .thenComparing(Pods::name))
                .toList();
        staying.stream()
                .skip(replicas)
                .forEach(pod -> children.delete(pod, "ScaledDown", "spec.workers.replicas is " + replicas));
        staying.stream().limit(replicas).forEach(pod -> repair(pod, template));

        // A pod that is on its way out keeps its name, which on a dead node can be for a long time.
        Set<String> taken = all.stream().map(Pods::name).collect(toSet());
        IntStream.iterate(0, index -> index + 1)
                .mapToObj(blueprint::workerName)
                .filter(name -> !taken.contains(name))
                .limit(Math.max(0, replicas - staying.size()))
                .forEach(name -> create(name, template));
    }

    private void create(String name, PodTemplateSpec template) {
        boolean serving = blueprint.generation().phase() == Generation.Phase.Serving;
        // A pod whose labels were removed has left the cache, but is still there.
        Optional<Pod> unlabelled = serving ? children.fetch(Pod.class, name) : Optional.empty();
        if (unlabelled.isPresent()) {
            repair(unlabelled.get(), template);
            return;
        }
        children.create(TrinoPods.pod(blueprint, name, template));
        if (serving) {
            events.normal("PodCreated", "Created Pod " + name);
        }
    }

    private void repair(Pod pod, PodTemplateSpec template) {
        if (pod.isMarkedForDeletion()) {
            return;
        }
        String digest = pod.getMetadata().getAnnotations().get(SharedSecrets.DIGEST_ANNOTATION);
        if (Pods.hasEnded(pod)) {
            if (Instant.parse(pod.getMetadata().getCreationTimestamp())
                    .plus(RETRY_PAUSE)
                    .isBefore(clock.instant())) {
                children.delete(
                        pod, "PodEnded", requireNonNullElse(pod.getStatus().getMessage(), "its containers stopped"));
            }
        } else if (digest != null
                && !digest.equals(template.getMetadata().getAnnotations().get(SharedSecrets.DIGEST_ANNOTATION))) {
            children.delete(pod, "SharedSecretLost", "the shared secret that it was started with is gone");
        } else {
            ObjectNode patch = undoEdits(pod, TrinoPods.pod(blueprint, Pods.name(pod), template));
            if (!patch.isEmpty()) {
                children.patch(pod, patch);
                events.normal("PodRestored", "Undid an edit of Pod " + Pods.name(pod));
            }
        }
    }

    /** A strategic merge patch for the few fields of a pod that can be edited. */
    static ObjectNode undoEdits(Pod actual, Pod wanted) {
        ObjectNode patch = MAPPER.createObjectNode();
        restore(
                patch,
                "/metadata/labels",
                actual.getMetadata().getLabels(),
                wanted.getMetadata().getLabels());
        restore(
                patch,
                "/metadata/annotations",
                actual.getMetadata().getAnnotations(),
                wanted.getMetadata().getAnnotations());
        OwnerReference owner = wanted.getMetadata().getOwnerReferences().getFirst();
        if (!actual.hasOwnerReferenceFor(owner.getUid())) {
            patch.withArray("/metadata/ownerReferences").add(MAPPER.<JsonNode>valueToTree(owner));
        }
        // An admission webhook may have pointed an image at a mirror. Only an edit leaves its manager's mark.
        boolean imageEdited = actual.getMetadata().getManagedFields().stream()
                .filter(entry -> !Labels.MANAGER.equals(entry.getManager()) && entry.getSubresource() == null)
                .anyMatch(entry ->
                        MAPPER.<JsonNode>valueToTree(entry.getFieldsV1()).findValue("f:image") != null);
        if (imageEdited) {
            for (Container container : wanted.getSpec().getContainers()) {
                if (actual.getSpec().getContainers().stream()
                        .anyMatch(found -> found.getName().equals(container.getName())
                                && !found.getImage().equals(container.getImage()))) {
                    patch.withArray("/spec/containers")
                            .addObject()
                            .put("name", container.getName())
                            .put("image", container.getImage());
                }
            }
        }
        return patch;
    }

    private static void restore(ObjectNode patch, String path, Map<String, String> actual, Map<String, String> wanted) {
        wanted.forEach((key, value) -> {
            if (!value.equals(actual.get(key))) {
                patch.withObject(path).put(key, value);
            }
        });
    }
}
