package dev.roundhouse.e2e;

import static dev.roundhouse.e2e.Sandbox.manifest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.e2e.support.Command;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the API server refuses, with the strict checking that kubectl asks for. */
@Tag("smoke")
class AdmissionE2e {
    private static final String ROUTE = "authentication: {type: None}, rules: [{name: all, route: adhoc}]";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                                  | spec.version: Required
            {version: 476}                                                      | spec.version
            {version: latest}                                                   | spec.version
            {version: "475"}                                                    | Trino 476 or later
            {version: "476", wokers: {}}                                        | unknown field "spec.wokers"
            {version: "476", group: Ad_Hoc}                                     | spec.group
            {version: "476", rollout: {maxSurge: 0}}                            | can't both be 0
            {version: "476", rollout: {maxSurge: "two"}}                        | a percentage such as 25%
            {version: "476", workers: {autoscaling: {min: 3, max: 2}}}          | min can't be more than max
            {version: "476", upgrade: {verify: {history: 0}}}                   | statements or configMapName is required
            {version: "476", upgrade: {verify: {}}, rollout: {strategy: Recreate}} | a replay needs the old generation
            {version: "476", upgrade: {verify: {}}, suspendAfterIdleSeconds: 60} | a replay needs the old generation
            {version: "476", image: "a b"}                                      | spec.image
            {version: "476", workers: {replicas: -1}}                           | spec.workers.replicas
            {version: "476", workers: {replicas: 99999999999}}                  | spec.workers.replicas
            {version: "476", workers: {resources: {limits: {memory: 2GB}}}}     | spec.workers.resources.limits.memory
            {version: "476", workers: {resources: {limits: {memory: 1Gi}, requests: {memory: 2Gi}}}} | requests.memory must not exceed
            {version: "476", workers: {placement: {tolerations: [{kye: a}]}}}   | spec.workers.placement.tolerations[0].kye
            {version: "476", config: {"a\\nb": c}}                              | spec.config
            {version: "476", config: {discovery.uri: "http://other"}}           | the operator's to set
            {version: "476", coordinator: {config: {catalog.management: static}}} | spec.coordinator.config
            {version: "476", jvmOptions: ["-Da=b\\n-Xmx1m"]}                    | spec.jvmOptions[0]
            {version: "476", files: {jvm.config: -Xmx1m}}                       | spec.files
            {version: "476", plugins: [{name: a, image: b}, {name: a, image: c}]} | plugin names must be unique
            {version: "476", plugins: [{name: ../a, image: b}]}                 | spec.plugins[0].name
            {version: "476", volumeMounts: [{name: a}]}                         | spec.volumeMounts
            {version: "476", volumes: [{name: a, emptyDir: {sizeLimit: ""}}]}   | spec.volumes[0].emptyDir.sizeLimit
            {version: "476", resourceGroups: {rootGroups: [{name: a}], selectors: [{group: a}]}} | hardConcurrencyLimit is required
            {version: "476", resourceGroups: {rootGroups: [{name: a, maxRunning: 1}], selectors: [{group: b}]}} | spec.resourceGroups.selectors
            {version: "476", resourceGroups: {rootGroups: [{name: a, maxRunning: 1, subGroups: [{name: b, maxRunning: 1, softMemoryLimit: 120%}]}], selectors: [{group: a.b}]}} | subGroups[0].softMemoryLimit
            """)
    void refusesACluster(String spec, String message) {
        assertRefused(manifest("TrinoCluster", "adhoc", spec), message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {version: "3.5.6"}                                                      | Spark 4.1 is needed
            {version: 4.1.2, executors: {min: 3, max: 2}}                           | min can't be more than max
            {version: 4.1.2, executor: {}}                                          | unknown field "spec.executor"
            {version: 4.1.2, accelerator: Photon}                                   | spec.accelerator
            {version: 4.1.2, config: {spark.executor.memory: 4g}}                   | the operator's to set
            {version: 4.1.2, config: {sql.ansi.enabled: "false"}}                   | begins with spark.
            {version: 4.1.2, driver: {jvmOptions: [-Xmx1g]}}                        | Spark refuses -Xmx
            {version: 4.1.2, files: {spark-env.sh: a}}                              | spec.files
            {version: 4.1.2, resourceGroups: [{name: a}, {name: a}]}                | must be unique
            {version: 4.1.2, sql: {localFolders: [data]}}                           | spec.sql.localFolders[0]
            {version: 4.1.2, cache: {}}                                             | spec.cache.location: Required
            {version: 4.1.2, cache: {location: /mnt/cache}}                         | a URI is needed
            {version: 4.1.2, cache: {location: "file://mnt/cache"}}                 | a URI is needed
            {version: 4.1.2, cache: {location: "s3://lake/"}}                       | a folder of its own
            {version: 4.1.2, cache: {location: "s3://key:secret@lake/cache"}}       | can't hold a password
            {version: 4.1.2, cache: {location: "s3://lake/a/../*"}}                 | a folder's name
            {version: 4.1.2, cache: {location: "hdfs://n/cache", catalog: lake}}    | has to be on S3
            {version: 4.1.2, config: {spark.sql.cache.location: "s3://lake/cache"}} | the operator's to set
            {version: 4.1.2, connect: {enabled: true}, suspendAfterIdleSeconds: 60} | can't be suspended
            """)
    void refusesASparkCluster(String spec, String message) {
        assertRefused(manifest("SparkCluster", "etl", spec), message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                                      | spec.roots: Required
            {roots: [/data]}                                                        | spec.roots[0]
            {roots: ["file:///"]}                                                   | spec.roots[0]
            {roots: ["s3://key:secret@b"], storage: {s3: {region: r}}}              | spec.roots[0]
            {roots: ["s3://b/a"]}                                                   | needs storage.s3
            {roots: ["hdfs://n/a"], zookeeper: {replicas: 2}}                       | 1, 3 or 5 members
            {roots: ["hdfs://n/a"], zookeeper: {address: "z:1", replicas: 3}}       | don't go with an address
            {roots: ["hdfs://n/a"], zookeeper: {path: sdi}}                         | spec.zookeeper.path
            {roots: ["hdfs://n/a"], files: {settings.json: a}}                      | like hdfs-site.xml
            """)
    void refusesAPushdownCluster(String spec, String message) {
        assertRefused(manifest("PushdownCluster", "storage", spec), message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                                  | spec.connector: Required
            {connector: "tpch WITH ()"}                                         | spec.connector
            {connector: tpch, name: roundhouse}                                 | holds the SqlFunctions
            {connector: tpch, name: system}                                     | Trino's own
            {connector: tpch, properties: {connector.name: hive}}               | spec.properties
            {connector: tpch, groups: []}                                       | spec.groups
            {connector: tpch, secretProperties: {a: {name: b}}}                 | spec.secretProperties.a.key
            {connector: tpch, properties: {a: b}, secretProperties: {a: {name: b, key: c}}} | can't be in both
            {connector: iceberg, iceberg: {warehouse: "gs://b"}}                | exactly one of rest, jdbc and metastore
            {connector: tpch, iceberg: {rest: {uri: "http://r"}}}               | goes with connector: iceberg
            {connector: iceberg, iceberg: {jdbc: {url: "jdbc:postgresql:a"}}}   | need a warehouse
            {connector: iceberg, iceberg: {warehouse: "s3://b", jdbc: {url: "jdbc:postgresql:a"}}} | needs storage.s3
            {connector: iceberg, iceberg: {warehouse: "gs://b", jdbc: {url: "jdbc:postgresql:a?password=b"}}} | put the password in a Secret
            {connector: iceberg, iceberg: {rest: {uri: "http://r"}}, storage: {s3: {region: r, accessKey: {name: a, key: b}}}} | go together
            {connector: tpch, sparkProperties: {a: b}}                          | need the section iceberg or hive
            """)
    void refusesACatalog(String spec, String message) {
        assertRefused(manifest("Catalog", "tpch", spec), message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {rules: [{name: all, route: adhoc}]}                                | spec.authentication: Required
            {authentication: {type: Magic}, rules: [{name: a, route: b}]}       | spec.authentication.type
            {authentication: {type: None}, rules: []}                           | spec.rules
            {authentication: {type: None}, rules: [{name: a}]}                  | exactly one of route and deny
            {authentication: {type: None}, rules: [{name: a, route: b, deny: c}]} | spec.rules[0]
            {authentication: {type: None}, rules: [{name: a, route: b}, {name: a, route: c}]} | rule names must be unique
            {authentication: {type: None}, rules: [{name: a, route: b, match: {user: [c]}}]} | spec.rules[0].match.user
            {ROUTE, port: 70000}                                                | spec.port
            {authentication: {type: Password}, rules: [{name: a, route: b}]}    | password goes with type Password
            {authentication: {type: None}, rules: [{name: a, route: b, match: {users: }}]} | a match needs at least one field
            {authentication: {type: None}, rules: [{name: a, deny: b, match: {tables: [payroll]}}]} | spec.rules[0].match.tables[0]
            {authentication: {type: None}, rules: [{name: a, deny: b, rateLimit: {queriesPerMinute: 1}}]} | only a rule that routes
            {ROUTE, trustedProxies: [ingress]}                                  | spec.trustedProxies[0]
            {ROUTE, groups: [{name: a, fallback: [a]}]}                         | its own fallback
            {ROUTE, groups: [{name: a, external: [{name: b, url: "ftp://c"}]}]} | spec.groups[0].external[0].url
            """)
    void refusesARouter(String spec, String message) {
        assertRefused(manifest("QueryRouter", "router", spec.replace("ROUTE", ROUTE)), message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                          | spec.catalog: Required
            {catalog: lake, schema: Audit}              | spec.schema
            {catalog: lake, schema: information_schema} | Trino's own
            {catalog: lake, table: "a.b"}               | spec.table
            {catalog: lake, retentionDays: 0}           | spec.retentionDays
            {catalog: lake, commitSeconds: 31}          | spec.commitSeconds
            """)
    void refusesAnAuditLog(String spec, String message) {
        assertRefused(manifest("AuditLog", "audit", spec), message);
    }

    @Test
    void refusesANameThatNoServiceCouldHave() {
        for (String name : List.of("a".repeat(64), "1st", "a.b")) {
            assertRefused(manifest("TrinoCluster", name, "version: \"476\""), "metadata.name must be at most 63");
            assertRefused(manifest("QueryRouter", name, "{" + ROUTE + "}"), "metadata.name must be at most 63");
        }
    }

    @Test
    void fillsInTheDefaults() {
        assertThat(tryOut(manifest("TrinoCluster", "adhoc", "version: \"476\""))
                        .<Integer>get("spec", "workers", "replicas"))
                .isEqualTo(1);
        GenericKubernetesResource router = tryOut(manifest("QueryRouter", "router", "{" + ROUTE + "}"));
        assertThat(router.<Integer>get("spec", "replicas")).isEqualTo(2);
        assertThat(router.<Integer>get("spec", "port")).isEqualTo(8080);
    }

    @Test
    void acceptsEveryExample() {
        assertThat(Command.check("kubectl", "apply", "--dry-run=server", "-n", "kube-public", "-f", "examples"))
                .contains("trinocluster.roundhouse.dev/adhoc");
    }

    private static void assertRefused(String manifest, String message) {
        assertThatThrownBy(() -> tryOut(manifest))
                .isInstanceOf(KubernetesClientException.class)
                .hasMessageContaining(message);
    }

    private static GenericKubernetesResource tryOut(String manifest) {
        KubernetesSerialization serialization = Sandbox.CLIENT.getKubernetesSerialization();
        GenericKubernetesResource resource = serialization.convertValue(
                serialization.unmarshal(manifest, Map.class), GenericKubernetesResource.class);
        return Sandbox.CLIENT
                .genericKubernetesResources(resource.getApiVersion(), resource.getKind())
                .inNamespace("kube-public")
                .resource(resource)
                .dryRun()
                .fieldValidation(Validation.STRICT)
                .create();
    }
}
