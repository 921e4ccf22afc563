package dev.roundhouse.router.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;

/** YAML as kubectl reads it. Jackson's own YAML parser would take an alias for a plain string. */
final class YamlDocuments {
    private YamlDocuments() {}

    static List<JsonNode> parse(byte[] content, ObjectMapper mapper) {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        List<JsonNode> documents = new ArrayList<>();
        try {
            for (Object document : new Yaml(new TreeConstructor(options)).loadAll(new ByteArrayInputStream(content))) {
                documents.add(mapper.valueToTree(document));
            }
        } catch (MarkedYAMLException e) {
            Mark mark = e.getProblemMark();
            throw new InvalidManifestException(
                    "line %d, column %d".formatted(mark.getLine() + 1, mark.getColumn() + 1), e.getProblem());
        } catch (YAMLException e) {
            throw new InvalidManifestException(
                    e.getCause() instanceof CharacterCodingException
                            ? "the file is not UTF-8 text"
                            : "the file is not valid YAML: " + e.getMessage());
        } catch (IllegalArgumentException | ClassCastException e) {
            throw new InvalidManifestException("the file is not valid YAML: a value does not fit its tag");
        }
        return documents;
    }

    private static final class TreeConstructor extends SafeConstructor {
        TreeConstructor(LoaderOptions options) {
            super(options);
            yamlConstructors.put(Tag.TIMESTAMP, new ConstructYamlStr());
        }

        @Override
        protected void constructMapping2ndStep(MappingNode node, Map<Object, Object> fields) {
            super.constructMapping2ndStep(node, fields);
            if (fields.containsKey(null)) {
                throw mistake(node, "a field has no name");
            }
        }

        @Override
        protected Object constructObject(Node node) {
            if (node.isTwoStepsConstruction()) {
                throw mistake(node, "an anchor contains its own alias");
            }
            return super.constructObject(node);
        }

        private static InvalidManifestException mistake(Node node, String problem) {
            return new InvalidManifestException("line " + (node.getStartMark().getLine() + 1), problem);
        }
    }
}
