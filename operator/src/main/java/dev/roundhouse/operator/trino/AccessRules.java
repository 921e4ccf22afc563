package dev.roundhouse.operator.trino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.resourcegroups.ResourceGroups;

/** A user's rules for Trino's file-based access control, behind those that the operator and the routers need. */
final class AccessRules {
    static final String RULES_FILE = "access-rules.json";
    static final String PROPERTIES_FILE = "access-rules.properties";

    /** The first rule that matches decides, so these go first. No client can have the operator's name. */
    private static final String OURS =
            """
            {
              "catalogs": [{"user": "OPERATOR", "allow": "owner"}],
              "tables": [{"user": "OPERATOR", "catalog": "system", "privileges": ["SELECT"]}],
              "system_session_properties": [{"user": "OPERATOR", "allow": true}],
              "queries": [{"user": "OPERATOR", "allow": ["execute", "view"]}, {"user": "MONITOR", "allow": ["view"]}],
              "principals": [{"principal": "OPERATOR", "user": "OPERATOR", "allow": true}, {"principal": "MONITOR", "user": "MONITOR", "allow": true}],
              "system_information": [{"user": "MONITOR", "allow": ["read"]}]
            }""".replace("OPERATOR", ResourceGroups.RESERVED_GROUP).replace("MONITOR", RouterIdentity.MONITOR_USER);

    /** Sections that need a rule of ours even where the user has none, with what their absence means to Trino. */
    private static final String WHEN_ABSENT = """
            {"catalogs": [{"allow": "all"}], "system_information": []}""";

    private AccessRules() {}

    static String json(JsonNode accessControl) {
        ObjectNode rules = Json.read(WHEN_ABSENT, ObjectNode.class);
        accessControl.properties().stream()
                .filter(section -> !section.getValue().isNull())
                .forEach(section -> rules.set(section.getKey(), section.getValue()));
        Json.read(OURS, ObjectNode.class).properties().forEach(section -> {
            // Anything but a list is left for Trino to refuse.
            if (rules.get(section.getKey()) instanceof ArrayNode theirs) {
                rules.set(section.getKey(), ((ArrayNode) section.getValue()).addAll(theirs));
            }
        });
        return rules.toPrettyString();
    }
}
