package dev.roundhouse.spark.pushdown.agreement;

import dev.roundhouse.spark.testing.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query of the view t, and the settings under which it runs. */
record RandomQuery(
        Shape shape, List<String> select, List<String> conditions, String ending, Map<String, String> settings) {
    enum Shape {
        ROWS,
        LIMIT,
        TOTALS,
        GROUPS;

        boolean keepsOrder() {
            return this != GROUPS;
        }
    }

    static RandomQuery of(Dice dice, RandomTable table) {
        RandomExpressions expressions = new RandomExpressions(dice, table);
        Shape shape = dice.any(Shape.ROWS, Shape.ROWS, Shape.LIMIT, Shape.TOTALS, Shape.GROUPS, Shape.GROUPS);
        Supplier<String> value = () -> dice.oneIn(2) ? expressions.column() : expressions.scalar(2);
        Supplier<String> aggregate = () -> aggregate(dice, expressions);
        List<String> select = new ArrayList<>();
        if (shape == Shape.GROUPS) {
            select.addAll(dice.several(1, 3, () -> expressions.scalar(dice.between(0, 1))));
        }
        select.addAll(dice.several(1, 4, shape == Shape.ROWS || shape == Shape.LIMIT ? value : aggregate));
        List<String> conditions =
                dice.several(shape == Shape.ROWS ? 1 : 0, 2, () -> expressions.condition(dice.between(0, 2)));
        String ending = switch (shape) {
            case LIMIT -> " LIMIT " + dice.any(1, 10, 1500);
            case GROUPS -> " GROUP BY ALL";
            case ROWS, TOTALS -> "";
        };
        return new RandomQuery(shape, select, conditions, ending, settings(dice));
    }

    String sql() {
        return "SELECT " + String.join(", ", select) + " FROM t"
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions))
                + ending;
    }

    RandomQuery inOneTask() {
        Map<String, String> changed = new TreeMap<>(settings);
        changed.put("spark.sql.files.maxPartitionBytes", "128m");
        changed.put("spark.sql.files.minPartitionNum", "1");
        return new RandomQuery(shape, select, conditions, ending, changed);
    }

    /** Each with one value or one condition fewer. */
    Stream<RandomQuery> smaller() {
        return Stream.concat(
                withoutOne(select)
                        .filter(fewer -> !fewer.isEmpty())
                        .map(fewer -> new RandomQuery(shape, fewer, conditions, ending, settings)),
                withoutOne(conditions).map(fewer -> new RandomQuery(shape, select, fewer, ending, settings)));
    }

    private static Stream<List<String>> withoutOne(List<String> items) {
        return IntStream.range(0, items.size())
                .mapToObj(index -> Stream.concat(
                                items.stream().limit(index), items.stream().skip(index + 1L))
                        .toList());
    }

    private static String aggregate(Dice dice, RandomExpressions expressions) {
        int depth = dice.between(0, 2);
        return switch (dice.between(0, 6)) {
            case 0 -> "count(" + (dice.oneIn(2) ? "*" : expressions.column()) + ")";
            case 1, 2 -> dice.any("min(", "max(") + expressions.scalar(depth) + ")";
            default -> dice.any("sum(", "sum(", "avg(") + expressions.number(depth) + ")";
        };
    }

    private static Map<String, String> settings(Dice dice) {
        return new TreeMap<>(Map.of(
                "spark.sql.ansi.enabled", String.valueOf(dice.oneIn(2)),
                "spark.sql.adaptive.enabled", String.valueOf(dice.oneIn(2)),
                "spark.sql.session.timeZone", dice.any("UTC", "UTC", "America/Los_Angeles"),
                "spark.sql.caseSensitive", String.valueOf(dice.oneIn(6)),
                "spark.sql.codegen.wholeStage", String.valueOf(!dice.oneIn(8)),
                "spark.sql.sources.useV1SourceList", dice.oneIn(5) ? "" : "parquet,orc",
                "spark.sql.files.maxPartitionBytes", dice.any("128m", "128m", "128m", "40k"),
                "spark.sql.files.minPartitionNum", dice.any("1", "2"),
                "spark.sql.files.openCostInBytes", "1"));
    }
}
