package dev.roundhouse.api.common;

import java.util.List;
import java.util.Optional;

/** What the status of every kind has. */
public interface ResourceStatus {
    String GENERATION_DESCRIPTION = "The generation of the spec that this status is about.";
    String CONDITIONS_DESCRIPTION =
            "Ready: the present spec is in force and a query would run. Progressing: the operator is waiting "
                    + "for something that should come by itself. Degraded: something needs a person.";

    long observedGeneration();

    List<Condition> conditions();

    default Optional<Condition> condition(String type) {
        return conditions().stream()
                .filter(condition -> condition.type().equals(type))
                .findFirst();
    }
}
