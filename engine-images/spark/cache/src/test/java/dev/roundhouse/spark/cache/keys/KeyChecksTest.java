package dev.roundhouse.spark.cache.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.sources.SourceStates;
import dev.roundhouse.spark.cache.sources.Tables;
import java.util.List;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class KeyChecksTest {
    private final SparkSession spark = TestingSpark.session();
    private int tablesRead;

    private Table create(String name, String query) {
        spark.sql("CREATE TABLE " + name + " USING parquet AS " + query);
        return Tables.of(spark.table(name)
                        .queryExecution()
                        .analyzed()
                        .collectLeaves()
                        .head())
                .orElseThrow();
    }

    private static Key key(Table from, String columns, Table to, String referred) {
        return new Key(columns, from, List.of(columns.split(",")), new Key.Target(to, List.of(referred.split(","))));
    }

    private Version check(String sql, @Nullable Version previous, Key... keys) {
        Analysis analysis = Analysis.of(spark, Analysis.capture(spark, sql));
        List<SourceState> states = analysis.shape().relations().stream()
                .map(relation -> SourceStates.of(analysis.session(), relation))
                .toList();
        tablesRead = 0;
        List<KeyCheck> checks = KeyChecks.run(analysis, List.of(keys), previous, states, plan -> {
            tablesRead++;
            return plan;
        });
        return new Version("id", "digest", states, List.of(), checks, 0, 0);
    }

    @Test
    void eachFaultIsCountedInWholeTablesWithoutItsValues() {
        Table facts = create("facts", """
                SELECT * FROM VALUES (71, 71, 71, 'red', 0.0D), (71, NULL, 99, 'red', -0.0D), (72, 72, 99, 'red', 0.0D)
                AS t(sound, nulls, orphans, colour, `odd.name`)""");
        Table shops = create("shops", "SELECT * FROM VALUES 71L, 72L, 73L, NULL, NULL AS t(id)");
        Table colours = create("colours", "SELECT * FROM VALUES 'red', 'blue', 'blue' AS t(id)");
        Table zeros = create("zeros", "SELECT * FROM VALUES 0.0D, -0.0D AS t(id)");
        Key sound = key(facts, "sound", shops, "id");
        Key nulls = key(facts, "nulls", shops, "id");
        Key orphans = key(facts, "orphans", shops, "id");
        Key repeated = key(facts, "colour", colours, "id");
        Key equal = key(facts, "odd.name", zeros, "id");
        Key notJoinedBy = key(facts, "sound", zeros, "id");

        Version version = check("""
                SELECT count(*) AS n FROM facts, shops a, shops b, shops c, shops again, colours, zeros
                WHERE sound = a.id AND b.id = nulls AND orphans = c.id AND sound = again.id AND colour = colours.id
                  AND `odd.name` = zeros.id AND orphans < 80 AND nulls IS NOT NULL""", null, sound, nulls, orphans, repeated, equal, notJoinedBy);

        assertThat(version.keys())
                .containsExactly(
                        new KeyCheck(sound, null),
                        new KeyCheck(nulls, "rows of " + facts.sql() + " with a NULL in the key: 1"),
                        new KeyCheck(orphans, "rows of " + facts.sql() + " that match none of " + shops.sql() + ": 2"),
                        new KeyCheck(repeated, "values that " + colours.sql() + " has more than once: 1"),
                        new KeyCheck(equal, "values that " + zeros.sql() + " has more than once: 1"));
    }

    @Test
    void aKeyOfSeveralColumnsIsComparedWholeAndMayReferToItsOwnTable() {
        Table staff = create("staff", """
                SELECT * FROM VALUES (1, 2, 1, 2, 1, 1), (2, 1, 1, 2, 2, NULL), (1, 3, 2, 1, 2, 1) AS t(a, b, x, y, p, q)""");
        Key sound = key(staff, "y,x", staff, "b,a");
        Key broken = key(staff, "p,q", staff, "a,b");

        Version version = check("""
                SELECT count(*) AS n FROM staff s, staff t, staff u
                WHERE s.x = t.a AND s.y = t.b AND s.p = u.a AND s.q = u.b""", null, sound, broken);

        assertThat(version.keys().getFirst()).isEqualTo(new KeyCheck(sound, null));
        assertThat(version.keys().getLast().violation())
                .contains("NULL in the key: 1", "none of " + staff.sql() + ": 1");
    }

    @Test
    void aCheckStandsUntilOneOfItsTablesChanges() {
        Table facts = create("facts", "SELECT 1 AS shop, 1 AS day WHERE false");
        Key shop = key(facts, "shop", create("shops", "SELECT 1 AS id"), "id");
        Key day = key(facts, "day", create("days", "SELECT 1 AS id"), "id");
        String sql = "SELECT count(*) AS n FROM facts JOIN shops ON shop = shops.id JOIN days ON day = days.id";
        Version first = check(sql, null, shop, day);
        assertThat(first.keys()).containsExactly(new KeyCheck(shop, null), new KeyCheck(day, null));

        assertThat(check(sql, first, day).keys()).containsExactly(new KeyCheck(day, null));
        assertThat(tablesRead).isZero();

        spark.sql("INSERT INTO days VALUES (1)");
        Version second = check(sql, first, shop, day);
        assertThat(second.keys()).extracting(check -> check.violation() == null).containsExactly(true, false);
        assertThat(tablesRead).isEqualTo(2);

        spark.sql("INSERT INTO facts VALUES (2, 1)");
        assertThat(check(sql, second, shop).keys().getFirst().violation()).contains("match none");
    }
}
