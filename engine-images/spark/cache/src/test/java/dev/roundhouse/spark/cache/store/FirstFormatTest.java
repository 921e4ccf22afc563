package dev.roundhouse.spark.cache.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.roundhouse.spark.cache.TestingSpark;
import dev.roundhouse.spark.cache.layout.CacheScan;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.KeyCheck;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Layout.Format;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.plan.Shape;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The resource is a location that {@link #CACHES} left in format 1. Every later release must open it as it is. */
class FirstFormatTest {
    private static final File STORED = new File("src/test/resources/format-1");
    private static final List<String> TABLES = List.of(
            "CREATE SCHEMA lake.format1",
            "USE lake.format1",
            "CREATE TABLE shops USING iceberg AS SELECT * FROM VALUES (1, 'Zürich'), (2, NULL) AS t(id, town)",
            """
            CREATE TABLE sales USING iceberg AS SELECT * FROM VALUES
              (1, DATE'2020-01-01', 1.50, TIMESTAMP'2020-01-01 10:00:00.123456', array(0.5D)),
              (1, DATE'2020-01-02', 2.25, NULL, array()),
              (2, NULL, NULL, TIMESTAMP'1500-01-01 00:00:00', NULL) AS t(shop, day, price, paid, weights)""");
    private static final List<String> CACHES = List.of(
            "ALTER TABLE shops ADD CONSTRAINT shop PRIMARY KEY (id)",
            "ALTER TABLE sales ADD CONSTRAINT seller FOREIGN KEY (shop) REFERENCES shops (id)",
            """
            CACHE TABLE cubed REFRESH ON COMMIT USING parquet OPTIONS (compression 'zstd') COMMENT 'By town'
            TBLPROPERTIES (rowsPerFile = '1000') AS SELECT town, day, avg(price) AS price, count(*) AS sales
            FROM sales JOIN shops ON shop = id GROUP BY ROLLUP (town, day)""",
            "CACHE TABLE parted DISABLE REWRITE USING orc PARTITIONED BY (day) ZORDER BY (shop, price) AS SELECT * FROM sales",
            "CACHE TABLE text USING json CLUSTERED BY (shop) INTO 2 BUCKETS AS SELECT * FROM sales",
            "CACHE LAZY TABLE unbuilt USING parquet AS SELECT * FROM shops",
            "CACHE TABLE dropped USING parquet AS SELECT * FROM shops",
            "DROP CACHE dropped");

    private static SparkSession spark;
    private static CacheStore store;

    @BeforeAll
    static void open() throws IOException {
        spark = TestingSpark.session();
        TABLES.forEach(spark::sql);
        Path location = Path.of(spark.conf().get(Settings.LOCATION));
        store = CacheStore.required(spark);
        if (!STORED.exists() && Boolean.getBoolean("roundhouse.generate")) {
            CACHES.forEach(spark::sql);
            store.collect();
            FileUtils.copyDirectory(
                    location.toFile(), STORED, file -> !file.getName().matches(".*\\.crc|notes"));
        } else {
            FileUtils.copyDirectory(STORED, location.toFile());
        }
    }

    @Test
    void definitionsOpen() {
        assertThat(store.list())
                .extracting(Cache::definition)
                .extracting(
                        definition -> definition.name().toString(),
                        Definition::refresh,
                        Definition::rewrite,
                        Definition::layout)
                .containsExactly(
                        tuple(
                                "lake.format1.cubed",
                                Definition.Refresh.COMMIT,
                                true,
                                new Layout(
                                        Format.PARQUET,
                                        Map.of("compression", "zstd"),
                                        List.of(),
                                        List.of(),
                                        0,
                                        List.of())),
                        tuple(
                                "lake.format1.parted",
                                Definition.Refresh.DEMAND,
                                false,
                                new Layout(
                                        Format.ORC, Map.of(), List.of("day"), List.of(), 0, List.of("shop", "price"))),
                        tuple(
                                "lake.format1.text",
                                Definition.Refresh.DEMAND,
                                true,
                                new Layout(Format.JSON, Map.of(), List.of(), List.of("shop"), 2, List.of())),
                        tuple("lake.format1.unbuilt", Definition.Refresh.DEMAND, true, Layout.DEFAULT));
        assertThat(store.problems()).isEmpty();
        Definition cubed = store.list().getFirst().definition();
        assertThat(store.find(cubed.name())).isPresent();
        assertThat(cubed.comment()).isEqualTo("By town");
        assertThat(cubed.properties()).containsValue("1000");
    }

    @Test
    void keysAndTheirChecksOpen() {
        assertThat(store.keys()).extracting(Key::name).containsExactly("shop", "seller");
        assertThat(store.list().getFirst().version().keys())
                .containsExactly(new KeyCheck(store.keys().getLast(), null));
    }

    @Test
    void storedRowsAreThoseOfTheirQueries() {
        List<Cache> built =
                store.list().stream().filter(cache -> cache.version() != null).toList();
        assertThat(built).hasSize(3);
        for (Cache cache : built) {
            Analysis analysis = Analysis.of(spark, cache.definition().query());
            Shape shape = analysis.shape();
            assertThat(cache.version().digest()).isEqualTo(shape.digest());
            for (int grouping = 0; grouping < shape.groupings().size(); grouping++) {
                CacheScan scan =
                        CacheScan.of(analysis.session(), cache, shape, store.dataFolder(cache.definition()), grouping);
                List<Row> computed = Dataset.ofRows(
                                analysis.session(), shape.rows(Literal.TrueLiteral(), Set.of(grouping)))
                        .drop(Shape.GROUPING)
                        .collectAsList();
                assertThat(Dataset.ofRows(analysis.session(), scan.relation()).collectAsList())
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(computed);
            }
        }
    }
}
