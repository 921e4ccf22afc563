package dev.roundhouse.api.audit;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of one query. The engine that ran it makes the record, and a router that of a query which no
 * managed engine ran.
 *
 * @param id unique among all records
 * @param started when it reached the router, or else the engine
 * @param ended absent while it is live
 */
public record QueryRecord(
        String id,
        Outcome outcome,
        Instant started,
        @Nullable Instant ended,
        Client client,
        Route route,
        Statement statement,
        @Nullable Failure failure,
        Usage usage) {
    public enum Outcome {
        QUEUED,
        RUNNING,
        FINISHED,
        FAILED,
        /** By its client, who may have just gone away, or by someone who killed it. */
        CANCELED,
        /** By a router's rule, or by the engine's access control. */
        DENIED,
        /** For a rate limit, a full queue, or want of a cluster. */
        REJECTED,
        /** Handed to an external cluster, whose outcome nobody reports. */
        FORWARDED;

        public boolean isLive() {
            return this == QUEUED || this == RUNNING;
        }
    }

    /**
     * Who sent it, and from where.
     *
     * @param verified whether a router proved the name
     * @param authenticatedUser who logged in, if that is not the user
     */
    public record Client(
            String user,
            boolean verified,
            @Nullable String authenticatedUser,
            List<String> groups,
            @Nullable String address,
            @Nullable String source,
            List<String> tags) {}

    /**
     * The way that it took, as far as it came.
     *
     * @param routerQueryId the id that its client saw while it waited in the router
     * @param engine trino or spark. It is trino for a statement of a Spark cluster's that Trino answered
     * @param offload absent unless a Spark cluster that has offload took part
     */
    public record Route(
            @Nullable String router,
            @Nullable String routerQueryId,
            @Nullable String rule,
            @Nullable String group,
            @Nullable String cluster,
            @Nullable String generation,
            @Nullable String engine,
            @Nullable String resourceGroup,
            @Nullable Offload offload) {
        public Route(
                @Nullable String router,
                @Nullable String routerQueryId,
                @Nullable String rule,
                @Nullable String group,
                @Nullable String cluster,
                @Nullable String generation,
                @Nullable String engine,
                @Nullable String resourceGroup) {
            this(router, routerQueryId, rule, group, cluster, generation, engine, resourceGroup, null);
        }
    }

    /**
     * Ties a statement in Spark SQL to its translation, which has a record of its own with what it cost on Trino.
     *
     * @param reason why the statement ran where it did
     * @param to the id of its translation, if Trino took one
     * @param from in a translation's record, the id of the statement
     */
    public record Offload(
            @Nullable String reason,
            @Nullable String to,
            @Nullable String from) {}

    /**
     * What was asked, and in which session.
     *
     * @param preparedSql what an EXECUTE ran
     * @param altered whether a text or a property was masked or cut, so that it would no longer mean the same
     * @param type the name of a {@link dev.roundhouse.api.router.StatementType}, if it is known
     * @param tables those read or written, as catalog.schema.table
     */
    public record Statement(
            String sql,
            @Nullable String preparedSql,
            boolean altered,
            @Nullable String type,
            List<String> tables,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String timeZone,
            Map<String, String> sessionProperties) {
        public Statement withText(String newSql, @Nullable String newPreparedSql) {
            boolean same = newSql.equals(sql) && Objects.equals(newPreparedSql, preparedSql);
            return new Statement(
                    newSql,
                    newPreparedSql,
                    altered || !same,
                    type,
                    tables,
                    catalog,
                    schema,
                    timeZone,
                    sessionProperties);
        }
    }

    /** The name is that of one of Trino's error codes. */
    public record Failure(String name, String message) {}

    /**
     * What it cost. A figure that its engine does not give is 0.
     *
     * @param queuedMillis in the router and in the engine
     */
    public record Usage(
            long queuedMillis,
            long elapsedMillis,
            long cpuMillis,
            long inputRows,
            long inputBytes,
            long outputRows,
            long outputBytes,
            long writtenRows,
            long writtenBytes,
            long peakMemoryBytes) {
        public static Usage ofTime(long queuedMillis, long elapsedMillis) {
            return new Usage(queuedMillis, elapsedMillis, 0, 0, 0, 0, 0, 0, 0, 0);
        }
    }

    public QueryRecord with(Statement newStatement) {
        return new QueryRecord(id, outcome, started, ended, client, route, newStatement, failure, usage);
    }

    @Override
    public String toString() {
        return id + " " + outcome;
    }
}
