package dev.roundhouse.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.pushdown.fixture.Run;
import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import dev.roundhouse.spark.testing.storage.HdfsServer;
import dev.roundhouse.spark.testing.storage.Machine;
import dev.roundhouse.spark.testing.storage.S3Server;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cache's files on other file systems, and under other readers than Spark's. */
class LayoutsIT {
    private static final String QUERY =
            "SELECT shop, count(*), sum(amount), max(day) FROM sales WHERE amount < 500 AND day > DATE'1582-10-07' GROUP BY shop";

    private final Lakehouse lake = new Lakehouse();

    @BeforeEach
    void createTable() {
        lake.session().sql("""
                CREATE TABLE sales USING parquet AS
                SELECT concat('a/b %', id % 2) AS shop, id AS amount, date_add(DATE'1582-10-01', int(id % 30)) AS day FROM range(3000)""");
    }

    @ParameterizedTest(name = "pushdown {0}, Comet {1}")
    @CsvSource({"true, false", "false, true"})
    void acceleratorsTakeLargeScansAndPassOverSmallOnes(boolean pushdown, boolean comet) {
        SparkSession session =
                lake.enter(pushdown ? TestingSpark.pushing() : TestingSpark.withComet(TestingSpark.plain()));
        cache(session, "parquet");

        Run small = lake.hit(session, QUERY);
        session.conf().set(Settings.SMALL_SCAN_ROWS, 0);
        Run large = lake.hit(session, QUERY);

        assertThat(small.tasksPushed()).isZero();
        assertThat(small.explain()).doesNotContain("CometNativeScan");
        assertThat(large.tasksPushed() > 0).as(large::explain).isEqualTo(pushdown);
        assertThat(large.explain().contains("CometNativeScan"))
                .as(large::explain)
                .isEqualTo(comet);
    }

    @Test
    void everyFormatWorksOnHdfs() throws IOException {
        try (HdfsServer hdfs = HdfsServer.start(Machine.LOOPBACK, List.of())) {
            hitsInEveryFormat(hdfs.uri() + "/caches");
        }
    }

    @Test
    void everyFormatWorksOnS3() throws IOException {
        try (S3Server s3 = S3Server.start("laid")) {
            Configuration hadoop = lake.session().sparkContext().hadoopConfiguration();
            s3.hadoopProperties()
                    .forEach((key, value) -> hadoop.set(key.replace("fs.s3a.", "fs.s3a.bucket.laid."), value));
            hitsInEveryFormat("s3a://laid/caches");
        }
    }

    private void hitsInEveryFormat(String location) {
        SparkSession session = lake.session();
        session.conf().set(Settings.LOCATION, location);
        for (String format : List.of("parquet", "orc", "json")) {
            cache(session, format);
            lake.hit(session, QUERY);
            session.sql("DROP CACHE laid");
        }
    }

    private static void cache(SparkSession session, String format) {
        session.sql(
                "CACHE TABLE laid USING %s PARTITIONED BY (shop) ZORDER BY (amount, day) TBLPROPERTIES (rowsPerFile 500) AS SELECT * FROM sales"
                        .formatted(format));
    }
}
