package dev.roundhouse.spark.endpoint.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.api.catalog.CatalogProperties;
import dev.roundhouse.api.catalog.CatalogRendering;
import dev.roundhouse.api.catalog.CatalogSpec;
import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.spark.guard.BorrowedBucket;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On catalogs as the operator renders them. Nothing connects. */
class CacheLocationTest {
    private static final String KEYS =
            "'accessKey': {'name': 's', 'key': 'id'}, 'secretKey': {'name': 's', 'key': 'word'}";

    private final SparkConf conf = new SparkConf(false);
    private final Configuration hadoop = new Configuration(false);

    @Test
    void theCatalogInTheBucketLendsItsSettingsForThatBucketOnly() {
        iceberg("another", "s3://lake-2/tables", "'s3': {'region': 'far'}");
        iceberg(
                "lake",
                "s3a://lake/tables",
                "'s3': {'region': 'near', 'endpoint': 'http://store', 'pathStyle': true, " + KEYS + "}");

        assertThat(start("s3://lake/cache").inUse()).isTrue();
        assertThat(hadoop.getPropsWithPrefix("fs.s3a."))
                .isEqualTo(Map.of(
                        "bucket.lake.endpoint.region", "near",
                        "bucket.lake.endpoint", "http://store",
                        "bucket.lake.path.style.access", "true",
                        "bucket.lake.access.key", "id",
                        "bucket.lake.secret.key", "word",
                        "bucket.lake.aws.credentials.provider",
                                "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider"));
        assertThat(hadoop.get("fs.s3.impl")).endsWith("S3AFileSystem");
    }

    @Test
    void aNamedCatalogLendsToAnotherBucketAndTheUsersSettingsWin() {
        iceberg("lake", "s3://lake/tables", "'s3': {'region': 'near'}");
        conf.set(CacheWiring.CATALOG_PROPERTY, "lake");
        hadoop.set("fs.s3a.bucket.caches.endpoint.region", "own");

        start("s3a://caches/etl");

        assertThat(hadoop.getPropsWithPrefix("fs.s3a.bucket.caches."))
                .containsEntry("endpoint.region", "own")
                .containsEntry("endpoint", "")
                .containsEntry(
                        "aws.credentials.provider",
                        "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider");
    }

    @ParameterizedTest
    @CsvSource({"s3://elsewhere/cache", "s3://lake/cache"})
    void nothingIsLentToAStrangersBucketOrAHiveCatalogs(String location) {
        iceberg("lake", "s3://lake/tables", "'s3': {'region': 'near', " + KEYS + "}");
        conf.set("spark.sql.warehouse.dir", "s3a://lake/hive");

        assertThat(start(location).inUse()).isTrue();
        assertThat(hadoop.getPropsWithPrefix("fs.s3a.")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "fs.s3a.access.key, another, true",
        "fs.s3a.access.key, id, false",
        "fs.s3a.bucket.lake.access.key, another, false",
        "fs.s3a.bucket.lake.aws.credentials.provider, Chosen, false"
    })
    void theGuardHearsOfKeysThatHadoopDidNotHave(String property, String value, boolean borrowed) {
        iceberg("lake", "s3://lake/tables", "'s3': {'region': 'near', " + KEYS + "}");
        hadoop.set(property, value);

        start("s3://lake/cache");

        assertThat(BorrowedBucket.in(hadoop).isPresent()).isEqualTo(borrowed);
    }

    @Test
    void aCatalogsNameServiceIsAddedToHadoops() {
        iceberg(
                "lake",
                "hdfs://pair/tables",
                "'hdfs': {'nameServices': [{'name': 'pair', 'nameNodes': ['a:1', 'b:1']}]}");
        hadoop.set("dfs.nameservices", "older");

        start("hdfs://pair/cache");

        assertThat(hadoop.get("dfs.nameservices")).isEqualTo("older,pair");
    }

    @ParameterizedTest
    @CsvSource({
        "s3a://lake/tables/cache, lake, lies in a catalog's warehouse",
        "s3://lake/cache, pond, spec.cache.catalog names pond"
    })
    void aBadLocationTurnsTheCacheOff(String location, String catalog, String fault) {
        iceberg("lake", "s3://lake/tables", "'s3': {'region': 'near'}");
        conf.set(CacheWiring.CATALOG_PROPERTY, catalog);

        CacheLocation cache = start(location);

        assertThat(cache.inUse()).isFalse();
        assertThat(cache.fault()).get().asString().contains(fault);
        assertThat(conf.contains(CacheWiring.LOCATION_PROPERTY)).isFalse();
    }

    private CacheLocation start(String location) {
        CacheLocation cache = CacheLocation.settle(conf.set(CacheWiring.LOCATION_PROPERTY, location));
        for (var property : conf.getAllWithPrefix("spark.hadoop.")) {
            hadoop.set(property._1(), property._2());
        }
        CacheAccess.lend(conf, hadoop);
        return cache;
    }

    private void iceberg(String name, String warehouse, String storage) {
        String spec =
                "{'connector': 'iceberg', 'iceberg': {'warehouse': '%s', 'rest': {'uri': 'http://rest'}}, 'storage': {%s}}"
                        .formatted(warehouse, storage);
        CatalogProperties properties =
                CatalogRendering.forSpark(name, Json.read(spec.replace('\'', '"'), CatalogSpec.class));
        properties.plain().forEach(conf::set);
        properties
                .secret()
                .forEach((property, source) -> conf.set(property, source.key().key()));
    }
}
