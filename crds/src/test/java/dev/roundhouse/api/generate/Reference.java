package dev.roundhouse.api.generate;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.common.KubernetesField;
import dev.roundhouse.api.common.OnChange;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes the resource reference from the CRDs. */
final class Reference {
    private static final String INTRODUCTION = """
            # Resource reference

            <!-- Generated from the CRDs by `make generate`. -->

            All kinds are in `roundhouse.dev/v1alpha1`, and are namespaced. `kubectl explain` prints the same text.
            For a `TrinoCluster`, "On change" says what an edit does: *live* restarts nothing, *roll* replaces the workers a
            few at a time, and *replace* starts a new generation that takes over once it is ready. [Changes](changes.md) has the steps.
            """;

    private final StringBuilder text = new StringBuilder(INTRODUCTION);
    private final Set<String> rules = new LinkedHashSet<>();
    private boolean withEffects;

    static String of(List<Class<? extends HasMetadata>> kinds) {
        Reference reference = new Reference();
        kinds.forEach(reference::kind);
        return reference.text.toString();
    }

    private void kind(Class<? extends HasMetadata> kind) {
        JsonNode schema = Definitions.schema(Definitions.of(kind));
        Class<?> spec = Definitions.specType(kind);
        withEffects = spec.getRecordComponents()[0].isAnnotationPresent(OnChange.class);
        text.append("\n## %s\n\n%s\n\n"
                .formatted(kind.getSimpleName(), schema.path("description").asText()));
        text.append(
                withEffects
                        ? "| Field | Type | Default | On change | Meaning |\n|---|---|---|---|---|\n"
                        : "| Field | Type | Default | Meaning |\n|---|---|---|---|\n");
        rules.clear();
        collectRules(schema, "");
        fields(schema.at("/properties/spec"), spec, "spec", "", Set.of(spec));

        text.append("\n`kubectl apply` also checks that:\n\n");
        rules.forEach(rule -> text.append("- ").append(rule).append('\n'));

        text.append("\n| Status field | Type | Meaning |\n|---|---|---|\n");
        statusFields(schema.at("/properties/status"), "status");
    }

    private void fields(JsonNode schema, Class<?> type, String path, String effect, Set<Class<?>> enclosing) {
        collectRules(schema, path);
        for (RecordComponent component : type.getRecordComponents()) {
            JsonNode field = schema.path("properties").path(component.getName());
            String fieldPath = path + "." + component.getName();
            OnChange onChange = component.getAnnotation(OnChange.class);
            String fieldEffect =
                    onChange == null ? effect : onChange.value().name().toLowerCase(Locale.ROOT);
            KubernetesField kubernetes = component.getAnnotation(KubernetesField.class);

            List<String> cells = new ArrayList<>(
                    List.of("`" + fieldPath + "`", typeOf(field), defaultOf(schema, component.getName())));
            if (withEffects) {
                cells.add(fieldEffect);
            }
            cells.add(meaning(field) + (kubernetes == null ? "" : " As Kubernetes' `" + kubernetes.value() + "`."));
            text.append("| ").append(String.join(" | ", cells)).append(" |\n");

            collectRules(field, fieldPath);
            Class<?> inner = Definitions.elementType(component.getGenericType());
            if (inner.isRecord() && !enclosing.contains(inner)) {
                Set<Class<?>> deeper = new HashSet<>(enclosing);
                deeper.add(inner);
                fields(Definitions.element(field), inner, elementPath(field, fieldPath), fieldEffect, deeper);
            }
        }
    }

    private void statusFields(JsonNode schema, String path) {
        schema.path("properties").properties().forEach(entry -> {
            JsonNode field = entry.getValue();
            String fieldPath = path + "." + entry.getKey();
            text.append("| `%s` | %s | %s |\n".formatted(fieldPath, typeOf(field), meaning(field)));
            statusFields(Definitions.element(field), elementPath(field, fieldPath));
        });
    }

    private void collectRules(JsonNode schema, String path) {
        for (JsonNode rule : schema.path(Definitions.RULES)) {
            rules.add((path.isEmpty() ? "" : "`" + path + "`: ")
                    + rule.path("message").asText());
        }
    }

    private static String elementPath(JsonNode field, String path) {
        if (field.has("items")) {
            return path + "[]";
        }
        return field.has("additionalProperties") ? path + ".*" : path;
    }

    private static String defaultOf(JsonNode schema, String name) {
        if (schema.path("required")
                .valueStream()
                .anyMatch(required -> required.asText().equals(name))) {
            return "required";
        }
        JsonNode value = schema.path("properties").path(name).path("default");
        return value.isValueNode() ? "`" + value.asText() + "`" : "";
    }

    private static String typeOf(JsonNode field) {
        if (field.has("enum")) {
            return field.get("enum")
                    .valueStream()
                    .map(value -> "`" + value.asText() + "`")
                    .collect(joining(", "));
        }
        if (field.has("items")) {
            return "list of " + typeOf(field.get("items"));
        }
        if (field.has("additionalProperties")) {
            return "map of " + typeOf(field.get("additionalProperties"));
        }
        return field.path("type").asText(field.has("default") ? "integer or percentage" : "quantity");
    }

    private static String meaning(JsonNode field) {
        return field.path("description").asText().replace("*", "\\*").replace("$", "\\$");
    }
}
