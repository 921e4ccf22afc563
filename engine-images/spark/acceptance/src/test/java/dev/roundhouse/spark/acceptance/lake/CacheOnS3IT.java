package dev.roundhouse.spark.acceptance.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.AuditSettings;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.spark.SqlSpec;
import dev.roundhouse.spark.acceptance.CacheHits;
import dev.roundhouse.spark.testing.SparkLaunch;
import dev.roundhouse.spark.testing.SparkProcess;
import dev.roundhouse.spark.testing.storage.S3Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks in the driver's process would share its client, whatever keys they were given. */
class CacheOnS3IT {
    @Test
    void anExecutorProcessGetsTheCatalogsKeys(@TempDir Path warehouse) throws Exception {
        try (S3Server store = S3Server.start("caches");
                SparkProcess spark = start(store, warehouse);
                Connection connection = spark.connect("ana");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE lake.sales.orders AS SELECT id % 5 AS shop, id AS price FROM range(10)");
            statement.execute("CACHE TABLE lake.sales.orders USING parquet PARTITIONED BY (shop)");
            CacheHits hits = new CacheHits(connection, "orders");
            String total = "SELECT sum(price) FROM lake.sales.orders WHERE shop < 2";
            assertThat(hits.valueOf(total)).isEqualTo("12");

            statement.execute("INSERT INTO lake.sales.orders VALUES (1, 100)");
            statement.execute("REFRESH CACHE lake.sales.orders");
            assertThat(hits.valueOf(total)).isEqualTo("112");

            assertThatThrownBy(
                            () -> statement.execute("INSERT OVERWRITE DIRECTORY 's3://caches/x' USING json SELECT 1"))
                    .hasMessageContaining("lent for the relational cache only");
            assertThat(spark.report().cacheError()).isNull();
            assertThat(spark.log() + spark.executorLogs()).doesNotContain(store.secretKey());
        }
    }

    private static SparkProcess start(S3Server store, Path warehouse) {
        String options = "spark.sql.catalog.lake.";
        CatalogSettings lake = new CatalogSettings(
                "lake",
                "1",
                "iceberg",
                SparkLaunch.icebergCatalog("lake", warehouse).properties(),
                Map.of(
                        options + "s3.access-key-id",
                        store.accessKey(),
                        options + "s3.secret-access-key",
                        store.secretKey()));
        return SparkProcess.builder()
                .master("local-cluster[1,1,1024]")
                .settings(new SparkSettings(1, List.of(lake), List.of(), SqlSpec.DEFAULT, false, AuditSettings.NONE))
                .property(options + "client.region", S3Server.REGION)
                .property(options + "s3.endpoint", store.endpoint())
                .property(options + "s3.path-style-access", "true")
                .property(CacheWiring.LOCATION_PROPERTY, "s3://caches/etl")
                .property(CacheWiring.CATALOG_PROPERTY, "lake")
                .start();
    }
}
