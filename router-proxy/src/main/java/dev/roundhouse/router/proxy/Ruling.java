package dev.roundhouse.router.proxy;

import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.protocol.SparkPass;
import dev.roundhouse.router.rules.Decision;
import dev.roundhouse.router.rules.LazyStatement;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.rules.RuleSet;
import dev.roundhouse.router.rules.StatementFacts;
import dev.roundhouse.router.spark.Choice;
import dev.roundhouse.router.spark.Ticket;
import dev.roundhouse.router.sql.SparkGuess;
import dev.roundhouse.router.sql.SqlSession;
import dev.roundhouse.router.sql.TrinoStatements;
import dev.roundhouse.router.table.Routes;
import io.vertx.core.Future;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A statement that the rules allow.
 *
 * @param killedQuery the id that it passes to kill_query, if that is what it does
 * @param spark present if it is bound for Spark
 * @param applies false if the route's rate limit and properties must wait for Spark's facts
 */
record Ruling(
        Decision.Route route,
        @Nullable String killedQuery,
        @Nullable SparkPass spark,
        boolean applies) {
    private Ruling(Decision.Route route, @Nullable String killedQuery) {
        this(route, killedQuery, null, true);
    }

    /** Leaves the event loop only if the statement must be parsed. A denial is a {@link Refusal}. */
    static Future<Ruling> of(
            Exchange exchange, ClientSession session, String sql, UnaryOperator<LazyStatement> watched) {
        SqlSession sqlSession = session.sqlSession();
        QueryFacts facts = session.facts(
                sqlSession, watched.apply(exchange.shared().parser().lazily(sql, sqlSession)));
        return exchange.routes().mayRouteToSpark(facts)
                ? forEitherEngine(exchange, session, sql, sqlSession, facts)
                : byTrinosFacts(exchange, session, sql, sqlSession, facts);
    }

    /** For a statement that only stands for a request, and that no cluster will read. */
    static Future<Ruling> ofStandIn(Exchange exchange, ClientSession session, String sql) {
        SqlSession sqlSession = session.sqlSession();
        QueryFacts facts = session.facts(sqlSession, exchange.shared().parser().lazily(sql, sqlSession));
        return byTrinosFacts(exchange, session, sql, sqlSession, facts);
    }

    private static Future<Ruling> forEitherEngine(
            Exchange exchange, ClientSession session, String sql, SqlSession sqlSession, QueryFacts facts) {
        TrinoStatements parser = exchange.shared().parser();
        Routes routes = exchange.routes();
        boolean mayKill = TrinoStatements.mayKill(sql, sqlSession);
        Optional<Choice> known = mayKill ? Optional.empty() : Choice.ifCheap(routes.rules(), routes::isSpark, facts);
        if (known.isPresent()) {
            return Future.succeededFuture(chosen(exchange, facts, known.get()));
        }
        return exchange.shared().analysts().run(() -> {
            String killed = mayKill ? parser.killedQuery(sql, sqlSession).orElse(null) : null;
            if (killed != null) {
                return new Ruling(allowed(routes.rules().decide(facts)), killed);
            }
            Ruling ruling = chosen(
                    exchange,
                    facts,
                    Choice.of(routes.rules(), routes::isSpark, facts, () -> SparkGuess.of(parser, sql, sqlSession)));
            if (mayKill && ruling.spark() == null && session.caller().verified()) {
                refuseHiddenKill(ruling.route(), facts.statement().get());
            }
            return ruling;
        });
    }

    private static Ruling chosen(Exchange exchange, QueryFacts facts, Choice choice) {
        Decision.Route route = allowed(choice.decision());
        boolean applies = choice.standing() != Choice.Standing.GUESSED;
        SparkPass pass = switch (choice.standing()) {
            case NOT_SPARK -> null;
            case SETTLED -> new SparkPass(null, exchange.shared().liveAddresses());
            case LIKELY, GUESSED ->
                new SparkPass(
                        Json.write(Ticket.of(facts, route, applies)),
                        exchange.shared().liveAddresses());
        };
        return new Ruling(route, null, pass, applies);
    }

    private static Future<Ruling> byTrinosFacts(
            Exchange exchange, ClientSession session, String sql, SqlSession sqlSession, QueryFacts facts) {
        TrinoStatements parser = exchange.shared().parser();
        RuleSet rules = exchange.routes().rules();
        Optional<Decision.Route> known = rules.decideWithoutStatement(facts).map(Ruling::allowed);
        boolean mayKill = TrinoStatements.mayKill(sql, sqlSession)
                && facts.statement().ifCheap().map(Ruling::mayKill).orElse(true);
        if (known.isPresent() && !mayKill) {
            return Future.succeededFuture(new Ruling(known.get(), null));
        }
        return exchange.shared().analysts().run(() -> {
            Decision.Route route = known.orElseGet(() -> allowed(rules.decide(facts)));
            String killed = mayKill ? parser.killedQuery(sql, sqlSession).orElse(null) : null;
            if (mayKill && killed == null && session.caller().verified()) {
                refuseHiddenKill(route, facts.statement().get());
            }
            return new Ruling(route, killed);
        });
    }

    private static Decision.Route allowed(Decision decision) {
        return switch (decision) {
            case Decision.Deny deny -> throw new Refusal(Refusal.Code.PERMISSION_DENIED, deny.message(), deny);
            case Decision.Route route -> route;
        };
    }

    /** Every procedure but kill_query counts as reaching the tables of its catalog. */
    private static boolean mayKill(StatementFacts statement) {
        return !(statement instanceof StatementFacts.Analysed analysed)
                || (analysed.type() == StatementType.CALL && analysed.tables().isEmpty());
    }

    /** A user may kill only their own queries, which can't be checked of an id that the router does not know. */
    private static void refuseHiddenKill(Decision.Route route, StatementFacts statement) {
        if (statement instanceof StatementFacts.Unanalysable unanalysable) {
            throw new Refusal(
                    Refusal.Code.PERMISSION_DENIED,
                    "The statement may call kill_query, and the router can't analyse it: " + unanalysable.reason(),
                    route);
        }
        if (mayKill(statement)) {
            throw new Refusal(
                    Refusal.Code.PERMISSION_DENIED,
                    "Give kill_query the query's id as a literal or a parameter.",
                    route);
        }
    }
}
