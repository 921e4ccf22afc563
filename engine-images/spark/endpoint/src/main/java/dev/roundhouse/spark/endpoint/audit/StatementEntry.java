package dev.roundhouse.spark.endpoint.audit;

import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.Stamp;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.RulingAnswer;
import dev.roundhouse.spark.endpoint.client.Caller;
import dev.roundhouse.spark.endpoint.client.ClientRequest;
import dev.roundhouse.spark.endpoint.client.Placement;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.prepared.PreparedStatements;
import dev.roundhouse.spark.endpoint.progress.ProgressListener;
import dev.roundhouse.spark.endpoint.query.Query;
import dev.roundhouse.spark.endpoint.query.Status;
import dev.roundhouse.spark.endpoint.statement.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A statement that came to the SQL port. */
record StatementEntry(Query query, ProgressListener listener) implements Entry {
    @Override
    public String id() {
        return query.id();
    }

    @Override
    public Status status() {
        return query.status().with(query.progress().ownFigures());
    }

    @Override
    public boolean isOver() {
        return query.isOver();
    }

    @Override
    public void stop(Failure reason) {
        query.stop(reason);
    }

    @Override
    public void release() {
        listener.forget(id());
    }

    @Override
    public QueryRecord record(Status status, AuditSettings settings) {
        Optional<Stamp> stamp = Stamp.among(query.request().tags());
        Instant created = query.created();
        Instant started = stamp.map(found -> found.startOf(created)).orElse(created);
        Optional<RulingAnswer> answer = query.trace().answer();
        Placement placement = query.trace().placement();
        QueryRecord.Route route = new QueryRecord.Route(
                stamp.map(Stamp::router).orElse(null),
                stamp.map(Stamp::routerQueryId).orElse(null),
                answer.isPresent()
                        ? answer.get().rule()
                        : stamp.map(Stamp::rule).orElse(null),
                settings.group(),
                settings.owner(),
                settings.generation(),
                placement.engine(),
                status.group(),
                placement.reason() == null
                        ? null
                        : new QueryRecord.Offload(placement.reason(), placement.trinoQueryId(), null));
        return Records.of(id(), status, started, Duration.between(started, created), client(stamp), route, statement());
    }

    /** Not from planning, which it may never reach: the text tells whether the parameters are secret. */
    @Override
    public Optional<String> preparedSql() {
        return new PreparedStatements(query.request()).textOf(query.request().sql());
    }

    private QueryRecord.Client client(Optional<Stamp> stamp) {
        ClientRequest request = query.request();
        Caller caller = request.caller();
        return new QueryRecord.Client(
                caller.user(),
                caller.verified(),
                caller.verified() ? stamp.map(Stamp::authenticatedUser).orElse(null) : null,
                caller.groups().stream().sorted().toList(),
                stamp.map(Stamp::address).orElse(request.address()),
                request.source().isEmpty() ? null : request.source(),
                request.tags());
    }

    private QueryRecord.Statement statement() {
        ClientRequest request = query.request();
        Trace trace = query.trace();
        Map<String, String> properties = new HashMap<>();
        request.properties().forEach(property -> properties.put(property.getKey(), property.getValue()));
        properties.putAll(trace.forced());
        return new QueryRecord.Statement(
                request.sql(),
                null,
                false,
                trace.type().map(Enum::name).orElse(null),
                Records.names(trace.tables()),
                request.catalog().orElse(null),
                request.schema().orElse(null),
                request.timeZone().orElse(null),
                properties);
    }
}
