package dev.roundhouse.operator.kube;

import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.common.Resource;
import dev.roundhouse.api.common.ResourceStatus;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Ends a pass: writes the status if it changed, with an Event for each new problem and for becoming ready. */
public final class Statuses {
    private static final Duration RECHECK = Duration.ofSeconds(15);

    private Statuses() {}

    public static <T extends ResourceStatus, P extends Resource<?, T>> UpdateControl<P> report(
            P resource,
            Supplier<P> blank,
            Health health,
            Function<List<Condition>, T> status,
            Events events,
            Clock clock) {
        List<Condition> before =
                resource.status().map(ResourceStatus::conditions).orElse(List.of());
        T after = status.apply(health.conditions(resource.getMetadata().getGeneration(), before, clock.instant()));

        UpdateControl<P> control = UpdateControl.noUpdate();
        if (!resource.status().equals(Optional.of(after))) {
            announce(before, after.conditions(), events);
            P update = blank.get();
            update.setMetadata(new ObjectMetaBuilder()
                    .withName(resource.getMetadata().getName())
                    .withNamespace(resource.getMetadata().getNamespace())
                    .withUid(resource.getMetadata().getUid())
                    .build());
            update.setStatus(after);
            control = UpdateControl.patchStatus(update);
        }
        return health.unsettled() ? control.rescheduleAfter(RECHECK) : control;
    }

    private static void announce(List<Condition> before, List<Condition> after, Events events) {
        for (Condition now : after) {
            Optional<Condition> held = before.stream()
                    .filter(was -> was.type().equals(now.type()) && was.holds())
                    .findFirst();
            if (now.holds()
                    && now.type().equals(Condition.DEGRADED)
                    && held.filter(was -> was.message().equals(now.message())).isEmpty()) {
                events.warning(now.reason(), now.message());
            }
            if (now.holds() && now.type().equals(Condition.READY) && held.isEmpty()) {
                events.normal(Condition.READY, now.message());
            }
        }
    }
}
