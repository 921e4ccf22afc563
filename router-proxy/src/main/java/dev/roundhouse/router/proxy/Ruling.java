package dev.roundhouse.router.proxy;

import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.protocol.Refusal;
import dev.roundhouse.router.rules.Decision;
import dev.roundhouse.router.rules.QueryFacts;
import dev.roundhouse.router.rules.RuleSet;
import dev.roundhouse.router.rules.StatementFacts;
import dev.roundhouse.router.sql.SqlSession;
import dev.roundhouse.router.sql.TrinoStatements;
import io.vertx.core.Future;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A statement that the rules allow.
 *
 * @param killedQuery the id that it passes to kill_query, if that is what it does
 */
record Ruling(Decision.Route route, @Nullable String killedQuery) {
    /** Leaves the event loop only if the statement must be parsed. A denial is a {@link Refusal}. */
    static Future<Ruling> of(Exchange exchange, ClientSession session, String sql) {
        TrinoStatements parser = exchange.shared().parser();
        RuleSet rules = exchange.routes().rules();
        SqlSession sqlSession = session.sqlSession();
        QueryFacts facts = session.facts(sqlSession, parser.lazily(sql, sqlSession));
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
                refuseHiddenKill(facts.statement().get());
            }
            return new Ruling(route, killed);
        });
    }

    private static Decision.Route allowed(Decision decision) {
        return switch (decision) {
            case Decision.Deny deny -> throw new Refusal(Refusal.Code.PERMISSION_DENIED, deny.message());
            case Decision.Route route -> route;
        };
    }

    /** Every procedure but kill_query counts as reaching the tables of its catalog. */
    private static boolean mayKill(StatementFacts statement) {
        return !(statement instanceof StatementFacts.Analysed analysed)
                || (analysed.type() == StatementType.CALL && analysed.tables().isEmpty());
    }

    /** A user may kill only their own queries, which can't be checked of an id that the router does not know. */
    private static void refuseHiddenKill(StatementFacts statement) {
        if (statement instanceof StatementFacts.Unanalysable unanalysable) {
            throw new Refusal(
                    Refusal.Code.PERMISSION_DENIED,
                    "The statement may call kill_query, and the router can't analyse it: " + unanalysable.reason());
        }
        if (mayKill(statement)) {
            throw new Refusal(
                    Refusal.Code.PERMISSION_DENIED, "Give kill_query the query's id as a literal or a parameter.");
        }
    }
}
