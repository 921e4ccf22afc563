package dev.roundhouse.spark.cache.advice;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.cache.CacheBuilder;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.runtime.BoxedUnit;

/**
 * Enters each statement that succeeds in its location's ledger. It listens to the context and not to sessions, of which
 * there may be one for each statement.
 */
public final class QueryListener extends SparkListener {
    private static final Logger LOG = LoggerFactory.getLogger(QueryListener.class);
    /** These end before their rows are computed. */
    private static final Set<String> LAZY_ACTIONS = Set.of("rdd", "toLocalIterator");

    private static final int CATCH_UP_SECONDS = 5;
    private static volatile @Nullable SparkContext context;

    /** By execution. Bounded, since Spark drops events when a queue is full. */
    private final Map<Long, Long> roots = bounded();

    private final Map<Long, Reads> statements = bounded();

    private record Marker(CompletableFuture<Boolean> reached) implements SparkListenerEvent {
        @Override
        public boolean logEvent() {
            return false;
        }
    }

    private QueryListener() {}

    /** An extension sees the context only when a session asks it for a rule. */
    public static void watch(SparkSessionExtensions extensions) {
        extensions.injectCheckRule(session -> {
            listenTo(session.sparkContext());
            return plan -> BoxedUnit.UNIT;
        });
    }

    private static synchronized void listenTo(SparkContext wanted) {
        if (!wanted.equals(context) && !wanted.isStopped()) {
            wanted.listenerBus().addToQueue(new QueryListener(), "relationalCache");
            context = wanted;
        }
    }

    /** With the statements that have ended by now, unless the listener is far behind. */
    static Note read(CacheStore store) {
        SparkContext present = context;
        if (present != null) {
            Marker marker = new Marker(new CompletableFuture<>());
            present.listenerBus().post(marker);
            marker.reached().completeOnTimeout(false, CATCH_UP_SECONDS, SECONDS).join();
        }
        return Ledger.of(store).read();
    }

    @Override
    public void onOtherEvent(SparkListenerEvent event) {
        if (event instanceof Marker marker) {
            marker.reached().complete(true);
        } else if (event instanceof SparkListenerSQLExecutionStart start) {
            if (start.rootExecutionId().isDefined() && start.rootExecutionId().get() instanceof Long root) {
                roots.put(start.executionId(), root);
            }
        } else if (event instanceof SparkListenerSQLExecutionEnd end) {
            try {
                ended(end);
            } catch (Exception | LinkageError | StackOverflowError e) {
                // An Error that a listener lets through stops Spark.
                LOG.debug("Execution {} is left out of the history", end.executionId(), e);
            }
        }
    }

    @Override
    public void onApplicationEnd(SparkListenerApplicationEnd end) {
        Ledger.closeAll();
    }

    /** A write may run its query as an execution within its own, and counts when the outermost has succeeded. */
    private void ended(SparkListenerSQLExecutionEnd end) {
        long root = Objects.requireNonNullElse(roots.remove(end.executionId()), end.executionId());
        boolean outermost = root == end.executionId();
        Reads earlier = outermost ? statements.remove(root) : statements.get(root);
        QueryExecution execution = end.qe();
        if (execution == null
                || end.executionFailure().isDefined()
                || end.executionName().exists(LAZY_ACTIONS::contains)) {
            return;
        }
        Settings settings = new Settings(execution.sparkSession().sessionState().conf());
        if (settings.internal() || settings.location().isEmpty()) {
            return;
        }
        Reads reads = Objects.requireNonNullElseGet(earlier, Reads::new);
        execution.sparkSession().withActive(() -> reads.add(execution));
        if (outermost) {
            reads.run(NANOSECONDS.toMillis(end.duration()), end.time())
                    .ifPresent(run -> Ledger.of(CacheStore.required(execution.sparkSession()))
                            .add(run));
        } else {
            statements.put(root, reads);
        }
    }

    private static <T> Map<Long, T> bounded() {
        return CacheBuilder.newBuilder().maximumSize(10_000).<Long, T>build().asMap();
    }
}
