package dev.roundhouse.router.health;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import dev.roundhouse.router.http.BackendClient;
import dev.roundhouse.router.http.BoundedBody;
import dev.roundhouse.router.table.Backend;
import dev.roundhouse.router.table.Coordinator;
import io.vertx.core.Future;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches one coordinator until interrupted. Each round resolves its name afresh and asks for its /v1/info and its load. */
final class HealthCheck implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(HealthCheck.class);
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration URGENT_INTERVAL = Duration.ofMillis(200);
    private static final int MAX_INFO_BYTES = 64 << 10;

    /** One long pause of a busy coordinator must not leave its group without a cluster. */
    private static final int FAILURES_TO_UNHEALTHY = 3;

    private final BackendClient client;
    private final Coordinator coordinator;
    private final LoadCheck loadCheck;
    private volatile Backend backend;
    private int failures;
    private String loggedProblem = "";

    HealthCheck(BackendClient client, Backend backend) {
        this.client = client;
        this.coordinator = backend.coordinator();
        this.loadCheck = new LoadCheck(client);
        this.backend = backend;
    }

    /** The same coordinator in a later table, where its token, its authority or its group's settings may differ. */
    void follow(Backend later) {
        backend = later;
    }

    @Override
    public void run() {
        try {
            while (true) {
                check();
                pause();
            }
        } catch (InterruptedException e) {
            // A query may still be waiting for the first check.
            coordinator.checked(coordinator.healthy());
        }
    }

    /** Meanwhile, counts again for queries that a cap holds back, unless counting is much work for the coordinator. */
    private void pause() throws InterruptedException {
        for (long i = INTERVAL.dividedBy(URGENT_INTERVAL); i > 0; i--) {
            Thread.sleep(URGENT_INTERVAL);
            if (i > 1 && failures == 0 && loadCheck.isCheap() && backend.load().takeUrgency()) {
                loadCheck.check(backend);
            }
        }
    }

    private void check() throws InterruptedException {
        String problem = "";
        for (String address : addresses()) {
            try {
                boolean starting = isStarting(address);
                coordinator.resolvedTo(address);
                if (starting) {
                    failed("it is starting", true);
                } else {
                    loadCheck.check(backend);
                    passed();
                }
                return;
            } catch (ExecutionException | TimeoutException | RuntimeException e) {
                problem = requireNonNullElse(Throwables.getRootCause(e).getMessage(), "it did not answer in time");
            }
        }
        failed(problem.isEmpty() ? "its host name does not resolve" : problem, false);
    }

    /** The address in use comes first while the name still has it, and stands in while no name server answers. */
    private List<String> addresses() {
        String current = coordinator.address();
        try {
            List<String> found = Stream.of(
                            InetAddress.getAllByName(coordinator.origin().host()))
                    .map(InetAddresses::toUriString)
                    .sorted(Comparator.comparing(address -> !address.equals(current)))
                    .toList();
            coordinator.resolvedTo(found.getFirst());
            return found;
        } catch (UnknownHostException e) {
            return current == null ? List.of() : List.of(current);
        }
    }

    private boolean isStarting(String address) throws ExecutionException, InterruptedException, TimeoutException {
        CompletableFuture<Boolean> starting = new CompletableFuture<>();
        client.request(backend, address, HttpMethod.GET, "/v1/info", TIMEOUT)
                // With this header, a coordinator that would refuse every forwarded query refuses the check too.
                .compose(request -> request.exceptionHandler(_ -> {})
                        .putHeader("X-Forwarded-Proto", "http")
                        .send()
                        .compose(HealthCheck::readStarting))
                .onComplete(starting::complete, starting::completeExceptionally);
        return starting.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    }

    private static Future<Boolean> readStarting(HttpClientResponse response) {
        return switch (response.statusCode()) {
            case 200 ->
                BoundedBody.read(response, MAX_INFO_BYTES)
                        .map(body -> body.toJsonObject().getBoolean("starting").booleanValue())
                        .recover(_ -> Future.failedFuture("its /v1/info is not Trino's"));
            case 406 -> Future.failedFuture("it must run with http-server.process-forwarded=true");
            default -> Future.failedFuture("its /v1/info answers with status " + response.statusCode());
        };
    }

    private void passed() {
        if (!coordinator.healthy()) {
            LOG.info("Cluster {} at {} is healthy", coordinator.name(), coordinator.origin());
        }
        failures = 0;
        coordinator.checked(true);
    }

    private void failed(String problem, boolean certain) {
        failures++;
        if (coordinator.healthy() && !certain && failures < FAILURES_TO_UNHEALTHY) {
            return;
        }
        if (coordinator.healthy() || !problem.equals(loggedProblem)) {
            LOG.warn("Cluster {} at {} is not healthy: {}", coordinator.name(), coordinator.origin(), problem);
            loggedProblem = problem;
        }
        coordinator.checked(false);
    }
}
