package dev.roundhouse.api.common;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** What every kind of pod lets a user set. */
public interface PodOptions {
    String TEMPLATE_DESCRIPTION =
            "A pod template (metadata and spec) laid over the generated one. Maps merge; containers, volumes, "
                    + "environment variables, mounts and ports merge by their key; other lists are replaced.";

    Resources resources();

    Placement placement();

    @Nullable
    JsonNode podTemplate();
}
