package dev.roundhouse.spark.cache.agreement;

import dev.roundhouse.spark.cache.agreement.Terms.Filter;
import dev.roundhouse.spark.testing.Dice;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the queries that are asked of caches, taking each kind of change about as often as the others. */
final class Questions {
    static final String ANSI = "spark.sql.ansi.enabled";
    static final String TIME_ZONE = "spark.sql.session.timeZone";
    static final List<String> ZONES = List.of("UTC", "America/Los_Angeles", "Asia/Kolkata");

    private static final List<Change> EXTRAS = List.of(
            Change.NARROWER_FILTER,
            Change.NARROWER_FILTER,
            Change.ROLL_UP,
            Change.ONE_GROUPING,
            Change.AGGREGATE_OF_ROWS);

    /** @param settings for this query only */
    record Question(String sql, Map<String, String> settings, Change change) {}

    private final Selects selects;
    private final Dice dice;

    private final Map<Change, Integer> ofPlainCaches = new EnumMap<>(Change.class);
    private final Map<Change, Integer> ofOtherCaches = new EnumMap<>(Change.class);

    Questions(Selects selects) {
        this.selects = selects;
        this.dice = selects.dice();
    }

    Question next(RandomCache cache) {
        Derivations derivations = new Derivations(selects, cache.select());
        Map<Change, Integer> counts = cache.select().isPlain() ? ofPlainCaches : ofOtherCaches;
        Change change = dice.shuffled(List.of(Change.values())).stream()
                .sorted(Comparator.comparing(candidate -> counts.getOrDefault(candidate, 0)))
                .filter(candidate -> isOfText(candidate) || derivations.apply(candidate))
                .findFirst()
                .orElseThrow();
        // A single broken key keeps all of one cache's queries with fewer tables from it, so there are more of those.
        counts.merge(change, change == Change.FEWER_TABLES ? 1 : 2, Integer::sum);
        if (change != Change.SAME && change != Change.JOIN_ORDER) {
            dice.several(0, 2, () -> dice.oneIn(6) ? dice.any(Change.values()) : dice.pick(EXTRAS)).stream()
                    .filter(extra -> keeps(change, extra))
                    .forEach(derivations::apply);
        }
        Select query = derivations.query();
        // What is under HAVING is matched only as it was written.
        boolean asWritten = !cache.select().having.isEmpty() && change != Change.JOIN_ORDER;
        Spelling spelling = new Spelling(asWritten ? new Dice(cache.spelling()) : dice);
        String sql = switch (change) {
            case NESTED -> nested(spelling.of(query), query, cache);
            case BY_NAME -> over(cache.name(), cache.outputs());
            case UNRELATED -> spelling.of(selects.of(dice.any(Selects.Kind.values())));
            default -> spelling.of(query);
        };
        return new Question(sql, settings(change), change);
    }

    private static boolean isOfText(Change change) {
        return EnumSet.of(Change.NESTED, Change.BY_NAME, Change.OTHER_SETTINGS, Change.UNRELATED)
                .contains(change);
    }

    /** A further change must not undo the one that the query is counted under. */
    private static boolean keeps(Change change, Change extra) {
        return switch (change) {
            case DISTINCT_AGGREGATE, CASE_ON_KEYS, NO_ROWS, GROUPING_SETS, ROLL_UP, ONE_GROUPING ->
                EnumSet.of(Change.NARROWER_FILTER, Change.NEARBY_FILTER, Change.HAVING, Change.FEWER_TABLES)
                        .contains(extra);
            case MORE_TABLES -> extra != Change.FEWER_TABLES;
            case FEWER_TABLES -> extra != Change.MORE_TABLES;
            default -> true;
        };
    }

    private Map<String, String> settings(Change change) {
        Map<String, String> settings = new HashMap<>();
        if (change == Change.OTHER_SETTINGS) {
            settings.put(ANSI, dice.any("true", "false"));
            settings.put(TIME_ZONE, dice.pick(ZONES));
        }
        if (dice.oneIn(10)) {
            settings.putAll(dice.any(
                    Map.of("spark.sql.adaptive.enabled", "true"),
                    Map.of("spark.sql.codegen.wholeStage", "true", "spark.sql.codegen.factoryMode", "FALLBACK"),
                    Map.of("spark.sql.shuffle.partitions", "3", "spark.sql.autoBroadcastJoinThreshold", "-1")));
        }
        return settings;
    }

    private String over(String relation, List<Term> columns) {
        String where = Spelling.clause(
                " WHERE ",
                dice.oneIn(3)
                        ? List.of()
                        : selects.terms().filter(columns).stream()
                                .map(Filter::sql)
                                .toList());
        Term key = dice.pick(columns);
        List<Term> exact =
                columns.stream().filter(column -> column.type() != Type.DOUBLE).toList();
        return switch (exact.isEmpty() ? 0 : dice.between(0, 3)) {
            case 0 -> "SELECT * FROM " + relation + where;
            case 1 ->
                "SELECT %s, count(*) AS n, max(%s) AS top FROM %s%s GROUP BY 1"
                        .formatted(key.sql(), dice.pick(exact).sql(), relation, where);
            case 2 -> "SELECT %s FROM %s%s ORDER BY ALL LIMIT 3".formatted(Table.names(exact), relation, where);
            default -> "SELECT *, rank() OVER (ORDER BY %s) AS place FROM %s%s".formatted(key.sql(), relation, where);
        };
    }

    private String nested(String sql, Select query, RandomCache cache) {
        Term output = dice.pick(query.outputs());
        Schema.Node outer = dice.pick(selects.schema().nodes);
        Term column = outer.table().columns().stream()
                .filter(candidate -> candidate.type() == output.type())
                .findAny()
                .orElse(null);
        String table = outer.table().name();
        return switch (column == null || output.mayFail() ? dice.between(0, 4) : dice.between(0, 9)) {
            case 0 -> over("(" + sql + ") q", query.outputs());
            case 1 -> "WITH q AS (%s) %s".formatted(sql, over("q", query.outputs()));
            case 2 -> "WITH q AS (%s) SELECT * FROM q UNION ALL SELECT * FROM q".formatted(sql);
            case 3 ->
                "(%s) %s (%s)"
                        .formatted(sql, dice.any("UNION ALL", "UNION ALL", "INTERSECT"), new Spelling(dice).of(query));
            case 4 ->
                "SELECT n, (SELECT count(*) FROM (%s)) AS size, (SELECT count(*) FROM %s) AS whole FROM %s"
                        .formatted(sql, cache.name(), table);
            case 5 ->
                "SELECT * FROM %s WHERE %s %s (SELECT %s FROM (%s))"
                        .formatted(table, column.sql(), dice.any("IN", "NOT IN"), output.sql(), sql);
            case 6 ->
                "SELECT * FROM %s o WHERE %s (SELECT 1 FROM (%s) q WHERE q.%s = o.%s)"
                        .formatted(table, dice.any("EXISTS", "NOT EXISTS"), sql, output.sql(), column.sql());
            case 7 ->
                "SELECT o.n, (SELECT count(*) FROM (%s) q WHERE q.%s = o.%s) AS matches FROM %s o"
                        .formatted(sql, output.sql(), column.sql(), table);
            case 8 ->
                "WITH q AS (%s) SELECT l.*, r.%s AS other FROM q l JOIN q r ON l.%2$s < r.%2$s"
                        .formatted(sql, output.sql());
            default ->
                "SELECT o.n, q.* FROM %s o %s JOIN (%s) q ON q.%s = o.%s"
                        .formatted(table, dice.any("LEFT", "FULL", "INNER"), sql, output.sql(), column.sql());
        };
    }
}
