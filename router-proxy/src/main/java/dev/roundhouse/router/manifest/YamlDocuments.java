package dev.roundhouse.router.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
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
        } catch (YAMLException | IllegalArgumentException e) {
            throw new InvalidManifestException(
                    e.getCause() instanceof CharacterCodingException
                            ? "the file is not UTF-8 text"
                            : "the file is not valid YAML: " + e.getMessage());
        }
        return documents;
    }

    private static final class TreeConstructor extends SafeConstructor {
        TreeConstructor(LoaderOptions options) {
            super(options);
            yamlConstructors.put(Tag.TIMESTAMP, new ConstructYamlStr());
        }

        @Override
        protected Object constructObject(Node node) {
            if (node.isTwoStepsConstruction()) {
                throw new InvalidManifestException(
                        "line " + (node.getStartMark().getLine() + 1), "an anchor contains its own alias");
            }
            return super.constructObject(node);
        }
    }
}
