package dev.roundhouse.spark.endpoint.offload;

import dev.roundhouse.spark.cache.rewrite.Served;
import dev.roundhouse.spark.endpoint.client.Placement;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.endpoint.session.ClientSession;
import dev.roundhouse.spark.endpoint.session.Engine;
import dev.roundhouse.spark.guard.OffloadRefusedException;
import dev.roundhouse.spark.guard.TrinoRoute;
import dev.roundhouse.spark.offload.Translator;
import dev.roundhouse.spark.offload.client.Translation;
import dev.roundhouse.spark.offload.translate.SharedCatalogs;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import dev.roundhouse.spark.results.QueryFailedException;
import dev.roundhouse.spark.results.Relay;
import dev.roundhouse.spark.results.ResultException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.CompoundBody;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CacheManager;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses one statement's engine. Spark takes over from Trino on any obstacle, until the client has had a row. */
public final class Dispatch {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatch.class);
    private static final String TRANSLATED = "All of it is translated.";
    private static final String NO_READ = "Only reads are offloaded.";

    private final Offloads.Shared shared;
    private final String queryId;
    private final ClientSession session;
    private final Optional<TrinoRoute> route;
    private final Progress progress;
    private final Consumer<Placement> onPlaced;
    private volatile Placement placement = Placement.UNASKED;

    Dispatch(
            Offloads.Shared shared,
            String queryId,
            ClientSession session,
            Optional<TrinoRoute> route,
            Progress progress,
            Consumer<Placement> onPlaced) {
        this.shared = shared;
        this.queryId = queryId;
        this.session = session;
        this.route = route;
        this.progress = progress;
        this.onPlaced = onPlaced;
    }

    /** Call it before a statement that writes is run. */
    public void write() {
        if (hasChoice()) {
            place(false, NO_READ, null);
            requireSparkAllowed(ErrorCode.NOT_SUPPORTED, NO_READ);
        }
    }

    /** Sends nothing yet. Spark must not have planned the query. */
    public Relay.Source read(QueryExecution execution) {
        if (!hasChoice()) {
            return Relay.Source.NONE;
        }
        try {
            Translation translation = translate(execution);
            return relay -> relay(translation, relay);
        } catch (Obstacle obstacle) {
            fallBack(obstacle);
            return Relay.Source.NONE;
        }
    }

    public boolean isOnTrino() {
        return placement.onTrino();
    }

    /** A section for EXPLAIN of this analysed plan. Trino is not asked. */
    public Optional<String> explain(LogicalPlan plan) {
        return hasChoice() ? Optional.of("== Offload ==\n" + describe(plan) + "\n") : Optional.empty();
    }

    private String describe(LogicalPlan plan) {
        String notOnTrino =
                (session.engine() == Engine.TRINO ? "Fails, as engine is trino" : "Runs on Spark") + ". Reason: ";
        if (plan.exists(part -> part instanceof Command || part instanceof Call || part instanceof CompoundBody)) {
            return notOnTrino + NO_READ;
        }
        try {
            Translation translation =
                    translate(session.spark().sessionState().executePlan(plan, CommandExecutionMode.SKIP()));
            return "Runs on Trino, in group %s. Reason: %s\n%s%s"
                    .formatted(
                            route.orElseThrow().group(),
                            TRANSLATED,
                            translation.mayGiveUp()
                                    ? "Its rows are held back until it ends, since some values would send it to Spark.\n"
                                    : "",
                            translation.sql());
        } catch (Obstacle obstacle) {
            return notOnTrino + obstacle.sentence();
        }
    }

    private boolean hasChoice() {
        return route.isPresent() || session.engine() == Engine.TRINO;
    }

    private Translation translate(QueryExecution execution) throws Obstacle {
        if (session.engine() == Engine.SPARK) {
            throw new Obstacle(Reason.SESSION, "The session property engine is spark.");
        }
        TrinoRoute way = route.orElseThrow(() -> new Obstacle(
                Reason.UNAVAILABLE,
                "The cluster has no spec.offload, or the statement did not come through a router."));
        // Spark keeps the normalized plan, so a query that stays is not matched twice.
        if (shared.hasCaches() && execution.normalized() instanceof Served) {
            throw new Obstacle(Reason.CACHE, "A relational cache serves it.");
        }
        if (way.refusal().isPresent()) {
            throw new Obstacle(Reason.UNFIT, way.refusal().get());
        }
        LogicalPlan plan = execution.analyzed();
        // A session of Spark Connect may have cached a table, and Spark would answer from that copy.
        CacheManager kept = session.spark().sharedState().cacheManager();
        if (!kept.isEmpty() && !kept.useCachedData(plan).fastEquals(plan)) {
            throw new Obstacle(Reason.CACHE, "It reads what Spark's own CACHE TABLE keeps.");
        }
        try {
            return new Translator(new SharedCatalogs(way.catalogs())).translate(session.spark(), plan);
        } catch (Untranslatable e) {
            throw Obstacle.of(e);
        } catch (Exception | LinkageError | AssertionError e) {
            throw fault(e);
        }
    }

    private boolean relay(Translation translation, Relay relay) throws InterruptedException {
        Obstacle obstacle;
        try (TrinoQuery query = new TrinoQuery(shared, route.orElseThrow(), queryId, translation, progress)) {
            place(true, TRANSLATED, query.submit());
            query.sendTo(relay);
            shared.metrics().ranOnTrino();
            return true;
        } catch (Obstacle e) {
            obstacle = e;
        } catch (OffloadRefusedException e) {
            obstacle = Obstacle.of(e);
        } catch (ResultException e) {
            obstacle = new Obstacle(Reason.SIZE, shared.failures().message(e));
        } catch (InterruptedException | QueryFailedException stopped) {
            countIfOnTrino();
            throw stopped;
        } catch (IOException | RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            obstacle = fault(e);
        }
        if (!relay.retract()) {
            countIfOnTrino();
            throw new StatementException(
                    obstacle.code(),
                    obstacle.sentence() + " Spark can't take over from Trino once rows have been sent."
                            + " To run the query on Spark, SET engine = spark.");
        }
        fallBack(obstacle);
        return false;
    }

    private void fallBack(Obstacle obstacle) {
        if (session.engine() == Engine.TRINO) {
            countIfOnTrino();
            place(isOnTrino(), obstacle.sentence(), placement.trinoQueryId());
        }
        requireSparkAllowed(obstacle.code(), obstacle.sentence());
        place(false, obstacle.sentence(), placement.trinoQueryId());
        progress.onTrino(null);
        shared.metrics().fellBack(obstacle);
    }

    private void requireSparkAllowed(ErrorCode code, String reason) {
        if (session.engine() == Engine.TRINO) {
            throw new StatementException(
                    code, reason + " The statement does not run on Spark, as the session property engine is trino.");
        }
    }

    private void countIfOnTrino() {
        if (isOnTrino()) {
            shared.metrics().ranOnTrino();
        }
    }

    private Obstacle fault(Throwable thrown) {
        LOG.warn("Offload of query {} failed: {}", queryId, shared.failures().trace(thrown));
        return new Obstacle(Reason.FAULT, "Offload failed with an internal error, which is in the driver's log.");
    }

    private void place(boolean onTrino, String reason, @Nullable String trinoQueryId) {
        placement = new Placement(onTrino, shared.failures().mask(reason), trinoQueryId);
        onPlaced.accept(placement);
    }
}
