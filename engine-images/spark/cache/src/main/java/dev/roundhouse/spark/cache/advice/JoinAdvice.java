package dev.roundhouse.spark.cache.advice;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import dev.roundhouse.spark.cache.advice.Outline.Condition;
import dev.roundhouse.spark.cache.advice.Outline.From;
import dev.roundhouse.spark.cache.advice.Outline.Source;
import dev.roundhouse.spark.cache.advice.Outline.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.classic.SparkSession;

/** Advice on the queries of one join: an aggregate for those that it shrinks, and the join itself for the rest. */
record JoinAdvice(SparkSession session, Trials trials, From from, Map<Outline, Tally> history) {
    private static final int MAX_OUTLINES = 16;
    /** Spark numbers grouping sets by the bits of a long. */
    private static final int MAX_KEYS = 64;
    /** With more, each column skips too few files. */
    private static final int MAX_Z_ORDER = 4;

    private static final double MAX_SHARE_OF_ROWS = 0.5;
    private static final double SHARE_SAVED_BY_JOIN = 0.5;
    /** A grouping is left out where a finer one has at most this many times its rows. */
    private static final int NEARLY_AS_SMALL = 4;

    long millis() {
        return history.values().stream().mapToLong(Tally::millis).sum();
    }

    List<Proposal> proposals() {
        List<Outline> wanted = history.keySet().stream()
                .sorted(comparingLong((Outline outline) -> -tally(outline).millis())
                        .thenComparing(Outline::key))
                .filter(outline -> trials.isValid(outline) && !trials.hasCache(outline))
                .filter(outline -> suitsAggregate(outline) || suitsJoin(outline))
                .limit(MAX_OUTLINES)
                .toList();
        if (wanted.isEmpty()) {
            return List.of();
        }
        List<Outline> aggregates = wanted.stream().filter(this::suitsAggregate).toList();
        Sizes sizes = Sizes.of(session, from, aggregates);
        List<Proposal> proposals = new ArrayList<>();
        List<Outline> rest = new ArrayList<>(wanted);
        List<Outline> shrinking = shrinking(aggregates, sizes);
        if (!shrinking.isEmpty()) {
            Draft cube = cube(shrinking, sizes);
            List<Outline> served = served(cube, shrinking);
            rest.removeAll(served);
            proposals.add(propose(
                    cube,
                    "summary",
                    served,
                    cube.groupings().stream().mapToLong(sizes::groupsOf).sum(),
                    outline -> 1 - (double) sizes.groupsOf(outline) / sizes.rows()));
        }
        rest.removeIf(outline -> !suitsJoin(outline));
        if (!rest.isEmpty() && sizes.rows() > 0) {
            Draft join = Draft.join(rest);
            proposals.add(propose(join, "joined", served(join, rest), sizes.rows(), outline -> SHARE_SAVED_BY_JOIN));
        }
        return proposals.stream().filter(proposal -> proposal.queries() > 0).toList();
    }

    private boolean suitsAggregate(Outline outline) {
        return outline.aggregated()
                && trials.serves(Draft.aggregate(List.of(outline), List.of(outline.keys())), outline);
    }

    private boolean suitsJoin(Outline outline) {
        return from.sources().size() > 1 && trials.serves(Draft.join(List.of(outline)), outline);
    }

    private static List<Outline> shrinking(List<Outline> aggregates, Sizes sizes) {
        List<Outline> shrinking = new ArrayList<>();
        for (Outline outline : aggregates) {
            shrinking.add(outline);
            if (sizes.rows() == 0
                    || sizes.groupsOf(outline) > MAX_SHARE_OF_ROWS * sizes.rows()
                    || Draft.all(shrinking, Outline::keys).size() > MAX_KEYS) {
                shrinking.remove(outline);
            }
        }
        return shrinking;
    }

    private Draft cube(List<Outline> outlines, Sizes sizes) {
        Set<Set<Term>> seen = new HashSet<>();
        List<List<Term>> finestFirst = outlines.stream()
                .map(Outline::keys)
                .filter(keys -> seen.add(Set.copyOf(keys)))
                .sorted(Comparator.comparingInt(keys -> -keys.size()))
                .toList();
        List<List<Term>> needed = new ArrayList<>();
        for (List<Term> keys : finestFirst) {
            if (needed.stream()
                    .noneMatch(finer -> finer.containsAll(keys)
                            && sizes.groupsOf(finer) <= NEARLY_AS_SMALL * sizes.groupsOf(keys))) {
                needed.add(keys);
            }
        }
        // A measure such as count(DISTINCT) does not roll up, and needs its very grouping.
        Draft lean = Draft.aggregate(outlines, needed);
        return served(lean, outlines).equals(outlines) ? lean : Draft.aggregate(outlines, finestFirst);
    }

    private List<Outline> served(Draft draft, List<Outline> outlines) {
        return outlines.stream()
                .filter(outline -> trials.serves(draft, outline))
                .toList();
    }

    private Proposal propose(
            Draft draft, String kind, List<Outline> served, long rows, ToDoubleFunction<Outline> shareSaved) {
        return new Proposal(
                draft,
                zOrder(draft, served),
                hub() + "_" + kind,
                served.stream().map(this::tally).mapToLong(Tally::queries).sum(),
                served.stream().map(this::tally).mapToLong(Tally::millis).sum(),
                served.stream()
                        .mapToDouble(outline -> (double) tally(outline).millis() * shareSaved.applyAsDouble(outline))
                        .sum(),
                rows);
    }

    private List<String> zOrder(Draft draft, List<Outline> served) {
        Map<Term, String> names = draft.names();
        Map<String, Long> millis = new LinkedHashMap<>();
        for (Outline outline : served) {
            outline.filtered().stream()
                    .filter(names::containsKey)
                    .forEach(
                            term -> millis.merge(names.get(term), tally(outline).millis(), Long::sum));
        }
        return millis.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .filter(column -> trials.isAccepted(draft, List.of(column)))
                .limit(MAX_Z_ORDER)
                .toList();
    }

    /** The table that joins and measures name most often, which in a star is the fact table. */
    private String hub() {
        List<String> uses = Stream.concat(
                        from.conditions().stream().map(Condition::sql),
                        history.keySet().stream()
                                .flatMap(outline -> outline.measures().stream())
                                .map(Term::sql)
                                .distinct())
                .toList();
        return from.sources().stream()
                .map(Source::alias)
                .max(comparingLong(alias -> uses.stream()
                        .filter(sql -> sql.contains("`" + alias + "`."))
                        .count()))
                .orElseThrow();
    }

    private Tally tally(Outline outline) {
        return requireNonNull(history.get(outline));
    }
}
