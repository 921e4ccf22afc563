package dev.roundhouse.api.common;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The spec of a resource that clusters load while they run. */
public interface LiveSpec {
    @Nullable
    List<String> groups();

    default boolean isFor(String group) {
        List<String> groups = groups();
        return groups == null || groups.contains(group);
    }
}
