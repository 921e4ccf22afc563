package dev.roundhouse.spark.cache.refresh;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.CommandResult;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.runtime.BoxedUnit;

/** Hears of the writes that go through this Spark, for REFRESH ON COMMIT. */
public final class Commits extends SparkListener {
    private static final Logger LOG = LoggerFactory.getLogger(Commits.class);
    private static final Set<SparkContext> WATCHED = Collections.newSetFromMap(new WeakHashMap<>());

    private Commits() {}

    public static void watch(SparkSessionExtensions extensions) {
        extensions.injectCheckRule(session -> plan -> {
            analysed((SparkSession) session, plan);
            return BoxedUnit.UNIT;
        });
    }

    private static void analysed(SparkSession session, LogicalPlan plan) {
        if (new Settings(session.sessionState().conf()).location().isEmpty()) {
            return;
        }
        synchronized (WATCHED) {
            if (WATCHED.add(session.sparkContext())) {
                // A shared queue drops events when another listener is slow.
                session.sparkContext().listenerBus().addToQueue(new Commits(), "relationalCache");
            }
        }
        // Spark runs a procedure while it analyses the call, and only the procedure knows what its arguments mean.
        if (plan instanceof CommandResult result && result.commandLogicalPlan() instanceof Call) {
            written(session, Writes::anything);
        }
    }

    @Override
    public void onOtherEvent(SparkListenerEvent event) {
        if (event instanceof SparkListenerSQLExecutionEnd end
                && end.qe() != null
                && end.executionFailure().isEmpty()) {
            SparkSession session = end.qe().sparkSession();
            written(session, () -> Writes.of(session, end.qe().analyzed()));
        }
    }

    private static void written(SparkSession session, Supplier<Writes> found) {
        try {
            Writes writes = found.get();
            if (!writes.isEmpty()) {
                CacheStore.of(session).ifPresent(store -> Background.written(session, store, writes));
            }
        } catch (Exception e) {
            LOG.warn("No cache is refreshed after a write: {}", e.getMessage());
        }
    }
}
