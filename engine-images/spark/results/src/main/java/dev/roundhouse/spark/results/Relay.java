package dev.roundhouse.spark.results;

import dev.roundhouse.spark.results.buffer.Chunker;
import dev.roundhouse.spark.results.buffer.Delivery;
import dev.roundhouse.spark.results.types.ClientTypes;
import java.time.Duration;
import java.util.Iterator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Gives a client rows that another engine has computed, just as it would get Spark's. For the result's own thread. Once
 * the result is closed, its methods throw {@link QueryFailedException}.
 */
public final class Relay {
    public interface Source {
        Source NONE = relay -> false;

        /** Returns true when it has sent all rows, and false if Spark is to run the query, with all rows retracted. */
        boolean sendTo(Relay relay) throws InterruptedException;
    }

    private final Delivery delivery;
    private final ClientTypes types;
    private final StructType schema;
    private final long maxRowBytes;
    private long sentBytes;

    Relay(Delivery delivery, ClientTypes types, StructType schema, long maxRowBytes) {
        this.delivery = delivery;
        this.types = types;
        this.schema = schema;
        this.maxRowBytes = maxRowBytes;
    }

    /** The client gets no row until the source has returned. */
    public void holdBack() {
        delivery.outbox().holdBack();
    }

    /** Does not wait for the client. */
    public void send(Iterator<InternalRow> rows) {
        Chunker chunks =
                new Chunker(CollectionConverters.asScala(rows), types.rowWriter(schema), Long.MAX_VALUE, maxRowBytes);
        while (chunks.hasNext()) {
            sentBytes += delivery.sendNext(chunks);
        }
    }

    /** Whether the rows so far take more than that as JSON, or all of the result's share of the driver's budget. */
    public boolean exceeds(long bytes) {
        return sentBytes > bytes || delivery.share().isFull();
    }

    /** False if the client still has enough rows to fetch after that time. */
    public boolean awaitRoom(Duration wait) throws InterruptedException {
        return delivery.awaitRoom(wait);
    }

    /** Takes back all rows, unless the client has had one. */
    public boolean retract() {
        return delivery.outbox().retract();
    }
}
