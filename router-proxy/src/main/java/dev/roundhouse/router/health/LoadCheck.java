package dev.roundhouse.router.health;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import dev.roundhouse.api.resourcegroups.ResourceGroups;
import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.protocol.Caller;
import dev.roundhouse.router.protocol.QueryOwners;
import dev.roundhouse.router.table.Backend;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps up the count of a coordinator's live queries. Its metrics would miss those that are planning or finishing. */
final class LoadCheck {
    private static final Logger LOG = LoggerFactory.getLogger(LoadCheck.class);
    private static final String PATH = Stream.of(
                    "QUEUED", "WAITING_FOR_RESOURCES", "DISPATCHING", "PLANNING", "STARTING", "RUNNING", "FINISHING")
            .collect(joining("&state=", "/v1/query?state=", ""));
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration CHEAP = Duration.ofMillis(50);

    /** A coordinator that is slow to answer is the last that should lose its cap. */
    private static final int FAILURES_TO_UNAVAILABLE = 3;

    private final BackendClient client;
    private int failures;
    private boolean reported;
    private boolean cheap;

    LoadCheck(BackendClient client) {
        this.client = client;
    }

    boolean isCheap() {
        return cheap;
    }

    void check(Backend backend) throws InterruptedException {
        if (!backend.measured()) {
            backend.load().forget();
            return;
        }
        long begun = backend.load().beginCount();
        long start = System.nanoTime();
        cheap = false;
        try {
            backend.load().counted(begun, count(backend));
            cheap = System.nanoTime() - start < CHEAP.toNanos();
            if (reported) {
                LOG.info("Cluster {} gives load figures again", backend.name());
            }
            failures = 0;
            reported = false;
        } catch (ExecutionException | TimeoutException e) {
            Throwable cause = Throwables.getRootCause(e);
            if (++failures >= FAILURES_TO_UNAVAILABLE || cause instanceof RefusedException) {
                giveUp(backend, requireNonNullElse(cause.getMessage(), "it did not answer in time"));
            }
        }
    }

    private void giveUp(Backend backend, String problem) {
        backend.load().unavailable();
        if (!reported) {
            LOG.warn(
                    "Cluster {} gives no load figures: {}. Group {} is balanced by weight alone, and maxRunning can't be enforced on this cluster",
                    backend.name(),
                    problem,
                    backend.group());
        }
        reported = true;
    }

    private int count(Backend backend) throws ExecutionException, InterruptedException, TimeoutException {
        CompletableFuture<Integer> count = new CompletableFuture<>();
        client.request(backend, HttpMethod.GET, PATH, TIMEOUT)
                .compose(request -> {
                    Caller.MONITOR.tell(backend, request.headers());
                    return request.exceptionHandler(_ -> {}).send().compose(LoadCheck::read);
                })
                .onComplete(count::complete, count::completeExceptionally);
        return count.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    }

    private static Future<Integer> read(HttpClientResponse response) {
        int status = response.statusCode();
        if (status == 200) {
            return QueryOwners.count(response, user -> !user.equals(ResourceGroups.RESERVED_GROUP));
        }
        response.exceptionHandler(_ -> {});
        String problem = "its /v1/query answers with status " + status;
        return status < 500 ? Future.failedFuture(new RefusedException(problem)) : Future.failedFuture(problem);
    }

    private static final class RefusedException extends RuntimeException {
        RefusedException(String message) {
            super(message, null, false, false);
        }
    }
}
