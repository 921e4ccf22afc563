package dev.roundhouse.spark.results;

import dev.roundhouse.spark.results.buffer.Chunker;
import dev.roundhouse.spark.results.buffer.Delivery;
import dev.roundhouse.spark.results.buffer.Store;
import dev.roundhouse.spark.results.incremental.Inbox;
import dev.roundhouse.spark.results.incremental.IncrementalCollector;
import dev.roundhouse.spark.results.types.ClientTypes;
import java.io.File;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.util.Utils;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.ArraySeq;
import scala.runtime.BoxedUnit;

/** Runs queries and hands out their rows. A driver has one, because all results share its budget. */
public final class Results implements AutoCloseable {
    private final ResultSettings settings;
    private final Store store;
    private final Inbox inbox;

    public Results(SparkContext context) {
        this(context, context.conf());
    }

    Results(SparkContext context, SparkConf conf) {
        File folder = Utils.createTempDir(Utils.getLocalDir(context.conf()), "results");
        settings = ResultSettings.read(conf, Runtime.getRuntime().maxMemory(), folder.getUsableSpace());
        store = new Store(
                settings.memoryBytes(),
                settings.diskBytes(),
                folder.toPath(),
                context.env().serializerManager());
        inbox = new Inbox(context.env().rpcEnv());
    }

    /**
     * Starts a query in a thread that inherits the caller's local properties, such as the scheduler pool.
     *
     * <p>The query must not have been planned yet. Its session and the caller's job group must be its own: planning may set
     * properties of the session, and closing an unfinished result cancels the group for good.
     *
     * @param parametricDatetime whether the client has declared the capability PARAMETRIC_DATETIME
     * @throws ResultException if a column has a type that can't be sent
     */
    public Result open(QueryExecution query, boolean incremental, boolean parametricDatetime) {
        return open(query, incremental, parametricDatetime, Relay.Source.NONE);
    }

    /** As the other {@code open}, but Spark plans and runs the query only if the source does not give its rows. */
    public Result open(QueryExecution query, boolean incremental, boolean parametricDatetime, Relay.Source source) {
        String zone = query.sparkSession().sessionState().conf().sessionLocalTimeZone();
        ClientTypes types = new ClientTypes(DateTimeUtils.getZoneId(zone), parametricDatetime);
        Delivery delivery = new Delivery(store);
        RunningQuery running = new RunningQuery(
                query.sparkSession().sparkContext(),
                types.columns(query.analyzed().schema()),
                delivery.outbox());
        running.start(() -> {
            long maxRowBytes = incremental ? settings.maxRowBytes() : Long.MAX_VALUE;
            if (source.sendTo(new Relay(delivery, types, query.analyzed().schema(), maxRowBytes))) {
                return;
            }
            RunningQuery.Work work = incremental
                    ? new IncrementalCollector(query, types, delivery, inbox, settings)::run
                    : () -> collectPlainly(query.executedPlan(), types, delivery);
            SQLExecution.withNewExecutionId(query, Option.apply("collect"), () -> {
                work.runUnchecked();
                return BoxedUnit.UNIT;
            });
        });
        return running;
    }

    /** What all results hold now. */
    public Store.Usage usage() {
        return store.usage();
    }

    private void collectPlainly(SparkPlan plan, ClientTypes types, Delivery delivery) throws InterruptedException {
        Iterator<InternalRow> rows = settings.localIterator()
                ? plan.executeToIterator()
                : ArraySeq.<InternalRow>unsafeWrapArray(plan.executeCollect()).iterator();
        delivery.sendAll(new Chunker(rows, types.rowWriter(plan.schema()), Long.MAX_VALUE));
    }

    @Override
    public void close() {
        inbox.close();
    }
}
