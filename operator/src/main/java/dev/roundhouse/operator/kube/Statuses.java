package dev.roundhouse.operator.kube;

import com.google.common.base.Throwables;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.common.Resource;
import dev.roundhouse.api.common.ResourceStatus;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ErrorStatusUpdateControl;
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

    /** Puts a pass that keeps failing into the status. A single failure is most often a conflict or a busy API server. */
    public static <T extends ResourceStatus, P extends Resource<?, T>> ErrorStatusUpdateControl<P> reportFailure(
            Context<P> context,
            Supplier<P> blank,
            Exception failure,
            Function<List<Condition>, T> status,
            Clock clock) {
        Throwable cause = Throwables.getRootCause(failure);
        if (cause instanceof NamespaceEndingException) {
            return ErrorStatusUpdateControl.<P>noStatusUpdate().withNoRetry();
        }
        if (context.getRetryInfo().filter(retry -> retry.getAttemptCount() >= 2).isEmpty()) {
            return ErrorStatusUpdateControl.defaultErrorProcessing();
        }

        // Only the API server's words are known to quote no secret.
        Problem problem = new Problem(
                "OperatorError",
                "The operator fails on this resource",
                cause instanceof KubernetesClientException refusal && refusal.getStatus() != null
                        ? refusal.getStatus().getMessage()
                        : cause.getClass().getSimpleName() + "; see its log");
        Health health = Health.resting(problem.reason(), "").unless(List.of(problem));
        return report(context.getPrimaryResource(), blank, health, status, new Events(context, clock), clock)
                .getResource()
                .map(ErrorStatusUpdateControl::patchStatus)
                .orElseGet(ErrorStatusUpdateControl::defaultErrorProcessing);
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
