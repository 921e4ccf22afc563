package dev.roundhouse.trino.plugin.catalogs;

import static java.util.stream.Collectors.toSet;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Outcome;
import dev.roundhouse.api.live.SecretMask;
import dev.roundhouse.trino.plugin.client.ErrorText;
import dev.roundhouse.trino.plugin.client.NoWorkerException;
import dev.roundhouse.trino.plugin.client.Retry;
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
 * {@link #outcomes}, {@link #definitionOf} and {@link #isEditBlocked} may be called from a second thread.
 *
 * <p>Trino can't alter a catalog. So an edit is first built under a hidden name, and then the catalog is dropped and
 * created behind the {@link QueryDoor}, at a moment that {@link Lookups} finds.
 */
public final class CatalogReconciler {
    /** Where an edit is tried out. No Catalog resource can have this name. */
    public static final String TRIAL_CATALOG = "-roundhouse-trial";

    private static final System.Logger LOG = System.getLogger(CatalogReconciler.class.getName());
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** What Guice adds to a connector's own message: stack frames, bindings, a link and a legend of class names. */
    private static final Pattern GUICE_DETAIL = Pattern.compile(
            "(?m)^[ \\t]+(at |\\\\_ |while locating |\\.\\.\\. ).*$|^Learn more:\\R.*$|(?s:=+\\RFull classname legend:.*?End of classname legend:\\R=+)");

    private final TrinoClient trino;
    private final SecretStore secrets;
    private final SharedSecret sharedSecret;
    private final QueryDoor door;
    private final Lookups lookups;
    private final Duration patience;
    private final InstantSource clock;

    private final Map<String, Outcome> outcomes = new ConcurrentHashMap<>();
    private final Map<String, WaitingEdit> waiting = new ConcurrentHashMap<>();
    private final Map<String, CatalogSettings> inForce = new ConcurrentHashMap<>();
    private final Map<String, Retry> retries = new HashMap<>();
    private Instant nextSwap = Instant.EPOCH;

    /** Names that Trino may have. A statement whose answer was lost, or came too late, can still have worked. */
    private final Set<String> submitted = new HashSet<>();

    /** An edit that has waited for longer than the patience counts as blocked. */
    public CatalogReconciler(
            TrinoClient trino,
            SecretStore secrets,
            SharedSecret sharedSecret,
            QueryDoor door,
            Duration patience,
            InstantSource clock) {
        this.trino = trino;
        this.secrets = secrets;
        this.sharedSecret = sharedSecret;
        this.door = door;
        this.patience = patience;
        this.clock = clock;
        lookups = new Lookups(trino, door, clock);
    }

    public Map<String, Outcome> outcomes() {
        return Map.copyOf(outcomes);
    }

    /** That of the version in force, which does not change while a query that has looked it up is analysed. */
    public Optional<String> definitionOf(String name) {
        return Optional.ofNullable(inForce.get(name)).map(CatalogSettings::definition);
    }

    public boolean isEditBlocked() {
        Instant longAgo = clock.instant().minus(patience);
        return door.isJammed()
                || waiting.values().stream().anyMatch(edit -> edit.since().isBefore(longAgo));
    }

    /** Makes one change, and says whether there was one to make: an edit, a removal, an addition or else a retry. */
    public boolean advance(List<CatalogSettings> wanted, List<CatalogSettings> lastGood)
            throws IOException, InterruptedException {
        Set<String> names = wanted.stream().map(CatalogSettings::name).collect(toSet());
        outcomes.keySet().removeIf(name -> !names.contains(name) && !submitted.contains(name));
        retries.keySet().retainAll(names);
        waiting.keySet()
                .retainAll(wanted.stream()
                        .filter(this::isEdit)
                        .map(CatalogSettings::name)
                        .collect(toSet()));

        List<CatalogSettings> ready =
                wanted.stream().filter(catalog -> !isPausing(catalog)).toList();
        Optional<CatalogSettings> next =
                ready.stream().filter(this::isEdit).filter(this::isUntried).findFirst();
        Optional<String> unwanted =
                submitted.stream().filter(name -> !names.contains(name)).findFirst();
        if (next.isEmpty() && unwanted.isPresent()) {
            remove(unwanted.get());
            return true;
        }
        next = next.or(() -> ready.stream().filter(this::isUntried).findFirst())
                .or(() -> ready.stream().filter(this::isDueForRetry).findFirst());
        if (next.isPresent()) {
            attempt(next.get(), lastGood);
        } else {
            lookups.tidy();
        }
        return next.isPresent();
    }

    private boolean isEdit(CatalogSettings catalog) {
        CatalogSettings working = inForce.get(catalog.name());
        return working != null && !working.version().equals(catalog.version());
    }

    private boolean hasPassedTrial(CatalogSettings catalog) {
        WaitingEdit edit = waiting.get(catalog.name());
        return edit != null && edit.version().equals(catalog.version());
    }

    private boolean isPausing(CatalogSettings catalog) {
        return hasPassedTrial(catalog) && clock.instant().isBefore(nextSwap);
    }

    private boolean isUntried(CatalogSettings catalog) {
        Outcome outcome = outcomes.get(catalog.name());
        return outcome == null || !outcome.version().equals(catalog.version());
    }

    private boolean isDueForRetry(CatalogSettings catalog) {
        Retry retry = retries.get(catalog.name());
        return retry != null && retry.isDue(clock.instant());
    }

    private void attempt(CatalogSettings catalog, List<CatalogSettings> lastGood)
            throws IOException, InterruptedException {
        String name = catalog.name();
        if (isUntried(catalog)) {
            retries.remove(name);
        }
        String error = CatalogSql.problem(catalog).orElse(null);
        if (error == null) {
            try {
                if (!apply(catalog)) {
                    return;
                }
                retries.remove(name);
            } catch (StatementFailedException e) {
                error = describe(e, catalog);
                retries.put(name, Retry.after(retries.get(name), clock.instant()));
            }
        }
        waiting.remove(name);
        if (!inForce.containsKey(name)) {
            fallBack(name, lastGood);
        }
        Outcome outcome = new Outcome(catalog.version(), error, inForce.containsKey(name));
        if (!outcome.equals(outcomes.put(name, outcome))) {
            LOG.log(
                    error == null ? Level.INFO : Level.WARNING,
                    "Catalog " + name + (error == null ? " is in force" : " failed: " + error));
        }
    }

    private void fallBack(String name, List<CatalogSettings> lastGood) throws IOException, InterruptedException {
        for (CatalogSettings earlier : lastGood) {
            if (earlier.name().equals(name) && CatalogSql.problem(earlier).isEmpty()) {
                try {
                    create(earlier);
                } catch (StatementFailedException e) {
                    LOG.log(
                            Level.WARNING,
                            "The last good version of catalog " + name + " failed: " + describe(e, earlier));
                }
            }
        }
    }

    /** Returns false if the catalog has to wait for its moment. */
    private boolean apply(CatalogSettings catalog) throws IOException, InterruptedException {
        CatalogSettings working = inForce.get(catalog.name());
        if (working == null) {
            create(catalog);
            return true;
        }
        if (!isEdit(catalog)) {
            return true;
        }
        if (!hasPassedTrial(catalog)) {

            if (submitted.contains(TRIAL_CATALOG)) {
                remove(TRIAL_CATALOG);
            }
            create(TRIAL_CATALOG, catalog);
            waiting.compute(
                    catalog.name(),
                    (_, earlier) ->
                            new WaitingEdit(catalog.version(), earlier == null ? clock.instant() : earlier.since()));
        }
        if (clock.instant().isBefore(nextSwap)) {
            return false;
        }
        // A connector that hangs keeps Trino's lock on catalogs. This meets it while the door is still open.
        remove(TRIAL_CATALOG);
        if (!lookups.shutDoorWhenNoneIsLeft()) {
            nextSwap = clock.instant().plus(PAUSE);
            return false;
        }
        try {
            swap(working, catalog);
            return true;
        } finally {
            door.reopen();
        }
    }

    private void swap(CatalogSettings working, CatalogSettings edited) throws IOException, InterruptedException {
        try {
            trino.execute(CatalogSql.drop(working.name()));
        } catch (NoWorkerException e) {
            throw e;
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Catalog " + working.name() + " may not have been dropped: " + e);
        }
        inForce.remove(working.name());
        try {
            insistOn(edited);
        } catch (StatementFailedException e) {
            insistOn(working);
            throw e;
        }
    }

    /** The door stays shut until Trino has said yes or no. */
    private void insistOn(CatalogSettings catalog) throws StatementFailedException, InterruptedException {
        while (true) {
            try {
                create(catalog);
                return;
            } catch (StatementFailedException e) {
                throw e;
            } catch (IOException e) {
                Thread.sleep(PAUSE);
            }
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

    private void remove(String name) throws IOException, InterruptedException {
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

    /** The catalog is gone, or may be. Were it wanted again, an outcome left standing would keep it from being made. */
    private void forget(String name) {
        inForce.remove(name);
        outcomes.remove(name);
    }

    private String describe(StatementFailedException failure, CatalogSettings catalog) {
        List<String> hidden = new ArrayList<>(catalog.secretProperties().values());
        hidden.add(sharedSecret.value());
        hidden.addAll(secrets.values());
        return ErrorText.brief(GUICE_DETAIL
                .matcher(SecretMask.mask(failure.unmaskedExplanation(), hidden))
                .replaceAll("")
                .replace(TRIAL_CATALOG, catalog.name()));
    }

    /** An edit that has passed its trial. */
    private record WaitingEdit(String version, Instant since) {}
}
