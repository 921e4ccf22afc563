package dev.roundhouse.spark.cache.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import org.apache.spark.sql.classic.SparkSession;

/** After any writes, a refresh leaves the rows that a full build would. */
class RandomWritesTest {
    private static final List<String> ICEBERG_PARTITIONS =
            List.of("day", "shop", "day, shop", "months(day)", "bucket(2, shop)", "truncate(2, shop), days(day)");
    private static final List<String> QUERIES = List.of(
            "SELECT day AS a, shop AS b, n FROM sales WHERE n > 1",
            "SELECT month(day) AS a, town AS b, sum(n), count(*) FROM sales JOIN shops ON shop = id GROUP BY ALL",
            "SELECT town AS a, day AS b, min(n) FROM sales JOIN shops ON shop <=> id GROUP BY CUBE (town, day)",
            "SELECT shop % 3 AS a, concat(town, n % 2) AS b, avg(n) FROM sales, shops WHERE shop = id AND n >= id GROUP BY ALL");

    private int partial;

    @Property(tries = 3, seed = "8", shrinking = ShrinkingMode.OFF)
    void refreshesAgreeWithTheQuery(@ForAll Random random) {
        boolean iceberg = random.nextInt(3) > 0;
        SparkSession spark = iceberg ? TestingSpark.lakeSession() : TestingSpark.session();
        String mode = pick(random, "copy-on-write", "merge-on-read");
        String format = iceberg
                ? "iceberg TBLPROPERTIES ('format-version' = '%s', 'write.delete.mode' = '%s', 'write.update.mode' = '%2$s')"
                        .formatted(pick(random, "2", "3"), mode)
                : "parquet";
        String partitions = iceberg ? pick(random, ICEBERG_PARTITIONS) : pick(random, "shop", "day, shop");
        spark.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
        spark.sql("CREATE TABLE sales (n INT, day DATE, shop INT) USING " + format + " PARTITIONED BY (" + partitions
                + ")");
        spark.sql(
                "CREATE TABLE shops (town STRING, id INT) USING " + format + pick(random, "", " PARTITIONED BY (id)"));
        spark.sql("INSERT INTO sales " + sales(random, 12));
        spark.sql("INSERT INTO shops VALUES ('x', 0), ('x', 1), ('y', 2), (NULL, 3), ('z', NULL)");
        TestingCache cache = TestingCache.built(
                spark, pick(random, QUERIES), pick(random, "a", "b", "a b").split(" "));
        for (int round = 0; round < 3; round++) {
            String[] writes = Stream.generate(() -> write(random, iceberg))
                    .limit(1 + random.nextInt(2))
                    .toArray(String[]::new);
            Refreshed refreshed = cache.after(writes);
            partial += refreshed.kept() > 0 && refreshed.recomputed() > 0 ? 1 : 0;
        }
    }

    @AfterProperty
    void someWerePartial() {
        assertThat(partial).isGreaterThan(2);
    }

    private static String write(Random random, boolean iceberg) {
        return switch (random.nextInt(iceberg ? 7 : 3)) {
            case 0 -> "INSERT INTO sales " + sales(random, 2);
            case 1 -> "INSERT OVERWRITE sales " + sales(random, 1);
            case 2 -> "INSERT INTO shops VALUES ('%s', %s)".formatted(pick(random, "x", "w"), shop(random));
            case 3 -> "DELETE FROM sales WHERE n = " + random.nextInt(6);
            case 4 ->
                "UPDATE sales SET day = %s, shop = %s WHERE n = %d"
                        .formatted(day(random), shop(random), random.nextInt(6));
            case 5 -> "UPDATE shops SET town = '%s' WHERE id <=> %s".formatted(pick(random, "y", "v"), shop(random));
            default -> "DELETE FROM shops WHERE id <=> " + shop(random);
        };
    }

    private static String sales(Random random, int rows) {
        return Stream.generate(() -> "(%d, %s, %s)".formatted(random.nextInt(6), day(random), shop(random)))
                .limit(rows)
                .collect(Collectors.joining(", ", "VALUES ", ""));
    }

    private static String day(Random random) {
        return pick(random, "NULL", "DATE '1969-12-31'", "DATE '2020-01-01'", "DATE '2020-01-31'", "DATE '2020-02-01'");
    }

    private static String shop(Random random) {
        return pick(random, "NULL", "0", "1", "2", "3", "4");
    }

    private static String pick(Random random, String... choices) {
        return pick(random, List.of(choices));
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
