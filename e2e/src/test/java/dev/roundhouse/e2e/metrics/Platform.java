package dev.roundhouse.e2e.metrics;

import static dev.roundhouse.e2e.Sandbox.manifest;

import dev.roundhouse.api.auditlog.AuditLog;
import dev.roundhouse.api.catalog.Catalog;
import dev.roundhouse.api.common.Condition;
import dev.roundhouse.api.pushdown.PushdownCluster;
import dev.roundhouse.api.router.QueryRouter;
import dev.roundhouse.api.spark.SparkCluster;
import dev.roundhouse.api.trino.TrinoCluster;
import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Lake;
import dev.roundhouse.e2e.Sandbox;
import java.io.IOException;
import java.nio.file.Path;

/** One of everything that has metrics, each as small as it can be. */
final class Platform {
    static final String USER = "marguerite";

    private static final String ROUTER = """
            replicas: 1
            authentication: {type: Password, password: {secretName: users}}
            groups: [{name: adhoc, maxRunning: 2}]
            rules:
              - {name: no-customers, match: {clientTags: [trino], tables: ["tpch.*.customer"]}, deny: Customers are private.}
              - {name: to-trino, match: {clientTags: [trino]}, route: adhoc}
              - {name: to-spark, route: etl}
            """;

    /** A user's second query waits in Trino, and the third in the router. */
    private static final String TRINO = """
            version: "476"
            jvmOptions: [-XX:TieredStopAtLevel=1]
            coordinator: {resources: {requests: {cpu: 100m}, limits: {memory: 2Gi}}}
            workers: {resources: {requests: {cpu: 100m}, limits: {memory: 2Gi}}}
            config: {query.client.timeout: 90s, sink.max-buffer-size: 1MB, exchange.max-buffer-size: 1MB}
            resourceGroups:
              rootGroups:
                - name: people
                  softMemoryLimit: 80%
                  hardConcurrencyLimit: 10
                  maxQueued: 10
                  subGroups: [{name: "${USER}", softMemoryLimit: 80%, hardConcurrencyLimit: 1, maxQueued: 10}]
              selectors: [{group: "people.${USER}"}]
            """;

    private static final String SPARK = """
            version: "4.1.2"
            jvmOptions: [-XX:TieredStopAtLevel=1]
            pushdown: storage
            cache: {location: "s3://lake/cache"}
            driver: {resources: {requests: {cpu: 100m}, limits: {memory: 1536Mi}}}
            executors: {min: 1, max: 1, resources: {requests: {cpu: 100m}, limits: {memory: 2Gi}}}
            """;

    private Platform() {}

    /** Gives a client who has logged in, and whose queries go to Spark unless they have the tag trino. */
    static Client start(Sandbox sandbox, Path folder) throws IOException {
        new Lake(sandbox).start("etl");
        sandbox.putSecret("users", "password.db", USER + ":" + Sandbox.PASSWORD_HASH);
        sandbox.applyExample("pushdown.yaml", """
                spec:
                  placement: {architecture: any, nodeSelector: {kubernetes.io/hostname: storage}}
                  zookeeper: {replicas: 1}
                  jvmOptions: [-XX:TieredStopAtLevel=1]
                """);
        sandbox.apply(manifest("AuditLog", "audit", "{catalog: lake, commitSeconds: 5}")
                + manifest("QueryRouter", "router", ROUTER)
                + manifest("Catalog", "tpch", "{connector: tpch}")
                + manifest("TrinoCluster", "adhoc", TRINO));
        // Spark's pods would see the servers' Secret up to a minute late, if they were there first.
        sandbox.awaitReady(PushdownCluster.class, "storage");
        sandbox.apply(manifest("SparkCluster", "etl", SPARK));
        sandbox.awaitReady(TrinoCluster.class, "adhoc");
        sandbox.awaitReady(SparkCluster.class, "etl");
        sandbox.awaitReady(Catalog.class, "tpch");
        sandbox.awaitReady(AuditLog.class, "audit");
        sandbox.awaitCondition(
                QueryRouter.class,
                "router",
                Condition.READY,
                ready -> ready.message().equals("Routing to adhoc, etl"));

        return sandbox.login("router", USER, folder);
    }
}
