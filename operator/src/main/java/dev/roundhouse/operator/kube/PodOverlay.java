package dev.roundhouse.operator.kube;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a user's pod template over a generated one, as a strategic merge patch would. */
public final class PodOverlay {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** Lists whose items merge, with the field that tells them apart. Other lists are replaced. */
    private static final Map<String, String> MERGE_KEYS = Map.of(
            "containers", "name",
            "initContainers", "name",
            "volumes", "name",
            "env", "name",
            "imagePullSecrets", "name",
            "volumeMounts", "mountPath",
            "ports", "containerPort");

    /** Lists whose items hold one of several alternatives, so that the overlay's item stands in for the other whole. */
    private static final Set<String> WHOLE_ITEMS = Set.of("volumes", "env");

    private PodOverlay() {}

    /**
     * The generated labels and annotations win, since the operator finds its pods by them.
     *
     * @param field where the overlay is in the resource, for errors
     */
    public static PodTemplateSpec apply(PodTemplateSpec generated, @Nullable JsonNode overlay, String field) {
        if (overlay == null) {
            return generated;
        }
        refuseNullItems(overlay, field);
        PodTemplateSpec merged;
        try {
            merged = MAPPER.treeToValue(merge("", MAPPER.valueToTree(generated), overlay), PodTemplateSpec.class);
        } catch (JsonMappingException e) {
            String path = e.getPath().stream()
                    .map(step -> step.getFieldName() == null ? "[]" : "." + step.getFieldName())
                    .collect(joining());
            throw invalid(field + path, "the value has the wrong type");
        } catch (JsonProcessingException e) {
            throw invalid(field, e.getOriginalMessage());
        }
        Stream.concat(
                        merged.getAdditionalProperties().keySet().stream(),
                        merged.getMetadata().getAdditionalProperties().keySet().stream()
                                .map(key -> "metadata." + key))
                .findFirst()
                .ifPresent(unknown -> {
                    throw invalid(field + "." + unknown, "a pod template has no such field");
                });
        return new PodTemplateSpecBuilder()
                .withNewMetadata()
                .addToLabels(merged.getMetadata().getLabels())
                .addToLabels(generated.getMetadata().getLabels())
                .addToAnnotations(merged.getMetadata().getAnnotations())
                .addToAnnotations(generated.getMetadata().getAnnotations())
                .endMetadata()
                .withSpec(merged.getSpec())
                .build();
    }

    private static void refuseNullItems(JsonNode node, String path) {
        node.properties().forEach(field -> refuseNullItems(field.getValue(), path + "." + field.getKey()));
        if (node.isArray()) {
            for (JsonNode item : node) {
                if (item.isNull()) {
                    throw invalid(path, "a list may not hold null");
                }
                refuseNullItems(item, path + "[]");
            }
        }
    }

    private static JsonNode merge(String name, JsonNode base, JsonNode overlay) {
        if (base instanceof ObjectNode object && overlay.isObject()) {
            overlay.properties().stream()
                    .filter(field -> !field.getValue().isNull())
                    .forEach(field -> object.set(
                            field.getKey(), merge(field.getKey(), object.path(field.getKey()), field.getValue())));
            return object;
        }
        String key = MERGE_KEYS.get(name);
        if (key == null || !(base instanceof ArrayNode list) || !overlay.isArray()) {
            return overlay.deepCopy();
        }
        for (JsonNode item : overlay) {
            IntStream.range(0, list.size())
                    .filter(index -> list.get(index).path(key).equals(item.path(key)))
                    .findFirst()
                    .ifPresentOrElse(
                            index -> list.set(
                                    index, WHOLE_ITEMS.contains(name) ? item : merge("", list.get(index), item)),
                            () -> list.add(item.<JsonNode>deepCopy()));
        }
        return list;
    }

    private static ProblemException invalid(String field, String cause) {
        return new ProblemException(new Problem("InvalidPodTemplate", field, cause));
    }
}
