package dev.roundhouse.spark.endpoint.agent;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.spark.cache.rewrite.Shapes;
import dev.roundhouse.spark.cache.store.CacheStore;
import dev.roundhouse.spark.endpoint.cache.CacheLocation;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.session.Sessions;
import dev.roundhouse.spark.results.Result;
import dev.roundhouse.spark.results.Results;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries each catalog and the cache, and runs one query on an executor. The query is repeated until it has succeeded, and the tries for good. */
public final class Probes {
    private static final Logger LOG = LoggerFactory.getLogger(Probes.class);
    private static final Duration LIST_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration WAIT_FOR_CACHE = Duration.ofSeconds(30);
    private static final Duration PAUSE = Duration.ofSeconds(5);
    private static final Duration PAUSE_WHILE_WORKING = Duration.ofMinutes(1);

    /** A catalog that has not been tried yet is missing. */
    public record Findings(
            boolean started,
            @Nullable String proofError,
            Map<String, Outcome> catalogs,
            @Nullable String cacheError) {}

    private interface Probe {
        void run() throws InterruptedException;
    }

    private final List<CatalogSettings> catalogs;
    private final CacheLocation cache;
    private final Sessions sessions;
    private final Results results;
    private final Failures failures;
    private final Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> cacheTried = new CompletableFuture<>();
    private volatile @Nullable String cacheError;
    private volatile boolean proven;
    private volatile @Nullable String proofError;

    public Probes(
            List<CatalogSettings> catalogs,
            CacheLocation cache,
            Sessions sessions,
            Results results,
            Failures failures) {
        this.catalogs = catalogs;
        this.cache = cache;
        this.sessions = sessions;
        this.results = results;
        this.failures = failures;
    }

    public void start() {
        catalogs.forEach(catalog -> spawn("catalog-" + catalog.name(), () -> tryCatalog(catalog)));
        spawn("proof", this::prove);
        cacheError = cache.fault().orElse(null);
        cache.fault().ifPresent(fault -> LOG.warn("The relational cache is off: {}", fault));
        if (cache.inUse()) {
            cacheTried.completeOnTimeout(false, WAIT_FOR_CACHE.toSeconds(), TimeUnit.SECONDS);
            spawn("cache", this::tryCache);
        }
    }

    public boolean started() {
        return proven && outcomes.size() == catalogs.size() && (!cache.inUse() || cacheTried.isDone());
    }

    public Findings findings() {
        return new Findings(started(), proofError, Map.copyOf(outcomes), cacheError);
    }

    /** Why the catalog's latest try failed. */
    public Optional<String> problemOf(String catalog) {
        return Optional.ofNullable(outcomes.get(catalog)).map(Outcome::error);
    }

    private void tryCatalog(CatalogSettings catalog) throws InterruptedException {
        String name = catalog.name();
        watch(
                "Catalog " + name,
                "schemas",
                () -> countSchemas(name),
                error -> outcomes.compute(
                        name,
                        (key, last) -> new Outcome(
                                catalog.version(),
                                error.orElse(null),
                                error.isEmpty() || (last != null && last.usable()))));
    }

    /** Analyses the definitions as soon as they can be read, which the first query would otherwise wait for. */
    private void tryCache() throws InterruptedException {
        watch(
                "The cache location",
                "caches",
                () -> CacheStore.required(sessions.fresh()).list().size(),
                error -> {
                    cacheError = error.orElse(null);
                    if (error.isPresent()) {
                        cacheTried.complete(true);
                    } else {
                        spawn("cache-warming", this::warmCache);
                    }
                });
    }

    private void warmCache() {
        try {
            Shapes.warm(sessions.fresh());
        } finally {
            cacheTried.complete(true);
        }
    }

    /** Lists the subject's things for good. The listener hears the first outcome, and each that differs from the last. */
    private void watch(String subject, String things, Callable<Integer> count, Consumer<Optional<String>> listener)
            throws InterruptedException {
        boolean works = false;
        String lastError = null;
        while (true) {
            FutureTask<Integer> attempt = new FutureTask<>(count);
            Thread thread = spawn(Thread.currentThread().getName() + "-attempt", attempt::run);
            String error;
            try {
                int found = attempt.get(LIST_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
                if (!works) {
                    listener.accept(Optional.empty());
                    LOG.info("{} works, and has {} {}", subject, found, things);
                }
                works = true;
                lastError = null;
                Thread.sleep(PAUSE_WHILE_WORKING.toMillis());
                continue;
            } catch (ExecutionException e) {
                error = failures.message(e);
            } catch (TimeoutException e) {
                error = "It did not list its " + things + " within " + LIST_TIMEOUT.toSeconds() + " s.";
                attempt.cancel(true);
            }
            works = false;
            if (isNews(error, lastError)) {
                lastError = error;
                listener.accept(Optional.of(error));
                LOG.warn("{} does not work: {}", subject, error);
            }
            // Attempts that hang must not pile up.
            thread.join();
            Thread.sleep(PAUSE.toMillis());
        }
    }

    private int countSchemas(String catalog) throws AnalysisException {
        return sessions.fresh().sessionState().catalogManager().catalog(catalog)
                        instanceof SupportsNamespaces namespaces
                ? namespaces.listNamespaces().length
                : 0;
    }

    /** The rows take the same way as a user's, which needs our classes on the executor. */
    private void prove() throws InterruptedException {
        while (!proven) {
            sessions.root().sparkContext().setJobGroup("proof-" + UUID.randomUUID(), "Proof that executors work", true);
            try (Result result = results.open(
                    sessions.fresh().sql("SELECT id FROM range(0, 1, 1, 1)").queryExecution(), true, true)) {
                while (result.page(0, PAUSE).isEmpty()) {
                    LOG.info("Waiting for an executor");
                }
                proofError = null;
                proven = true;
                LOG.info("A query has run on an executor");
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception | LinkageError e) {
                String error = failures.message(e);
                if (isNews(error, proofError)) {
                    proofError = error;
                    LOG.warn("No query can run: {}", failures.trace(e));
                }
                Thread.sleep(PAUSE.toMillis());
            }
        }
    }

    /** Messages name tasks, ports and requests by number, and a report must stay equal while nothing changes. */
    private static boolean isNews(String error, @Nullable String earlier) {
        String identifiers = "[-\\w]*\\d[-\\w]*";
        return earlier == null || !error.replaceAll(identifiers, "").equals(earlier.replaceAll(identifiers, ""));
    }

    private static Thread spawn(String name, Probe probe) {
        Thread thread = new Thread(
                () -> {
                    try {
                        probe.run();
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
