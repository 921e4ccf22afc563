package dev.roundhouse.operator.trino;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundhouse.api.common.OnChange;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.trino.TrinoClusterSpec;
import java.lang.reflect.RecordComponent;

/** The part of a spec that a generation is made from: all but the fields that change live. */
final class Templates {
    private Templates() {}

    static String of(TrinoClusterSpec spec) {
        ObjectNode tree = Json.read(Json.write(spec), ObjectNode.class);
        removeLiveFields(tree, TrinoClusterSpec.class);
        return tree.toString();
    }

    static TrinoClusterSpec parse(String template) {
        return Json.read(template, TrinoClusterSpec.class);
    }

    /** Reads the stored text first, so that a field which a later operator adds, and nobody sets, is no change. */
    static boolean same(String stored, String wanted) {
        return stored.equals(wanted) || of(parse(stored)).equals(wanted);
    }

    private static void removeLiveFields(ObjectNode tree, Class<?> type) {
        for (RecordComponent field : type.getRecordComponents()) {
            OnChange onChange = field.getAnnotation(OnChange.class);
            if (onChange != null && onChange.value() == OnChange.Effect.LIVE) {
                tree.remove(field.getName());
            } else if (field.getType().isRecord() && tree.get(field.getName()) instanceof ObjectNode inner) {
                removeLiveFields(inner, field.getType());
            }
        }
    }
}
