package dev.roundhouse.spark.cache.layout;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.DataFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;

/** Skipping files or pages never loses a row. */
class SkippingTest {
    private static final List<List<String>> VALUES = List.of(
            List.of("-2147483648", "-1", "0", "7", "16777217", "2147483647"),
            List.of("double('NaN')", "double('-0.0')", "0.0D", "1.5D", "double('Infinity')", "double('-Infinity')"),
            List.of(
                    "''",
                    "'a'",
                    "'ab'",
                    "'b'",
                    "string(X'61FF')",
                    "'é'",
                    "repeat('k', 70)",
                    "repeat('k', 70) || 'z'",
                    "string(unhex(repeat('FF', 70)))"),
            List.of("'a' COLLATE UNICODE_CI", "'A'", "'B'", "'á'", "'c'", "repeat('C', 70)"),
            List.of("-1.50", "0.00", "1.50", "7.00", "99.99"),
            List.of("DATE'1582-10-10'", "DATE'1582-10-15'", "DATE'1970-01-01'", "DATE'2024-03-10'"),
            List.of("true", "false"));
    /** Constants of other types, which cast the column. */
    private static final List<List<String>> WIDER = List.of(
            List.of("3000000000L", "6.5", "16777216F", "7.0D"),
            List.of("1", "0F"),
            List.of("repeat('k', 64)", "'k'"),
            List.of("'b' COLLATE UTF8_BINARY", "'C' COLLATE UTF8_LCASE"),
            List.of("1.505", "7", "1.5D"),
            List.of("TIMESTAMP'1970-01-01 00:00:00'", "TIMESTAMP_NTZ'2024-03-10 00:00:01'"),
            List.of("true"));

    private static final int ROWS = 120;
    private static final Map<DataFile, List<InternalRow>> FILES = new HashMap<>();
    private static Written written;

    @BeforeContainer
    static void write() {
        SparkSession session = TestingSpark.session();
        session.sql("CREATE TABLE ids USING parquet AS SELECT id FROM range(" + ROWS + ")");
        String sql = IntStream.range(0, VALUES.size())
                .mapToObj(i -> "get(array(%s), pmod(hash(%d, id div 3, id %% 3 = 0 AND id < 80), %d)) c%d"
                        .formatted(
                                String.join(", ", VALUES.get(i)),
                                i,
                                VALUES.get(i).size() + 1,
                                i))
                .collect(joining(", ", "SELECT id, ", " FROM ids"));
        written = Written.of(session, sql, Written.zOrder("id"), 4);
        List<InternalRow> rows =
                List.of(written.rows().queryExecution().executedPlan().executeCollect());
        int id = written.shape().schema().fieldIndex(written.shape().storedColumn("id"));
        for (DataFile file : written.files()) {
            long first = Long.parseLong(
                    file.bounds().get(written.shape().storedColumn("id")).min());
            FILES.put(
                    file,
                    rows.stream()
                            .filter(row -> row.getLong(id) >= first && row.getLong(id) < first + file.rows())
                            .toList());
        }
        assertThat(rows).hasSize(ROWS);
    }

    @Property(tries = 400, seed = "8", shrinking = ShrinkingMode.OFF)
    void aSkippedFileHasNoMatchingRow(@ForAll Random random) {
        String condition = condition(random, 2);
        CacheScan scan = written.scan(0);
        LogicalPlan analysed = new Filter(written.resolve(scan, condition), scan.relation());
        boolean skipped = false;
        for (LogicalPlan plan :
                List.of(analysed, written.session().sessionState().optimizer().execute(analysed))) {
            if (plan instanceof Filter filter) {
                List<DataFile> matching = scan.matching(List.of(filter.condition()));
                assertThat(matches(filter, matching)).as(condition).isEqualTo(matches(filter, written.files()));
                skipped |= matching.size() < written.files().size();
            }
        }
        Statistics.collect(skipped);
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 60));
    }

    @Property(tries = 40, seed = "9", shrinking = ShrinkingMode.OFF)
    void aScanGivesEveryMatchingRow(@ForAll Random random) {
        String condition = condition(random, 1);
        Dataset<Row> rows = written.alone(condition);
        LogicalPlan optimized = rows.queryExecution().optimizedPlan();
        long expected = optimized.find(Filter.class::isInstance).isDefined()
                ? matches((Filter) optimized.find(Filter.class::isInstance).get(), written.files())
                : matches((Filter) rows.logicalPlan().children().head(), written.files());

        assertThat(rows.queryExecution().executedPlan().executeCollect())
                .as(condition)
                .hasSize((int) expected);
    }

    private static long matches(Filter filter, List<DataFile> files) {
        BasePredicate predicate = Predicate.createInterpreted(BindReferences.bindReference(
                filter.condition(), package$.MODULE$.AttributeSeq(filter.child().output()), false));
        return files.stream()
                .flatMap(file -> FILES.get(file).stream())
                .filter(predicate::eval)
                .count();
    }

    private static String condition(Random random, int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            String left = condition(random, depth - 1);
            return random.nextInt(3) == 0
                    ? "NOT (" + left + ")"
                    : "(" + left + pick(random, List.of(") AND (", ") OR (")) + condition(random, depth - 1) + ")";
        }
        int index = random.nextInt(VALUES.size());
        String column = "c" + index;
        String constant = "("
                + (random.nextInt(12) == 0
                        ? "NULL"
                        : pick(random, (random.nextInt(4) == 0 ? WIDER : VALUES).get(index)))
                + ")";
        String operator = pick(random, List.of(" = ", " <> ", " < ", " <= ", " > ", " >= ", " <=> "));
        return switch (random.nextInt(8)) {
            case 0 -> column + pick(random, List.of(" IS NULL", " IS NOT NULL"));
            case 1 ->
                column + " IN (" + pick(random, VALUES.get(index))
                        + pick(random, List.of(")", ", NULL)", ", " + pick(random, VALUES.get(index)) + ")"));
            case 2 ->
                "c0 IN (" + random.ints(14, -10, 20).mapToObj(Integer::toString).collect(joining(", "))
                        + pick(random, List.of(")", ", NULL)"));
            case 3 ->
                pick(
                        random,
                        List.of(
                                "c6",
                                "c2 LIKE 'a%'",
                                "startswith(c3, 'a')",
                                "startswith(c2, " + pick(random, VALUES.get(2)) + ")"));
            case 4 -> constant + operator + column;
            default -> column + operator + constant;
        };
    }

    private static String pick(Random random, List<String> items) {
        return items.get(random.nextInt(items.size()));
    }
}
