package dev.roundhouse.api.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundhouse.api.common.OnChange;
import dev.roundhouse.api.trino.TrinoClusterSpec;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** With {@code -Droundhouse.generate=true}, the first two tests write the files before they compare them. */
class GeneratedFilesTest {
    private static final Path ROOT = Path.of(System.getProperty("roundhouse.root"));

    static List<Class<? extends HasMetadata>> kinds() {
        return Definitions.KINDS;
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void committedDefinitionIsTheGeneratedOne(Class<? extends HasMetadata> kind) throws IOException {
        assertCommitted(
                "crds/manifests/" + HasMetadata.getPlural(kind) + ".yaml", Definitions.yaml(Definitions.of(kind)));
    }

    @Test
    void committedReferenceIsTheGeneratedOne() throws IOException {
        assertCommitted("docs/resources.md", Reference.of(kinds()));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void everyFieldHasADescription(Class<? extends HasMetadata> kind) {
        Map<String, JsonNode> fields = new TreeMap<>();
        collect(Definitions.schema(Definitions.of(kind)), "", fields);

        assertThat(fields).containsKeys(".spec", ".status.conditions.reason");
        assertThat(fields)
                .allSatisfy((path, field) ->
                        assertThat(field.path("description").asText()).as(path).isNotBlank());
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void everyNumberOfASpecFitsItsJavaType(Class<? extends HasMetadata> kind) {
        Map<String, JsonNode> fields = new TreeMap<>();
        collect(Definitions.schema(Definitions.of(kind)).at("/properties/spec"), "spec", fields);
        fields.values().removeIf(field -> !field.path("type").asText().equals("integer"));

        assertThat(fields).allSatisfy((path, field) -> {
            assertThat(field.path("maximum").asDouble(Double.MAX_VALUE))
                    .as(path)
                    .isLessThanOrEqualTo(Integer.MAX_VALUE);
            assertThat(field.path("minimum").asDouble(-Double.MAX_VALUE))
                    .as(path)
                    .isGreaterThanOrEqualTo(Integer.MIN_VALUE);
        });
    }

    @Test
    void everyFieldOfAClusterDeclaresWhatAnEditDoes() {
        assertThat(TrinoClusterSpec.class.getRecordComponents())
                .allMatch(field -> field.isAnnotationPresent(OnChange.class));
    }

    private static void collect(JsonNode schema, String path, Map<String, JsonNode> fields) {
        Definitions.element(schema).path("properties").properties().forEach(entry -> {
            fields.put(path + "." + entry.getKey(), entry.getValue());
            collect(entry.getValue(), path + "." + entry.getKey(), fields);
        });
    }

    private static void assertCommitted(String name, String generated) throws IOException {
        Path file = ROOT.resolve(name);
        if (Boolean.getBoolean("roundhouse.generate")) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, generated);
        }
        assertThat(file)
                .as("%s is stale: run `make generate`", name)
                .usingCharset(UTF_8)
                .hasContent(generated);
    }
}
