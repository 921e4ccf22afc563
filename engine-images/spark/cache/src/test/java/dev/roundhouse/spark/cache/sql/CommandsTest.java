package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.ALREADY_EXISTS;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_FOUND;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_SUPPORTED;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandsTest extends Statements {
    @Test
    void takesACacheThroughItsLife() {
        fill();
        assertThat(lines("CACHE TABLE Totals USING parquet PARTITIONED BY (year) AS " + TOTALS))
                .singleElement()
                .asString()
                .startsWith(schema + ".totals built 2 2 0");
        assertThat(lines("SHOW CACHES").getFirst()).startsWith(schema + ".totals fresh demand true parquet 0 0.0 2");
        assertThat(describe("totals"))
                .containsEntry("state", "fresh")
                .containsEntry("rows", "2")
                .containsEntry("files", "2")
                .containsEntry("source", schema + ".sales")
                .doesNotContainKeys("stale because", "note");

        run("INSERT INTO sales VALUES ('w', 2024, 8)");
        assertThat(column("SHOW CACHES", "state")).containsExactly("stale");
        assertThat(describe("totals").get("stale because")).contains("sales");

        assertThat(lines("REFRESH CACHE TOTALS").getFirst()).startsWith(schema + ".totals refreshed 3 1 1");
        assertThat(column("REFRESH CACHE totals", "partitions_recomputed")).containsExactly("0");
        assertThat(spark.sql("REFRESH CACHE totals PARTITION (year = ?)", new Object[] {2023})
                        .head()
                        .mkString(" "))
                .contains("refreshed 3 1 1");
        assertThat(column("REFRESH CACHE`totals`FULL", "partitions_recomputed")).containsExactly("2");

        run("USE spark_catalog.default");
        refused("DROP CACHE totals", NOT_FOUND, "There is no cache spark_catalog.default.totals.");
        run("DROP CACHE " + schema + ".totals");
        run("DROP CACHE IF EXISTS " + schema + ".totals");
        assertThat(run("SHOW CACHES")).isEmpty();
    }

    @Test
    void cachesATableUnderItsName() {
        fill();
        assertThat(column("CACHE LAZY TABLE sales USING json", "outcome")).containsExactly("defined");
        assertThat(column("SHOW CACHES", "state")).containsExactly("unbuilt");
        refused("CACHE TABLE sales USING orc", ALREADY_EXISTS, schema + ".sales");
        assertThat(column("CACHE TABLE IF NOT EXISTS sales", "outcome")).containsExactly("exists");
        assertThat(lines("REFRESH CACHE sales").getFirst()).startsWith(schema + ".sales built 3");
    }

    @Test
    void leavesNothingOfACacheThatIsRefusedOrFailsToBuild() {
        fill();
        refused("CACHE TABLE c USING parquet AS SELECT rand() AS r FROM sales", NOT_SUPPORTED, "deterministic");
        refused("CACHE LAZY TABLE c PARTITIONED BY (month) AS " + TOTALS, INVALID, "month");
        assertThatThrownBy(() -> run("CACHE TABLE absent USING parquet")).hasMessageContaining("absent");
        assertThatThrownBy(() -> run("CACHE TABLE c USING parquet AS SELECT CAST(region AS INT) AS n FROM sales"))
                .hasStackTraceContaining("CAST_INVALID_INPUT");
        assertThat(run("SHOW CACHES")).isEmpty();
    }

    @Test
    void leavesNothingOfACancelledBuild() {
        fill();
        spark.sparkContext().setJobGroup(schema, "", true);
        spark.sparkContext().cancelJobGroupAndFutureJobs(schema);
        try {
            assertThatThrownBy(() -> run("CACHE TABLE sales USING parquet")).hasStackTraceContaining("cancelled");
        } finally {
            spark.sparkContext().clearJobGroup();
        }
        assertThat(run("SHOW CACHES")).isEmpty();
    }

    @Test
    void showsThatAnEntryIsDamagedButNotItsText() throws IOException {
        run("CACHE LAZY TABLE sales USING parquet");
        Path entry;
        try (Stream<Path> files = Files.walk(Path.of(spark.conf().get(Settings.LOCATION), "caches"))) {
            entry = files.filter(file -> file.toString().endsWith(".json"))
                    .findAny()
                    .orElseThrow();
        }
        Path elsewhere = TestingSpark.path("damaged-" + schema);
        Path copy =
                elsewhere.resolve(Path.of(spark.conf().get(Settings.LOCATION)).relativize(entry));
        Files.createDirectories(copy.getParent());
        Files.writeString(copy, Files.readString(entry).replace("SELECT", "SECRET"));
        spark.conf().set(Settings.LOCATION, elsewhere.toString());

        assertThat(lines("SHOW CACHES")).containsExactly("null unreadable null null null null null null");
        refused("DESCRIBE CACHE sales", UNAVAILABLE, "is damaged");
    }

    @Test
    void refusesATemporaryViewEvenIfATableHasItsName() {
        run("CREATE TEMPORARY VIEW sales AS SELECT 1 AS one");
        refused("CACHE TABLE sales USING parquet", NOT_SUPPORTED, "temporary");
    }

    @Test
    void altersAndDescribesAsDdlThatMakesItAgain() {
        run("CACHE LAZY TABLE c USING orc ZORDER BY (region, year) COMMENT 'old' AS " + TOTALS);
        run("ALTER CACHE c REFRESH ON COMMIT");
        run("ALTER CACHE c DISABLE REWRITE");
        run("ALTER CACHE c COMMENT 'it\\'s new'");
        run("ALTER CACHE c SET TBLPROPERTIES (owner = 'bi', team = 'a')");
        run("ALTER CACHE c UNSET TBLPROPERTIES IF EXISTS (team, absent)");
        refused("ALTER CACHE c UNSET TBLPROPERTIES (owner, absent)", NOT_FOUND, "no property absent");
        Definition altered = definition();
        assertThat(Traits.of(altered))
                .isEqualTo(new Traits(Definition.Refresh.COMMIT, false, "it's new", Map.of("owner", "bi")));

        Map<String, String> described = describe("c");
        run("DROP CACHE c");
        run("USE spark_catalog.default");
        run("USE " + described.get("schema"));
        run(described.get("ddl"));
        assertThat(definition()).usingRecursiveComparison().ignoringFields("id").isEqualTo(altered);

        run("ALTER CACHE c COMMENT NULL");
        assertThat(definition().comment()).isNull();
    }

    @Test
    void describesGroupingsAndFloatingPointSums() {
        fill();
        run("CACHE TABLE c USING parquet AS SELECT region, year, sum(price * 0.5D) AS half FROM sales"
                + " GROUP BY ROLLUP (region, year)");
        Map<String, String> described = describe("c");
        assertThat(described.get("grouping").lines())
                .containsExactlyInAnyOrder("(region, year): 2 rows", "(region): 2 rows", "(): 1 row");
        assertThat(described.get("note")).contains(Settings.INEXACT_SUMS);
    }

    @Test
    void managesACacheWhoseSourceHasGone() {
        run("CACHE TABLE c USING parquet AS " + TOTALS);
        run("DROP TABLE sales");
        assertThat(column("SHOW CACHES", "state")).containsExactly("stale");
        assertThat(describe("c").get("stale because")).contains("sales");
        assertThatThrownBy(() -> run("REFRESH CACHE c")).hasMessageContaining("sales");
        run("ALTER CACHE c DISABLE REWRITE");
        run("DROP CACHE c");
        assertThat(run("SHOW CACHES")).isEmpty();
    }

    @Test
    void showsByAPatternOfTheLastPartOrTheWholeName() {
        for (String name : List.of("ab", "ac", "other.b")) {
            run("CACHE LAZY TABLE " + name + " USING parquet AS " + TOTALS);
        }
        assertThat(column("SHOW CACHES LIKE 'A*'", "name")).containsExactly(schema + ".ab", schema + ".ac");
        assertThat(column("SHOW CACHES LIKE 'lake.other.*|ab'", "name"))
                .containsExactly("lake.other.b", schema + ".ab");
    }

    @Test
    void storesTheValuesOfParametersAndVariables() {
        run("SET place = 'n'");
        spark.sql(
                "CACHE LAZY TABLE c USING parquet AS SELECT * FROM sales WHERE year = :y AND region = ${place}",
                Map.of("y", 2024));
        assertThat(definition().query().sql()).isEqualTo("SELECT * FROM sales WHERE year = 2024 AND region = 'n'");
    }

    @Test
    void explainsWithoutRunning() {
        for (String mode : List.of("", "EXTENDED", "FORMATTED", "COST")) {
            assertThat(lines("EXPLAIN " + mode + " CACHE TABLE c USING parquet AS " + TOTALS)
                            .getFirst())
                    .contains("Execute CreateCache");
        }
        assertThat(lines("EXPLAIN ALTER TABLE sales ADD PRIMARY KEY (region)").getFirst())
                .contains("AddKey sales");
        assertThat(run("SHOW CACHES")).isEmpty();
        assertThat(run("SHOW KEYS")).isEmpty();
    }

    @Test
    void namesTheSettingWhenThereIsNoLocation() {
        spark.conf().unset(Settings.LOCATION);
        for (String sql : List.of("CACHE TABLE sales USING parquet", "SHOW CACHES", "DROP CACHE IF EXISTS c")) {
            refused(sql, INVALID, Settings.LOCATION);
        }
        run("CREATE TABLE cache (c INT) USING iceberg");
        assertThat(lines("DESCRIBE cache c")).contains("data_type int");
    }

    @Test
    void keepsTheStatementsOfSparkAndIceberg() {
        fill();
        run("CACHE LAZY TABLE in_memory AS SELECT * FROM sales a JOIN sales b USING (region, year, price)");
        assertThat(spark.catalog().isCached("in_memory")).isTrue();
        run("UNCACHE TABLE in_memory");
        assertThat(spark.sql("SELECT :n + 1", Map.of("n", 1)).head().getInt(0)).isEqualTo(2);
        run("ALTER TABLE sales CREATE TAG first");
        assertThat(lines("SELECT name FROM " + schema + ".sales.refs")).contains("first");
        assertThat(run("CALL system.rewrite_data_files('" + schema + ".sales', 'sort', 'price DESC')"))
                .hasSize(1);
        assertThat(run("EXECUTE IMMEDIATE 'SHOW CACHES'")).isEmpty();
    }

    private Definition definition() {
        return CacheStore.required(spark).list().getFirst().definition();
    }
}
