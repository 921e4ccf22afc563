package dev.roundhouse.spark.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roundhouse.spark.results.buffer.Store;
import java.time.Duration;
import java.util.Iterator;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Spark's answer is 0, 1, 2, and the other engine's rows are all 7. */
class RelayTest {
    private final SparkSession spark = LocalSpark.newSession();
    private final Results results = new Results(spark.sparkContext());
    private final Semaphore sent = new Semaphore(0);
    private final Semaphore goOn = new Semaphore(0);

    @AfterEach
    void leavesNothingBehind() {
        await().until(() -> results.usage().equals(new Store.Usage(0, 0)));
        results.close();
    }

    @Test
    void sparkTakesOverFromRowsThatTheClientHasNotFetched() throws Exception {
        Reader reader = open(relay -> {
            relay.send(sevens(600_000));
            boolean retracted = relay.retract();
            sent.release();
            return !retracted;
        });
        sent.acquire();
        assertThat(reader.readFirstColumn()).containsExactly(0L, 1L, 2L);
    }

    @Test
    void nothingIsRetractedOnceTheClientHasHadARow() throws Exception {
        Reader reader = open(relay -> {
            relay.send(sevens(1));
            goOn.acquire();
            relay.send(sevens(1));
            return !relay.retract();
        });
        reader.readPage();
        goOn.release();
        assertThat(reader.readFirstColumn()).containsExactly(7L, 7L);
    }

    @Test
    void heldRowsWaitForTheEnd() throws Exception {
        Reader reader = open(relay -> {
            relay.holdBack();
            relay.send(sevens(300_000));
            sent.release();
            goOn.acquire();
            assertThat(relay.exceeds(1_499_999)).isTrue();
            assertThat(relay.exceeds(1_500_000)).isFalse();
            return true;
        });
        sent.acquire();
        assertThat(reader.result.page(0, Duration.ofMillis(200))).isEmpty();
        goOn.release();
        assertThat(reader.readAll()).hasSize(300_000);
    }

    @Test
    void aSourceHasNoRoomWhileTheClientStallsAndStopsWhenItLeaves() throws Exception {
        AtomicLong rows = new AtomicLong();
        Reader reader = open(relay -> {
            while (relay.awaitRoom(Duration.ZERO)) {
                relay.send(sevens(100_000));
                rows.addAndGet(100_000);
            }
            sent.release();
            return relay.awaitRoom(Duration.ofDays(1));
        });
        sent.acquire();
        assertThat(rows).hasValueLessThan(1_000_000);

        reader.close();
        reader.result.idle().toCompletableFuture().join();
        assertThatThrownBy(reader::readPage).hasMessage("The query was cancelled.");
    }

    private Reader open(Relay.Source source) throws Exception {
        return new Reader(results.open(spark.range(3).queryExecution(), true, true, source));
    }

    private static Iterator<InternalRow> sevens(int count) {
        return LongStream.range(0, count)
                .<InternalRow>mapToObj(_ -> new GenericInternalRow(new Object[] {7L}))
                .iterator();
    }
}
