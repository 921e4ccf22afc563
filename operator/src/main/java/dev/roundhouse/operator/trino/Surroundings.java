package dev.roundhouse.operator.trino;

import dev.roundhouse.operator.catalog.ClusterCatalogs;
import dev.roundhouse.operator.function.ClusterFunctions;
import dev.roundhouse.operator.kube.Children;
import dev.roundhouse.operator.kube.Events;
import dev.roundhouse.operator.kube.Installation;
import dev.roundhouse.operator.kube.PodDiagnosis;
import dev.roundhouse.operator.kube.UserSecrets;
import dev.roundhouse.operator.live.SharedSecrets;
import dev.roundhouse.operator.tls.Certificates;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Clock;
import java.util.function.Function;

/** What the generations of one pass share. */
record Surroundings(
        Context<?> context, Children children, Events events, Function<String, ForGroup> forGroup, Services services) {
    /** What the other resources of the namespace ask of a generation in one group. */
    record ForGroup(ClusterCatalogs catalogs, ClusterFunctions functions, boolean routerRequired) {}
    /** What outlasts a pass. */
    record Services(
            Installation installation,
            UserSecrets userSecrets,
            SharedSecrets sharedSecrets,
            Certificates certificates,
            PodDiagnosis diagnosis,
            Clock clock) {
        Services(Installation installation, UserSecrets userSecrets, Clock clock) {
            this(
                    installation,
                    userSecrets,
                    new SharedSecrets(),
                    new Certificates(clock),
                    new PodDiagnosis(userSecrets, clock),
                    clock);
        }
    }

    Clock clock() {
        return services.clock();
    }
}
