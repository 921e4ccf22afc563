package dev.roundhouse.e2e;

import static dev.roundhouse.e2e.Sandbox.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.roundhouse.e2e.support.Command;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/**
 * The catalog of examples/lake.yaml in a sandbox, with a real PostgreSQL and an S3 server behind it. Both are in one pod
 * that nothing restarts, so a drain has to spare {@link #NODE}. Spark or an audit writer must use the catalog before Trino
 * does, since only they create the database's tables.
 */
public final class Lake {
    public static final String CATALOG = "lake";
    public static final String NODE = "storage";

    /** The value of a TrinoCluster's spec.plugins, for Trino 476. */
    public static final String TRINO_PLUGINS = "[{name: iceberg, image: \"roundhouse/trino-iceberg:476\"}]";

    private static final String EXAMPLE_GROUPS = "groups: [adhoc, etl]";

    private static final String OBJECTS = """
            apiVersion: v1
            kind: Pod
            metadata: {name: lake, labels: {app: lake}}
            spec:
              nodeName: %s
              terminationGracePeriodSeconds: 1
              enableServiceLinks: false
              securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
              volumes: [{name: postgres, emptyDir: {}}, {name: s3, emptyDir: {}}]
              containers:
                - name: postgres
                  image: roundhouse/postgres:1
                  securityContext: {runAsUser: 999, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  volumeMounts: [{name: postgres, mountPath: /tmp}]
                  envFrom: [{secretRef: {name: lake}}]
                  command:
                    - sh
                    - -ec
                    - |
                      echo "$password" >/tmp/password
                      initdb -D /tmp/data -U "$user" --pwfile /tmp/password --no-locale -E UTF8 --no-sync
                      echo 'host all all all scram-sha-256' >/tmp/data/pg_hba.conf
                      exec postgres -D /tmp/data -h '*' -k /tmp -c fsync=off -c jit=off
                - name: s3
                  image: roundhouse/s3:1
                  securityContext: {runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  volumeMounts: [{name: s3, mountPath: /tmp}]
                  envFrom: [{secretRef: {name: lake}}]
                  command:
                    - sh
                    - -ec
                    - |
                      umask 077 # a bucket that others may read is public
                      mkdir -p /tmp/buckets/lake
                      cat >/tmp/s3proxy.properties <<END
                      s3proxy.endpoint=http://0.0.0.0:9000
                      s3proxy.authorization=aws-v4
                      s3proxy.identity=$accessKey
                      s3proxy.credential=$secretKey
                      s3proxy.ignore-unknown-headers=true
                      jclouds.provider=filesystem
                      jclouds.filesystem.basedir=/tmp/buckets
                      END
                      exec java -Xmx192m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar /s3proxy.jar --properties /tmp/s3proxy.properties
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: lake-postgres}
            spec: {selector: {app: lake}, ports: [{port: 5432}]}
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: lake-s3}
            spec: {selector: {app: lake}, ports: [{port: 9000}]}
            """.formatted(NODE);

    private static final String USER = "postgres";
    private static final Map<String, Integer> PORTS = Map.of("lake-postgres", 5432, "lake-s3", 9000);

    private final Sandbox sandbox;
    private final String password = UUID.randomUUID().toString();

    public Lake(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    /** Starts the servers, waits for them, and applies the Catalog for these groups. */
    public void start(String... groups) {
        Command.check("e2e/postgres-image");
        Command.check("e2e/lake-images");
        Command.check(
                "e2e/cluster",
                "load",
                "target/postgres-image.tar",
                "target/s3-image.tar",
                "target/trino-iceberg-image.tar");
        sandbox.putSecret(
                "lake",
                Map.of(
                        "user",
                        USER,
                        "password",
                        password,
                        "accessKey",
                        UUID.randomUUID().toString(),
                        "secretKey",
                        UUID.randomUUID().toString()));
        sandbox.apply(OBJECTS);
        awaitAnswers();
        applyCatalog(groups);
    }

    /** An outage that keeps the data: both Services lead nowhere, and the database ends the connections that it has. */
    public void cutOff() {
        leadServicesTo("nothing");
        PORTS.forEach((service, port) -> patiently(service + " to be out of reach")
                .untilAsserted(() -> assertThatIOException()
                        .isThrownBy(new Client(service + "." + sandbox.name + ".svc:" + port, USER)::connects)));
        endConnections();
    }

    public void endConnections() {
        try (Connection connection =
                connect(sandbox.get(Pod.class, "lake").getStatus().getPodIP())) {
            Client.column(
                    connection,
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public void reconnect() {
        leadServicesTo("lake");
        awaitAnswers();
    }

    public void applyCatalog(String... groups) {
        String example = Sandbox.example("lake.yaml");
        assertThat(example).contains(EXAMPLE_GROUPS);
        sandbox.apply(example.replace(EXAMPLE_GROUPS, "groups: [" + String.join(", ", groups) + "]"));
    }

    private void leadServicesTo(String app) {
        PORTS.keySet()
                .forEach(service -> sandbox.patch(Service.class, service, "spec: {selector: {app: " + app + "}}"));
    }

    private void awaitAnswers() {
        patiently("PostgreSQL").ignoreExceptions().until(this::databaseAnswers);
        patiently("the S3 server").ignoreExceptions().until(this::storeAnswers);
    }

    private Connection connect(String host) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://" + host + ":5432/postgres", USER, password);
    }

    private boolean databaseAnswers() throws SQLException {
        try (Connection connection = connect("lake-postgres." + sandbox.name + ".svc")) {
            return connection.isValid(5);
        }
    }

    /** A request without a key is refused, by a server that is up. */
    private boolean storeAnswers() throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://lake-s3." + sandbox.name + ".svc:9000/lake"))
                .timeout(Duration.ofSeconds(5))
                .build();
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 403;
        }
    }
}
