package dev.roundhouse.operator.live;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.Report;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Talks to one peer on a thread of its own: soon after a new message, and ever more rarely while there is none. */
final class Link<R extends Record & Report> {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(100);
    /** Reports can change all the time, as the length of a queue does, and each change is a pass. */
    private static final Duration PAUSE_AFTER_NEWS = Duration.ofMillis(700);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** A long garbage collection is no news. */
    private static final int FAILURES_TOLERATED = 3;

    private final HttpClient http;
    private final Class<R> reportType;
    private final URI uri;
    private final LiveChannel channel;
    private final Semaphore news = new Semaphore(0);

    private volatile Peer.Message message;
    private volatile Contact<R> contact = Contact.untried();
    private volatile boolean closed;
    private int failures;

    Link(HttpClient http, Class<R> reportType, Peer peer) {
        this.http = http;
        this.reportType = reportType;
        this.uri = peer.address().uri();
        this.channel = new LiveChannel(peer.address().sharedSecret());
        this.message = peer.message();
    }

    Contact<R> contact() {
        return contact;
    }

    void tell(Peer.Message wanted) {
        if (!wanted.equals(message)) {
            message = wanted;
            news.release();
        }
    }

    void close() {
        closed = true;
        news.release();
    }

    void run(BooleanSupplier wanted, Runnable onChange) throws InterruptedException {
        long pause = SHORTEST_PAUSE.toMillis();
        while (!closed && wanted.getAsBoolean()) {
            Contact<R> before = contact;
            contact = exchange(before);
            if (!contact.equals(before)) {
                onChange.run();
                pause = Math.min(pause, PAUSE_AFTER_NEWS.toMillis());
            }
            boolean told = news.tryAcquire(pause, TimeUnit.MILLISECONDS);
            news.drainPermits();
            pause = told ? SHORTEST_PAUSE.toMillis() : Math.min(pause * 3 / 2, LONGEST_PAUSE.toMillis());
        }
    }

    private Contact<R> exchange(Contact<R> before) throws InterruptedException {
        Peer.Message now = message;
        boolean behind = before.report()
                .filter(report -> report.revision() < now.settings().revision())
                .isPresent();
        HttpRequest request = HttpRequest.newBuilder(uri)
                .timeout(TIMEOUT)
                .POST(HttpRequest.BodyPublishers.ofByteArray(channel.seal(now.request(behind))))
                .build();
        String failure;
        try {
            HttpResponse<byte[]> response = http.send(
                    request,
                    HttpResponse.BodyHandlers.limiting(
                            HttpResponse.BodyHandlers.ofByteArray(), LiveChannel.MAX_MESSAGE_BYTES));
            if (response.statusCode() == 200) {
                R report = channel.open(response.body(), reportType);
                failures = 0;
                return Contact.answered(report);
            }
            failure = "it answers with status " + response.statusCode();
        } catch (IOException e) {
            failure = "it does not answer on port " + uri.getPort();
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            failure = "its answer can't be read";
        }
        return before.report().isPresent() && ++failures <= FAILURES_TOLERATED ? before : Contact.failed(failure);
    }
}
