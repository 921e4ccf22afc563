package dev.roundhouse.e2e.changes;

import static dev.roundhouse.e2e.Sandbox.manifest;
import static dev.roundhouse.e2e.Sandbox.patiently;

import dev.roundhouse.e2e.Client;
import dev.roundhouse.e2e.Sandbox;
import dev.roundhouse.e2e.load.Check;
import dev.roundhouse.e2e.load.Checks;
import dev.roundhouse.e2e.support.Command;
import io.trino.jdbc.TrinoConnection;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A real PostgreSQL in the sandbox, behind the catalog shop, with two logins that take turns. */
final class Database {
    static final String CATALOG = "shop";

    static final Check READ = Check.of("PostgreSQL", "SELECT sum(id * price) FROM shop.public.items", "676700");

    /** The window's stage goes to the nodes that were chosen at the start, when a drain may be well under way. */
    static final Check LATE_STAGES = lateProbe(
            "late stages",
            "SELECT row_number() OVER (PARTITION BY n % 10 ORDER BY n) FROM TABLE(sequence(1, 1000)) AS t(n)",
            "101000");

    /** Its splits are pinned to the nodes that there were at the start. */
    static final Check LATE_TPCH = lateProbe("late tpch scan", "SELECT custkey FROM tpch.tiny.customer", "10100");

    private static final String OBJECTS = """
            apiVersion: v1
            kind: Pod
            metadata: {name: postgres, labels: {app: postgres}}
            spec:
              terminationGracePeriodSeconds: 1
              securityContext: {runAsNonRoot: true, runAsUser: 999, seccompProfile: {type: RuntimeDefault}}
              volumes: [{name: tmp, emptyDir: {}}]
              containers:
                - name: postgres
                  image: roundhouse/postgres:1
                  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                  volumeMounts: [{name: tmp, mountPath: /tmp}]
                  command:
                    - sh
                    - -ec
                    - |
                      echo %s >/tmp/password
                      initdb -D /tmp/data -U postgres --pwfile /tmp/password --no-locale -E UTF8 --no-sync
                      echo 'host all all all scram-sha-256' >/tmp/data/pg_hba.conf
                      exec postgres -D /tmp/data -h '*' -k /tmp -c fsync=off -c jit=off
            ---
            apiVersion: v1
            kind: Service
            metadata: {name: postgres}
            spec: {selector: {app: postgres}, ports: [{port: 5432}]}
            """;

    private static final String SCHEMA = """
            CREATE TABLE items AS SELECT id::bigint, 2 * id::bigint AS price FROM generate_series(1, 100) AS id;
            CREATE TABLE pace AS SELECT false AS hurried;
            CREATE FUNCTION slowly() RETURNS SETOF items LANGUAGE plpgsql AS $$
            BEGIN
              FOR second IN 1..%d LOOP
                PERFORM pg_sleep(1);
                EXIT WHEN second >= %d AND (SELECT hurried FROM pace);
              END LOOP;
              RETURN QUERY SELECT * FROM items;
            END $$;
            CREATE VIEW slow_items AS SELECT * FROM slowly();
            CREATE VIEW caller AS SELECT session_user::text AS login, current_setting('application_name') AS application;
            GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC;
            CREATE ROLE blue;
            CREATE ROLE green;
            """.formatted(Checks.LONG.toSeconds(), Checks.SHORTEST_LONG.toSeconds());

    private final Sandbox sandbox;
    private final String password = UUID.randomUUID().toString();

    Database(Sandbox sandbox) {
        this.sandbox = sandbox;
    }

    void start() throws SQLException {
        Command.check("e2e/postgres-image");
        Command.check("e2e/cluster", "load", "target/postgres-image.tar");
        sandbox.apply(OBJECTS.formatted(password));
        patiently("PostgreSQL")
                .ignoreExceptions()
                .until(() -> execute("SELECT 1").size() == 1);
        execute(SCHEMA);
        handOut("blue");
        applyCatalog("first");
    }

    /** @param application what PostgreSQL is told of its caller */
    void applyCatalog(String application) {
        sandbox.apply(manifest("Catalog", CATALOG, """
                connector: postgresql
                properties: {connection-url: "%s?ApplicationName=%s"}
                secretProperties:
                  connection-user: {name: shop, key: user}
                  connection-password: {name: shop, key: password}
                """.formatted(url(), application)));
    }

    /** Gives the login a new password, and puts both into the catalog's Secret. */
    void handOut(String login) throws SQLException {
        String secret = UUID.randomUUID().toString();
        execute("ALTER ROLE " + login + " LOGIN PASSWORD '" + secret + "'");
        sandbox.putSecret("shop", Map.of("user", login, "password", secret));
    }

    /** Returns how many sessions it still had. */
    int revoke(String login) throws SQLException {
        execute("ALTER ROLE " + login + " NOLOGIN PASSWORD NULL");
        return execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + login + "'")
                .size();
    }

    void hurry(boolean hurried) throws SQLException {
        execute("UPDATE pace SET hurried = " + hurried);
    }

    /**
     * Trino starts a join's probe side when the build side has all of its splits. Here the scan of items gets none until
     * the slow view has given it a dynamic filter.
     */
    private static Check lateProbe(String name, String probe, String answer) {
        String join = """
                SELECT sum(price) FROM (%s) AS probe(id)
                JOIN (SELECT id, items.price FROM shop.public.items JOIN shop.public.slow_items USING (id)) USING (id)""".formatted(probe);
        return new Check(name, true, attempt -> {
            Map.of(
                            "join_reordering_strategy", "NONE",
                            "join_distribution_type", "PARTITIONED",
                            "shop.join_pushdown_enabled", "false",
                            "shop.dynamic_filtering_wait_timeout", "1m")
                    .forEach(attempt.connection().unwrap(TrinoConnection.class)::setSessionProperty);
            attempt.expect(join, answer);
        });
    }

    private List<String> execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url(), "postgres", password)) {
            return Client.column(connection, sql);
        }
    }

    private String url() {
        return "jdbc:postgresql://postgres." + sandbox.name + ".svc:5432/postgres";
    }
}
