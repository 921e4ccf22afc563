package dev.roundhouse.spark.guard;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.RouterIdentity;
import dev.roundhouse.api.live.RulingAnswer;
import dev.roundhouse.api.live.RulingOrder;
import dev.roundhouse.api.live.RulingQuestion;
import dev.roundhouse.api.live.SparkFacts;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the routers that send this driver its statements. One serves all threads. */
public final class Routers {
    private static final Logger LOG = LoggerFactory.getLogger(Routers.class);

    /** Longer than a router's only replica takes to stop and be replaced. */
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final LiveChannel channel;
    private final Duration patience;
    private final Replicas replicas = new Replicas();

    public Routers(String sharedSecretOfGeneration) {
        this(sharedSecretOfGeneration, PATIENCE);
    }

    Routers(String sharedSecretOfGeneration, Duration patience) {
        this.channel = new LiveChannel(RouterIdentity.rulingKey(sharedSecretOfGeneration));
        this.patience = patience;
    }

    /**
     * The ruling for one statement. This asks nothing yet.
     *
     * @param header the value of {@link RulingOrder#HEADER} in the statement's POST
     * @param onAnswer sees each of the router's answers, refusals too
     * @throws RefusedException if no router of this driver wrote the header
     */
    public Ruling rulingFor(@Nullable String header, Consumer<RulingAnswer> onAnswer) {
        if (header == null) {
            return Ruling.NOT_NEEDED;
        }
        try {
            return new Ordered(RulingOrder.fromHeader(header, channel), onAnswer);
        } catch (GeneralSecurityException e) {
            throw new RefusedException(
                    RefusedException.Code.PERMISSION_DENIED,
                    RulingOrder.HEADER + " is not from this cluster's router.");
        }
    }

    /**
     * The way to Trino for one statement. This asks nothing yet.
     *
     * @param header the value of {@link OffloadOrder#HEADER} in the statement's POST
     * @return empty if the cluster has no offload group, or no router of this driver sent the statement
     */
    public Optional<TrinoRoute> offloadFor(@Nullable String header) {
        try {
            return header == null
                    ? Optional.empty()
                    : Optional.of(
                            new TrinoRoute(OffloadOrder.fromHeader(header, channel), channel, replicas, patience));
        } catch (GeneralSecurityException e) {
            return Optional.empty();
        }
    }

    private RulingAnswer ask(RulingOrder order, RulingQuestion question) throws InterruptedException {
        Replicas.Call call = new Replicas.Call(
                order.routers(), RulingOrder.PATH_START + order.backend(), channel.seal(question), TIMEOUT);
        try {
            return replicas.ask(call, patience, bytes -> {
                RulingAnswer answer = channel.open(bytes, RulingAnswer.class);
                if (!question.nonce().equals(answer.nonce())) {
                    throw new GeneralSecurityException("The answer is to another question");
                }
                return answer;
            });
        } catch (IOException e) {
            LOG.warn("No router answered a question about its rules. The last try: {}", e.getMessage());
            throw new RefusedException(
                    RefusedException.Code.GENERIC_INTERNAL_ERROR,
                    "The statement did not run, because no router could be asked whether its rules allow it.");
        }
    }

    private final class Ordered implements Ruling {
        private final RulingOrder order;
        private final Consumer<RulingAnswer> onAnswer;
        private final Map<String, String> given = new HashMap<>();
        private @Nullable SparkFacts confirmedFacts;
        private @Nullable String confirmedRule;

        Ordered(RulingOrder order, Consumer<RulingAnswer> onAnswer) {
            this.order = order;
            this.onAnswer = onAnswer;
        }

        @Override
        public synchronized Map<String, String> confirm(SparkFacts facts) {
            if (facts.equals(confirmedFacts)) {
                return Map.of();
            }
            RulingAnswer answer = answer(facts);
            onAnswer.accept(answer);
            if (answer.refusal() != null || answer.rule() == null) {
                throw new RefusedException(
                        answer.rateLimited()
                                ? RefusedException.Code.QUERY_REJECTED
                                : RefusedException.Code.PERMISSION_DENIED,
                        requireNonNullElse(answer.refusal(), "The router did not allow the statement."));
            }
            confirmedFacts = facts;
            confirmedRule = answer.rule();
            Map<String, String> fresh = new HashMap<>(answer.sessionProperties());
            fresh.entrySet().removeAll(given.entrySet());
            given.putAll(fresh);
            return Map.copyOf(fresh);
        }

        private RulingAnswer answer(SparkFacts facts) {
            try {
                return ask(
                        order, new RulingQuestion(UUID.randomUUID().toString(), order.ticket(), confirmedRule, facts));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new RefusedException(
                        RefusedException.Code.GENERIC_INTERNAL_ERROR, "The statement ended before a router answered.");
            }
        }
    }
}
