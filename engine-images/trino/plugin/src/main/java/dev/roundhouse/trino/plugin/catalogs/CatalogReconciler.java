package dev.roundhouse.trino.plugin.catalogs;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.SecretMask;
import dev.roundhouse.trino.plugin.client.NoWorkerException;
import dev.roundhouse.trino.plugin.client.StatementFailedException;
import dev.roundhouse.trino.plugin.client.TrinoClient;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import dev.roundhouse.trino.plugin.secrets.SecretStore;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Brings Trino's catalogs to the wanted ones, one at a time, as Trino builds them under one lock anyway. Only
 * {@link #outcomes} may be called from a second thread.
 */
public final class CatalogReconciler {
    /** Where an edit is tried out. No Catalog resource can have this name. */
    public static final String TRIAL_CATALOG = "-roundhouse-trial";

    private static final System.Logger LOG = System.getLogger(CatalogReconciler.class.getName());
    private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
    private static final int MAX_DOUBLINGS = 7;
    private static final int MAX_ERROR_LENGTH = 1000;

    /** What Guice adds to a connector's own message: stack frames, bindings, a link and a legend of class names. */
    private static final Pattern GUICE_DETAIL = Pattern.compile(
            "(?m)^[ \\t]+(at |\\\\_ |while locating |\\.\\.\\. ).*$|^Learn more:\\R.*$|(?s:=+\\RFull classname legend:.*?End of classname legend:\\R=+)");

    private final TrinoClient trino;
    private final SecretStore secrets;
    private final SharedSecret sharedSecret;
    private final InstantSource clock;

    private final Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
    private final Map<String, CatalogSettings> inForce = new HashMap<>();
    private final Map<String, Retry> retries = new HashMap<>();

    /** Names that Trino may have. A statement whose answer was lost, or came too late, can still have worked. */
    private final Set<String> submitted = new HashSet<>();

    public CatalogReconciler(TrinoClient trino, SecretStore secrets, SharedSecret sharedSecret, InstantSource clock) {
        this.trino = trino;
        this.secrets = secrets;
        this.sharedSecret = sharedSecret;
        this.clock = clock;
    }

    public Map<String, Outcome> outcomes() {
        return Map.copyOf(outcomes);
    }

    /** Makes one change, and says whether there was one to make. Catalogs that have failed come last. */
    public boolean advance(List<CatalogSettings> wanted) throws IOException, InterruptedException {
        Set<String> names = wanted.stream().map(CatalogSettings::name).collect(toSet());
        outcomes.keySet().removeIf(name -> !names.contains(name) && !submitted.contains(name));
        retries.keySet().retainAll(names);

        Optional<CatalogSettings> next = wanted.stream().filter(this::isUntried).findFirst();
        Optional<String> unwanted =
                submitted.stream().filter(name -> !names.contains(name)).findFirst();
        if (next.isEmpty() && unwanted.isPresent()) {
            drop(unwanted.get());
            return true;
        }
        next = next.or(() -> wanted.stream().filter(this::isDueForRetry).findFirst());
        if (next.isPresent()) {
            attempt(next.get());
        }
        return next.isPresent();
    }

    private boolean isUntried(CatalogSettings catalog) {
        Outcome outcome = outcomes.get(catalog.name());
        return outcome == null || !outcome.version().equals(catalog.version());
    }

    private boolean isDueForRetry(CatalogSettings catalog) {
        Retry retry = retries.get(catalog.name());
        return retry != null && !clock.instant().isBefore(retry.at());
    }

    private void attempt(CatalogSettings catalog) throws IOException, InterruptedException {
        String name = catalog.name();
        if (isUntried(catalog)) {
            retries.remove(name);
        }
        String error = CatalogSql.problem(catalog).orElse(null);
        if (error == null) {
            try {
                apply(catalog);
                retries.remove(name);
            } catch (StatementFailedException e) {
                error = describe(e, catalog);
                Retry last = retries.get(name);
                int doublings = last == null ? 0 : Math.min(last.doublings() + 1, MAX_DOUBLINGS);
                retries.put(
                        name, new Retry(doublings, clock.instant().plus(FIRST_RETRY.multipliedBy(1L << doublings))));
            }
        }
        Outcome outcome = new Outcome(catalog.version(), error, inForce.containsKey(name));
        if (!outcome.equals(outcomes.put(name, outcome))) {
            LOG.log(
                    error == null ? Level.INFO : Level.WARNING,
                    "Catalog " + name + (error == null ? " is in force" : " failed: " + error));
        }
    }

    private void apply(CatalogSettings catalog) throws IOException, InterruptedException {
        CatalogSettings working = inForce.get(catalog.name());
        if (working == null) {
            create(catalog);
        } else if (!working.version().equals(catalog.version())) {
            replace(working, catalog);
        }
    }

    /** Trino can't alter a catalog, and a CREATE that fails after the DROP would leave none. */
    private void replace(CatalogSettings working, CatalogSettings edited) throws IOException, InterruptedException {
        create(TRIAL_CATALOG, edited);
        drop(TRIAL_CATALOG);
        drop(working.name());
        try {
            create(edited);
        } catch (StatementFailedException e) {
            create(working);
            throw e;
        }
    }

    private void create(CatalogSettings catalog) throws IOException, InterruptedException {
        create(catalog.name(), catalog);
        inForce.put(catalog.name(), catalog);
    }

    private void create(String name, CatalogSettings catalog) throws IOException, InterruptedException {
        String sql = CatalogSql.create(name, catalog, secrets);
        submitted.add(name);
        try {
            trino.execute(sql);
        } catch (StatementFailedException e) {
            if (!e.errorName().equals("ALREADY_EXISTS")) {
                throw e;
            }
            trino.execute(CatalogSql.drop(name));
            trino.execute(sql);
        }
    }

    private void drop(String name) throws IOException, InterruptedException {
        try {
            trino.execute(CatalogSql.drop(name));
        } catch (IOException e) {
            if (!(e instanceof NoWorkerException)) {
                forget(name);
            }
            throw e;
        }
        forget(name);
        submitted.remove(name);
    }

    /** The catalog is gone, or may be. Were it wanted again, a success left standing would keep it from being made. */
    private void forget(String name) {
        inForce.remove(name);
        outcomes.computeIfPresent(name, (_, outcome) -> outcome.error() == null ? null : outcome);
    }

    private String describe(StatementFailedException failure, CatalogSettings catalog) {
        List<String> hidden = new ArrayList<>(catalog.secretProperties().values());
        hidden.add(sharedSecret.value());
        CatalogSettings working = inForce.get(catalog.name());
        if (working != null) {
            hidden.addAll(working.secretProperties().values());
        }
        String message = GUICE_DETAIL
                .matcher(SecretMask.mask(failure.unmaskedExplanation(), hidden))
                .replaceAll("")
                .replace(TRIAL_CATALOG, catalog.name())
                .replaceAll("\\s+", " ")
                .strip();
        return message.length() <= MAX_ERROR_LENGTH ? message : message.substring(0, MAX_ERROR_LENGTH - 3) + "...";
    }

    private record Retry(int doublings, Instant at) {}
}
