package dev.roundhouse.e2e.spark;

import static dev.roundhouse.e2e.Sandbox.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.spark.SparkClusterStatus;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Lake;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.load.LoadedCluster;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;

/** The cluster of examples/spark.yaml, and what a person can see of it. */
final class Etl {
    static final String NAME = "etl";

    /** It has a shuffle, and 4950 for an answer. */
    static final String SHUFFLE = "SELECT sum(k) FROM (SELECT DISTINCT id % 100 AS k FROM range(0, 100000, 1, 4))";

    static final String SHUFFLE_ANSWER = "4950";

    /** The quick compiler alone saves CPU at each start. */
    private static final String QUICK = "spec: {jvmOptions: [-XX:TieredStopAtLevel=1]}";

    private static final String NO_OFFLOAD = "spec: {offload: null}";

    private final Sandbox sandbox;

    Etl(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** Spark runs every query itself. */
    void create(String patch) {
        sandbox.applyExample("spark.yaml", QUICK, NO_OFFLOAD, patch);
    }

    /** Returns when both engines serve the catalog of examples/lake.yaml behind one router. */
    void createBesideTrinoOnALake(String patch) {
        besideTrinoOnALake(() -> create(patch));
    }

    /** The same, with the example's offload. */
    void createWithOffload() {
        besideTrinoOnALake(() -> sandbox.applyExample("spark.yaml", QUICK));
    }

    private void besideTrinoOnALake(Runnable create) {
        new Lake(sandbox).start(LoadedCluster.NAME, NAME);
        new LoadedCluster(sandbox)
                .create("spec: {jvmOptions: [-XX:TieredStopAtLevel=1], workers: {replicas: 1}, plugins: %s}"
                        .formatted(Lake.TRINO_PLUGINS));
        create.run();
        awaitSettled();
        sandbox.awaitReady(TrinoCluster.class, LoadedCluster.NAME);
        sandbox.awaitReady(Catalog.class, Lake.CATALOG);
        sandbox.awaitReady(QueryRouter.class, "router");
    }

    /** Someone whose queries the example's router sends to Spark. */
    Client client() {
        return sandbox.client("router").with("clientTags", "spark");
    }

    /** Puts the rule no-events before those of the example. */
    void denyEventsToBo() {
        sandbox.patch(QueryRouter.class, "router", """
                spec:
                  rules:
                    - {name: no-events, match: {users: [bo], tables: [lake.sales.events]}, deny: Not for you.}
                    - {name: spark-sql, match: {clientTags: [spark]}, route: etl}
                    - {name: everyone, route: adhoc}
                """);
        sandbox.awaitReady(QueryRouter.class, "router");
    }

    void patch(String mergePatch) {
        sandbox.patch(SparkCluster.class, NAME, mergePatch);
    }

    SparkClusterStatus status() {
        return sandbox.get(SparkCluster.class, NAME).getStatus();
    }

    /** The name of the only one. */
    String generation() {
        return Iterables.getOnlyElement(status().generations()).name();
    }

    List<Pod> executors() {
        return sandbox.pods("executor").stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .toList();
    }

    List<String> eventReasons() {
        return sandbox.events(SparkCluster.class, NAME).stream()
                .map(Event::getReason)
                .toList();
    }

    String awaitProblem(String reason) {
        return sandbox.awaitProblem(SparkCluster.class, NAME, reason);
    }

    void awaitMessage(String part) {
        sandbox.awaitCondition(
                SparkCluster.class,
                NAME,
                Condition.PROGRESSING,
                condition -> condition.message().contains(part));
    }

    /** The present spec serves, and nothing of an earlier one is left. */
    void awaitSettled() {
        patiently("the cluster to settle").untilAsserted(() -> {
            Sandbox.assertSettled(sandbox.get(SparkCluster.class, NAME));
            assertThat(sandbox.pods("driver").size()).as("driver pods").isEqualTo(1);
        });
    }

    void awaitReplaced(String old) {
        patiently("generation " + old + " to go")
                .until(
                        this::status,
                        status -> status.generations().stream()
                                .noneMatch(generation -> generation.name().equals(old)));
        awaitSettled();
    }
}
