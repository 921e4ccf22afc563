package dev.roundhouse.spark.endpoint.cache;

import dev.roundhouse.api.live.CacheWiring;
import dev.roundhouse.spark.cache.model.Settings;
import dev.roundhouse.spark.guard.BorrowedBucket;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.spark.SparkConf;

/** Lends Hadoop what an Iceberg catalog knows of the cache's storage. Tasks get it with the driver's configuration. */
public final class CacheAccess {
    private static final String CATALOGS = "spark.sql.catalog.";
    private static final String ENDPOINT = "s3.endpoint";
    private static final String PROVIDER = "aws.credentials.provider";
    private static final String ACCESS_KEY = "s3.access-key-id";
    private static final String NAME_SERVICES = "dfs.nameservices";
    private static final Pattern WAREHOUSE = Pattern.compile("spark\\.sql\\.catalog\\.([^.]+)\\.warehouse");

    private static final Map<String, String> HADOOP_BY_ICEBERG = Map.ofEntries(
            Map.entry("client.region", "endpoint.region"),
            Map.entry(ENDPOINT, "endpoint"),
            Map.entry("s3.path-style-access", "path.style.access"),
            Map.entry(ACCESS_KEY, "access.key"),
            Map.entry("s3.secret-access-key", "secret.key"));

    private CacheAccess() {}

    /** Before the first session, which copies Hadoop's configuration. What that has for the bucket stays. */
    public static void lend(SparkConf conf, Configuration hadoop) {
        if (!conf.contains(Settings.LOCATION)) {
            return;
        }
        String location = conf.get(Settings.LOCATION);
        URI uri = new Path(location).toUri();
        if ("s3".equals(uri.getScheme())) {
            hadoop.setIfUnset("fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem");
        }
        if ("hdfs".equals(uri.getScheme())) {
            listNameService(uri.getAuthority(), hadoop);
        } else if (isIn(location, uri.getAuthority())) {
            lender(conf, uri.getAuthority()).ifPresent(catalog -> lendS3(conf, catalog, uri.getAuthority(), hadoop));
        }
    }

    /** A Hive catalog's settings are Hadoop's already, and its own tables must go on being read with them. */
    private static Optional<String> lender(SparkConf conf, String bucket) {
        if (conf.contains(CacheWiring.CATALOG_PROPERTY)) {
            return Optional.of(conf.get(CacheWiring.CATALOG_PROPERTY));
        }
        if (isIn(conf.get("spark.sql.warehouse.dir", ""), bucket)) {
            return Optional.empty();
        }
        return Stream.of(conf.getAll())
                .filter(property -> isIn(property._2(), bucket))
                .map(property -> WAREHOUSE.matcher(property._1()))
                .filter(Matcher::matches)
                .map(matcher -> matcher.group(1))
                .filter(catalog -> BorrowedBucket.hasS3(conf, catalog))
                .sorted()
                .findFirst();
    }

    private static boolean isIn(String location, String bucket) {
        return Stream.of("s3://", "s3a://").anyMatch(scheme -> (location + "/").startsWith(scheme + bucket + "/"));
    }

    private static void lendS3(SparkConf conf, String catalog, String bucket, Configuration hadoop) {
        String from = CATALOGS + catalog + ".";
        String to = "fs.s3a.bucket." + bucket + ".";
        boolean hasItsOwn = hadoop.get(to + PROVIDER) != null || hadoop.get(to + "access.key") != null;
        boolean hasTheSame = Stream.of(ENDPOINT, ACCESS_KEY)
                .allMatch(name ->
                        conf.get(from + name, "").equals(hadoop.get("fs.s3a." + HADOOP_BY_ICEBERG.get(name), "")));
        if (!hasItsOwn && !hasTheSame) {
            BorrowedBucket.set(hadoop, bucket);
        }
        // An empty value keeps another catalog's endpoint from applying to this bucket.
        HADOOP_BY_ICEBERG.forEach((iceberg, s3a) -> hadoop.setIfUnset(to + s3a, conf.get(from + iceberg, "")));
        hadoop.setIfUnset(
                to + PROVIDER,
                conf.contains(from + ACCESS_KEY)
                        ? "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider"
                        : "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider");
    }

    /** An Iceberg catalog tells Hadoop what a name service stands for, and lists it only for itself. */
    private static void listNameService(String name, Configuration hadoop) {
        HdfsConfiguration.init();
        if (hadoop.get("dfs.ha.namenodes." + name) != null) {
            Set<String> names = new LinkedHashSet<>(hadoop.getTrimmedStringCollection(NAME_SERVICES));
            names.add(name);
            hadoop.set(NAME_SERVICES, String.join(",", names));
        }
    }
}
