package dev.roundhouse.spark.results.buffer;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.roundhouse.spark.results.Page;
import dev.roundhouse.spark.results.QueryFailedException;
import dev.roundhouse.spark.results.ResultException;
import dev.roundhouse.spark.results.buffer.Store.Held;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The rows of one result that are settled and in order, on their way to the client. */
public final class Outbox {
    private static final int PAGE_BYTES = Chunk.TARGET_BYTES * 5 / 4;

    /** How long a few rows wait for more, or for the end, which saves the client a request. */
    private static final Duration LINGER = Duration.ofMillis(100);

    private final Runnable onChange;
    private final Deque<Slice> queue = new ArrayDeque<>();
    private final List<Slice> lastPage = new ArrayList<>();
    private long queuedBytes;
    private long nextNumber;
    private long idleSince = System.nanoTime();
    private boolean heldBack;
    private boolean finished;
    private boolean endSent;
    private @Nullable Throwable failure;

    private record Slice(int partition, Held chunk, int firstRow, int rows) {}

    /** Calls {@code onChange}, which must not block, when the client takes a page and when the result fails. */
    public Outbox(Runnable onChange) {
        this.onChange = onChange;
    }

    /** Takes over the chunk, of which the client is to see the given rows. */
    public synchronized void add(int partition, Held chunk, int firstRow, int rows) {
        if (failure != null || rows == 0) {
            chunk.free();
            return;
        }
        if (queue.isEmpty()) {
            idleSince = System.nanoTime();
        }
        queue.add(new Slice(partition, chunk, firstRow, rows));
        queuedBytes += chunk.jsonBytes();
        notifyAll();
    }

    /** Gives the client nothing before {@link #finish}. */
    public synchronized void holdBack() {
        heldBack = true;
    }

    /** Starts afresh, unless the client has had a page. */
    public synchronized boolean retract() {
        throwIfFailed();
        if (nextNumber > 0) {
            return false;
        }
        queue.forEach(slice -> slice.chunk().free());
        queue.clear();
        queuedBytes = 0;
        heldBack = false;
        return true;
    }

    public synchronized void finish() {
        heldBack = false;
        finished = true;
        notifyAll();
    }

    /** Frees everything. The first cause stands. */
    public synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
            lastPage.addAll(queue);
            queue.clear();
            freeLastPage();
            notifyAll();
            onChange.run();
        }
    }

    public synchronized void throwIfFailed() {
        if (failure != null) {
            throw new QueryFailedException(failure);
        }
    }

    /** The partition that the client is reading, unless it is about to run out of rows. */
    public synchronized OptionalInt laggingAt() {
        return queuedBytes <= 2L * PAGE_BYTES || queue.isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(queue.element().partition());
    }

    public boolean isLagging() {
        return laggingAt().isPresent();
    }

    /** How long rows have been waiting without the client taking any. */
    public synchronized Duration idleTime() {
        return Duration.ofNanos(System.nanoTime() - idleSince);
    }

    public synchronized Optional<Page> page(long number, Duration wait) throws InterruptedException {
        long start = System.nanoTime();
        while (true) {
            throwIfFailed();
            if (number >= 0 && number == nextNumber - 1 && (endSent || !lastPage.isEmpty())) {
                return Optional.of(render());
            }
            checkArgument(
                    number == nextNumber && !endSent, "Page %s is neither the last one given nor the next", number);
            freeLastPage();
            long left = start + wait.toNanos() - System.nanoTime();
            boolean hasRows = !queue.isEmpty() && !heldBack;
            if (hasRows) {
                left = Math.min(left, LINGER.minus(idleTime()).toNanos());
            }
            if (finished || (hasRows && (queuedBytes >= Chunk.TARGET_BYTES || left <= 0))) {
                take();
            } else if (left <= 0) {
                return Optional.empty();
            } else {
                NANOSECONDS.timedWait(this, left);
            }
        }
    }

    private void take() {
        long bytes = 0;
        while (!queue.isEmpty()
                && (bytes == 0 || bytes + queue.element().chunk().jsonBytes() <= PAGE_BYTES)) {
            bytes += queue.element().chunk().jsonBytes();
            lastPage.add(queue.remove());
        }
        queuedBytes -= bytes;
        nextNumber++;
        endSent = finished && queue.isEmpty();
        idleSince = System.nanoTime();
        onChange.run();
    }

    private void freeLastPage() {
        lastPage.forEach(slice -> slice.chunk().free());
        lastPage.clear();
    }

    private Page render() {
        if (lastPage.isEmpty()) {
            return new Page(ByteBuffer.wrap(new byte[] {'[', ']'}), 0, endSent);
        }
        byte[] json = new byte
                [1
                        + lastPage.stream()
                                .mapToInt(slice -> slice.chunk().jsonBytes())
                                .sum()];
        json[0] = '[';
        int end = 1;
        try {
            for (Slice slice : lastPage) {
                end = append(slice, json, end);
            }
        } catch (ResultException e) {
            fail(e);
            throw new QueryFailedException(e);
        }
        json[end - 2] = ']';
        int rows = lastPage.stream().mapToInt(Slice::rows).sum();
        return new Page(ByteBuffer.wrap(end == json.length ? json : Arrays.copyOf(json, end)), rows, endSent);
    }

    private static int append(Slice slice, byte[] json, int offset) {
        slice.chunk().copyTo(json, offset);
        if (slice.rows() == slice.chunk().rows()) {
            return offset + slice.chunk().jsonBytes();
        }
        int from = skipRows(json, offset, slice.firstRow());
        int length = skipRows(json, from, slice.rows()) - from;
        System.arraycopy(json, from, json, offset, length);
        return offset + length;
    }

    private static int skipRows(byte[] json, int offset, int rows) {
        int position = offset;
        for (int seen = 0; seen < rows; position++) {
            if (json[position] == '\n') {
                seen++;
            }
        }
        return position;
    }
}
