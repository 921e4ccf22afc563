package dev.roundhouse.trino.plugin.functions;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.roundhouse.api.live.FunctionSettings;
import dev.roundhouse.api.live.Outcome;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The next edition of the functions while it is worked out. Everything here goes by the names of resources. */
final class Draft {
    private final FunctionCheck check;
    private final List<FunctionSettings> wanted;
    private final List<String> byAge;
    private final Map<String, StoredFunction> before;
    private final Map<String, StoredFunction> functions;
    private final Map<FunctionSettings, String> errors = new HashMap<>();
    private final Map<String, String> broken = new HashMap<>();

    Draft(FunctionCheck check, List<FunctionSettings> wanted, Map<String, StoredFunction> before) {
        this.check = check;
        this.wanted = wanted;
        this.before = before;
        byAge = wanted.stream().map(FunctionSettings::name).toList();
        functions = new HashMap<>(before);
        functions.keySet().retainAll(Set.copyOf(byAge));
    }

    Map<String, StoredFunction> functions() {
        return Map.copyOf(functions);
    }

    /** Goes round until nothing more works, as a function may need one that comes later. */
    void define(List<FunctionSettings> lastGood) throws IOException, InterruptedException {
        boolean progress = true;
        while (progress) {
            progress = defineEach(
                            wanted.stream().filter(settings -> !has(settings)).toList())
                    || defineEach(lastGood.stream()
                            .filter(earlier -> byAge.contains(earlier.name()) && !functions.containsKey(earlier.name()))
                            .toList());
        }
    }

    private boolean has(FunctionSettings settings) {
        StoredFunction stored = functions.get(settings.name());
        return stored != null && stored.settings().equals(settings);
    }

    private boolean defineEach(List<FunctionSettings> candidates) throws IOException, InterruptedException {
        boolean progress = false;
        for (FunctionSettings candidate : candidates) {
            try {
                defineOne(candidate);
                progress = true;
            } catch (InvalidFunctionException e) {
                errors.put(candidate, requireNonNull(e.getMessage()));
            }
        }
        return progress;
    }

    private void defineOne(FunctionSettings settings)
            throws IOException, InterruptedException, InvalidFunctionException {
        StoredFunction compiled = check.compile(settings, functions.values());
        Map<String, StoredFunction> next = new HashMap<>(functions);
        for (StoredFunction other : functions.values()) {
            String holder = other.settings().name();
            if (other.signature().equals(compiled.signature())) {
                if (byAge.indexOf(holder) < byAge.indexOf(settings.name())) {
                    throw new InvalidFunctionException(
                            "The older SqlFunction " + holder + " already defines " + compiled.signature());
                }
                next.remove(holder);
            }
        }
        next.put(settings.name(), compiled);
        // Recursion shows only once the function can see itself.
        if (compiled.definition().mayCall(namesInSql(next.values().stream()))) {
            var _ = check.compile(settings, next.values());
        }
        functions.clear();
        functions.putAll(next);
    }

    /** Finds the functions that have stopped working because one that they call has changed or gone. */
    void checkCallers(Set<String> brokenBefore) throws IOException, InterruptedException {
        Set<String> changed = namesInSql(Stream.concat(missing(before, functions), missing(functions, before)));
        List<StoredFunction> suspects;
        do {
            suspects = functions.values().stream()
                    .filter(stored -> stored.definition().mayCall(changed)
                            || brokenBefore.contains(stored.settings().name()))
                    .toList();
        } while (changed.addAll(namesInSql(suspects.stream())));

        for (StoredFunction suspect : suspects) {
            try {
                var _ = check.compile(suspect.settings(), functions.values());
            } catch (InvalidFunctionException e) {
                broken.put(suspect.settings().name(), requireNonNull(e.getMessage()));
            }
        }
    }

    Set<String> broken() {
        return Set.copyOf(broken.keySet());
    }

    Map<String, Outcome> outcomes() {
        Map<String, Outcome> outcomes = new HashMap<>();
        for (FunctionSettings settings : wanted) {
            String name = settings.name();
            String error = has(settings) ? broken.get(name) : requireNonNull(errors.get(settings));
            outcomes.put(
                    name,
                    new Outcome(settings.version(), error, functions.containsKey(name) && !broken.containsKey(name)));
        }
        return Map.copyOf(outcomes);
    }

    private static Stream<StoredFunction> missing(Map<String, StoredFunction> these, Map<String, StoredFunction> from) {
        return these.values().stream()
                .filter(stored -> !stored.equals(from.get(stored.settings().name())));
    }

    private static Set<String> namesInSql(Stream<StoredFunction> functions) {
        return functions.map(stored -> stored.definition().name()).collect(toCollection(HashSet::new));
    }
}
