package dev.roundhouse.spark.endpoint.statement;

import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.spark.endpoint.cache.CacheLocation;
import dev.roundhouse.spark.endpoint.client.Answer;
import dev.roundhouse.spark.endpoint.client.Caller;
import dev.roundhouse.spark.endpoint.client.ClientRequest;
import dev.roundhouse.spark.endpoint.client.Listing;
import dev.roundhouse.spark.endpoint.client.OwnStatement;
import dev.roundhouse.spark.endpoint.metadata.JdbcMetadata;
import dev.roundhouse.spark.endpoint.offload.Dispatch;
import dev.roundhouse.spark.endpoint.offload.Offloads;
import dev.roundhouse.spark.endpoint.prepared.PreparedStatements;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.endpoint.session.ClientSession;
import dev.roundhouse.spark.endpoint.session.PropertyStatements;
import dev.roundhouse.spark.endpoint.session.Sessions;
import dev.roundhouse.spark.endpoint.session.UseStatements;
import dev.roundhouse.spark.guard.CheckedStatement;
import dev.roundhouse.spark.guard.Reach;
import dev.roundhouse.spark.guard.Routers;
import dev.roundhouse.spark.guard.Ruling;
import dev.roundhouse.spark.results.types.ClientTypes;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.util.StringUtils;
import org.apache.spark.sql.execution.command.ShowCatalogsCommand;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Takes one statement from its text to a {@link Step}: who answers it, and whether the guard and the router allow it. */
public final class Planner {
    /** What all statements share. */
    public record Services(
            Sessions sessions,
            CacheLocation cache,
            Routers routers,
            BiConsumer<Caller, Reach> auditGuard,
            JdbcMetadata metadata,
            Offloads offloads,
            Executions executions) {}

    private static final class TurnNeeded extends RuntimeException {}

    private final Services services;
    private final Sessions sessions;
    private final String id;
    private final ClientRequest request;
    private final Progress progress;
    private final Consumer<ClientSession> onSession;
    private final PreparedStatements prepared;
    private final Ruling ruling;
    private final Trace trace;

    /** The consumer sees each session once its properties are in force. */
    public Planner(
            Services services,
            String id,
            ClientRequest request,
            Progress progress,
            Trace trace,
            Consumer<ClientSession> onSession) {
        this.services = services;
        this.sessions = services.sessions();
        this.id = id;
        this.request = request;
        this.progress = progress;
        this.trace = trace;
        this.onSession = onSession;
        this.prepared = new PreparedStatements(request);
        this.ruling =
                new Rulings(services.routers().rulingFor(request.rulingOrder().orElse(null), trace::answered));
    }

    /** Each call starts afresh. The step must run on the same thread, whose active session it has set. */
    public Step plan() {
        return plan(() -> {});
    }

    /** As {@link #plan()}, but empty if planning would itself take jobs, as finding the columns of a path does. */
    public Optional<Step> planWithoutJobs() {
        try {
            return Optional.of(plan(() -> {
                throw new TurnNeeded();
            }));
        } catch (TurnNeeded e) {
            return Optional.empty();
        }
    }

    private Step plan(Runnable beforeJobs) {
        ClientSession session = sessions.open(request, trace.forced());
        String sql =
                prepared.executed(request.sql(), session.backslashEscapes()).orElse(request.sql());
        Optional<String> described = prepared.described(sql);
        Nesting.check(described.orElse(sql));
        Statelessness.check(sql);
        Optional<OwnStatement> own = prepared.recognise(sql)
                .or(() -> new UseStatements(session, sessions.catalogs()).recognise(sql))
                .or(() -> new PropertyStatements(session, sessions.rules(), sessions.guard()).recognise(sql))
                .or(() -> services.metadata().recognise(sql, session));
        if (own.isPresent()) {
            SparkFacts facts = own.get().facts();
            trace.found(facts.type(), facts.tables());
            return !ruling.confirm(facts).isEmpty()
                    ? plan(beforeJobs)
                    : new Step(Step.Kind.LOOK_UP, own.get().answer());
        }

        session.applyProperties();
        onSession.accept(session);
        session.applyCatalogAndSchema();
        LogicalPlan parsed = sessions.guard().parse(session.spark(), described.orElse(sql));
        Statelessness.check(parsed);
        services.cache().requireFor(parsed);
        CheckedStatement checked = described.isPresent()
                ? sessions.guard().describe(session.spark(), parsed, ruling, beforeJobs)
                : sessions.guard().check(session.spark(), parsed, ruling, beforeJobs);
        if (!checked.forcedProperties().isEmpty()) {
            return plan(beforeJobs);
        }
        // Analysis may have revealed a command that was behind IDENTIFIER().
        Statelessness.check(checked.plan());
        if (described.isPresent()) {
            return new Step(Step.Kind.LOOK_UP, () -> describeOutput(checked.plan()));
        }
        if (parsed instanceof ShowCatalogsCommand command) {
            return new Step(Step.Kind.LOOK_UP, () -> showCatalogs(command));
        }
        Dispatch dispatch = services.offloads().dispatch(id, session, progress, trace::placed);
        if (checked.facts().writes()) {
            dispatch.write();
        }
        return new Step(
                kind(checked.facts()), () -> services.executions().run(session, sql, checked, progress, dispatch));
    }

    /** The audit table's guard, which holds whether or not a router is to be asked, and then the router. */
    private final class Rulings implements Ruling {
        private final Ruling router;

        Rulings(Ruling router) {
            this.router = router;
        }

        @Override
        public void notice(SparkFacts facts, Reach reach) {
            trace.found(facts.type(), reach.tables());
            services.auditGuard().accept(request.caller(), reach);
        }

        /** The router gives each forced property once, perhaps to an attempt that does not end. */
        @Override
        public Map<String, String> confirm(SparkFacts facts) {
            Map<String, String> properties = router.confirm(facts);
            trace.force(properties);
            return properties;
        }
    }

    private static Step.Kind kind(SparkFacts facts) {
        if (facts.writes()) {
            return Step.Kind.COMMAND;
        }
        return facts.type() == StatementType.DESCRIBE ? Step.Kind.LOOK_UP : Step.Kind.QUERY;
    }

    private Answer describeOutput(LogicalPlan plan) {
        StructType schema = plan.resolved() ? plan.schema() : new StructType();
        return Listing.of(
                "`Column Name` STRING, Catalog STRING, Schema STRING, Table STRING, Type STRING, `Type Size` BIGINT, Aliased BOOLEAN",
                new ClientTypes(ZoneOffset.UTC, request.parametricDatetime())
                        .columns(schema).stream()
                                .map(column -> Arrays.asList(column.name(), "", "", "", column.type(), null, null)));
    }

    /** Spark would list only those that this session has used. */
    private Answer showCatalogs(ShowCatalogsCommand command) {
        List<String> names = sessions.catalogs().all();
        if (command.pattern().isDefined()) {
            names = CollectionConverters.asJava(StringUtils.filterPattern(
                    CollectionConverters.asScala(names).toList(),
                    command.pattern().get()));
        }
        return Listing.of("catalog STRING", names.stream().map(List::of));
    }
}
