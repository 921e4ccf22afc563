package dev.roundhouse.api.trino;

import dev.roundhouse.api.common.PodOptions;
import java.util.List;
import java.util.Map;

/** What the coordinator and the workers can each have of their own. */
public interface RoleSpec extends PodOptions {
    Map<String, String> config();

    List<String> jvmOptions();
}
