package dev.roundhouse.trino.plugin.audit;

import dev.roundhouse.api.audit.QueryRecord;
import dev.roundhouse.api.audit.QueryRecord.Client;
import dev.roundhouse.api.audit.QueryRecord.Failure;
import dev.roundhouse.api.audit.QueryRecord.Outcome;
import dev.roundhouse.api.audit.QueryRecord.Route;
import dev.roundhouse.api.audit.QueryRecord.Statement;
import dev.roundhouse.api.audit.QueryRecord.Usage;
import dev.roundhouse.api.audit.Stamp;
import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.trino.plugin.identity.OperatorPrincipal;
import dev.roundhouse.trino.plugin.identity.ProvenNames;
import io.trino.spi.eventlistener.QueryContext;
import io.trino.spi.eventlistener.QueryMetadata;
import io.trino.spi.resourcegroups.ResourceGroupId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a query when Trino takes it.
 *
 * @param started when it reached the router, or else Trino
 * @param created when it reached Trino
 */
record Arrival(String id, Instant started, Instant created, Client client, Route route, Statement statement) {
    /** Someone who only claims the operator's name, or tries to act under either name, does get a record. */
    static boolean isOurOwn(QueryContext context) {
        return context.getUser().equals(context.getOriginalUser())
                && (context.getUser().equals(RouterIdentity.MONITOR_USER)
                        || (context.getUser().equals(OperatorPrincipal.USER) && isProven(context)));
    }

    static Arrival of(QueryMetadata query, QueryContext context, Instant created, AuditSettings settings) {
        Optional<Stamp> stamp = Stamp.among(context.getClientTags());
        Instant started = stamp.map(found -> found.startOf(created)).orElse(created);
        Route route = new Route(
                stamp.map(Stamp::router).orElse(null),
                stamp.map(Stamp::routerQueryId).orElse(null),
                stamp.map(Stamp::rule).orElse(null),
                settings.group(),
                settings.owner().isEmpty() ? null : settings.owner(),
                settings.generation(),
                "trino",
                context.getResourceGroupId().map(ResourceGroupId::toString).orElse(null),
                stamp.map(Stamp::offloadedFrom)
                        .map(from -> new QueryRecord.Offload(null, null, from))
                        .orElse(null));
        return new Arrival(
                query.getQueryId(), started, created, client(context, stamp), route, statement(query, context));
    }

    private static boolean isProven(QueryContext context) {
        return context.getPrincipal()
                .filter(ProvenNames::isProven)
                .filter(context.getUser()::equals)
                .isPresent();
    }

    private static Client client(QueryContext context, Optional<Stamp> stamp) {
        boolean verified = isProven(context);
        Optional<String> loggedIn =
                verified ? stamp.map(Stamp::authenticatedUser) : Optional.of(context.getOriginalUser());
        return new Client(
                context.getUser(),
                verified,
                loggedIn.filter(name -> !name.equals(context.getUser())).orElse(null),
                context.getGroups().stream().sorted().toList(),
                stamp.map(Stamp::address).or(context::getRemoteClientAddress).orElse(null),
                context.getSource().orElse(null),
                context.getClientTags().stream().sorted().toList());
    }

    private static Statement statement(QueryMetadata query, QueryContext context) {
        String telling = query.getUpdateType().or(query::getPreparedQuery).orElse(query.getQuery());
        return new Statement(
                query.getQuery(),
                query.getPreparedQuery().orElse(null),
                false,
                context.getQueryType()
                        .flatMap(type -> StatementTypes.of(type, telling))
                        .map(Enum::name)
                        .orElse(null),
                List.of(),
                context.getCatalog().orElse(null),
                context.getSchema().orElse(null),
                context.getTimezone(),
                context.getSessionProperties());
    }

    QueryRecord toRecord(
            Outcome outcome, @Nullable Instant ended, @Nullable Failure failure, List<String> tables, Usage inTrino) {
        long inRouter = Duration.between(started, created).toMillis();
        return new QueryRecord(
                id,
                outcome,
                started,
                ended,
                client,
                route,
                new Statement(
                        statement.sql(),
                        statement.preparedSql(),
                        statement.altered(),
                        statement.type(),
                        tables,
                        statement.catalog(),
                        statement.schema(),
                        statement.timeZone(),
                        statement.sessionProperties()),
                failure,
                new Usage(
                        inRouter + inTrino.queuedMillis(),
                        inRouter + inTrino.elapsedMillis(),
                        inTrino.cpuMillis(),
                        inTrino.inputRows(),
                        inTrino.inputBytes(),
                        inTrino.outputRows(),
                        inTrino.outputBytes(),
                        inTrino.writtenRows(),
                        inTrino.writtenBytes(),
                        inTrino.peakMemoryBytes()));
    }
}
