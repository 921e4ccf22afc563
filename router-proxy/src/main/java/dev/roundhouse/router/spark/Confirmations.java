package dev.roundhouse.router.spark;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.PushdownWiring;
import dev.roundhouse.api.live.RulingAnswer;
import dev.roundhouse.api.live.RulingQuestion;
import dev.roundhouse.api.live.SparkFacts;
import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.router.metrics.RouterMetrics;
import dev.roundhouse.router.rules.Decision;
import dev.roundhouse.router.rules.RateLimits;
import dev.roundhouse.router.rules.StatementFacts;
import dev.roundhouse.router.rules.TableName;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.CurrentRoutes;
import dev.roundhouse.router.table.Routes;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers Spark drivers' questions under the table in force. It keeps nothing between them. */
public final class Confirmations {
    private final CurrentRoutes currentRoutes;
    private final RateLimits rateLimits;
    private final RouterMetrics metrics;

    /** This replica's table lacks the driver, which another's may have. */
    public static final class UnknownDriverException extends RuntimeException {
        UnknownDriverException() {
            super("The routing table has no such Spark driver", null, false, false);
        }
    }

    public Confirmations(CurrentRoutes currentRoutes, RateLimits rateLimits, RouterMetrics metrics) {
        this.currentRoutes = currentRoutes;
        this.rateLimits = rateLimits;
        this.metrics = metrics;
    }

    public byte[] answer(String backendName, byte[] sealedQuestion) throws GeneralSecurityException {
        Routes routes = currentRoutes.get();
        Backend backend = routes == null ? null : routes.backend(backendName);
        if (routes == null || backend == null || backend.rulings() == null) {
            throw new UnknownDriverException();
        }
        LiveChannel channel = backend.rulings();
        return channel.seal(answer(routes, backend, channel.open(sealedQuestion, RulingQuestion.class)));
    }

    private RulingAnswer answer(Routes routes, Backend backend, RulingQuestion question) {
        Ticket ticket = Json.read(question.ticket(), Ticket.class);
        return switch (routes.rules().decide(ticket.facts(statement(question.facts())))) {
            case Decision.Deny deny -> denial(question, deny.rule(), deny.message());
            // An edit may since have given the same rule another group, which is no reason to lose the query.
            case Decision.Route route
            when !route.rule().equals(ticket.rule()) && !routes.reaches(route.group(), backend.group()) ->
                denial(
                        question,
                        route.rule(),
                        "Denied by rule %s: it routes this statement, as Spark reads it, to group %s. The router read it differently, and sent it to group %s by rule %s. Write it in syntax that Trino also has, with whole table names."
                                .formatted(route.rule(), route.group(), backend.group(), ticket.rule()));
            case Decision.Route route ->
                allow(question, ticket, route, explainsUnreadable(routes, backend, ticket, question.facts()));
        };
    }

    /** EXPLAIN gives pushdown's selectivities, and the files of a cache that a filter leaves. Both tell of the rows. */
    private static boolean explainsUnreadable(Routes routes, Backend backend, Ticket ticket, SparkFacts facts) {
        if (facts.type() != StatementType.EXPLAIN) {
            return false;
        }
        StatementFacts reading = statement(new SparkFacts(StatementType.SELECT, false, facts.tables()));
        return !(routes.rules().decide(ticket.facts(reading)) instanceof Decision.Route route
                && routes.reaches(route.group(), backend.group()));
    }

    private RulingAnswer allow(RulingQuestion question, Ticket ticket, Decision.Route route, boolean unreadable) {
        boolean counted = (ticket.applied() && route.rule().equals(ticket.rule()))
                || route.rule().equals(question.confirmedRule());
        Optional<String> overLimit = counted ? Optional.empty() : rateLimits.admit(route, ticket.user());
        if (overLimit.isPresent()) {
            metrics.limited(route);
            return new RulingAnswer(question.nonce(), route.rule(), Map.of(), overLimit.get(), true);
        }
        Map<String, String> missing = new HashMap<>(route.sessionProperties());
        missing.entrySet().removeAll(ticket.forced().entrySet());
        if (unreadable) {
            missing.put(PushdownWiring.ENABLED_PROPERTY, "false");
            missing.put(CacheWiring.REWRITE_PROPERTY, "false");
        }
        return new RulingAnswer(question.nonce(), route.rule(), missing, null, false);
    }

    private RulingAnswer denial(RulingQuestion question, @Nullable String rule, String message) {
        metrics.denied(rule);
        return new RulingAnswer(question.nonce(), rule, Map.of(), message, false);
    }

    private static StatementFacts statement(SparkFacts facts) {
        return new StatementFacts.Analysed(
                facts.type(),
                facts.writes(),
                facts.tables().stream()
                        .map(table -> new TableName(table.catalog(), table.schema(), table.name()))
                        .collect(toSet()),
                facts.sessionProperties().stream().map(Ascii::toLowerCase).collect(toSet()));
    }
}
