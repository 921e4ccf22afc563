package dev.roundhouse.spark.endpoint;

import dev.roundhouse.api.live.CatalogSettings;
import dev.roundhouse.api.live.Json;
import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.api.live.SparkSettings;
import dev.roundhouse.api.live.SparkWiring;
import dev.roundhouse.spark.endpoint.cache.CacheAccess;
import dev.roundhouse.spark.endpoint.cache.CacheLocation;
import dev.roundhouse.spark.endpoint.errors.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.classic.SparkSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The main class of a SparkCluster's driver. It runs until Spark stops, and the last line of its log tells why. */
public final class Driver {
    private static final Logger LOG = LoggerFactory.getLogger(Driver.class);

    /** Names the properties whose values Spark hides in its UI and logs. */
    private static final String REDACTION = "spark.redaction.regex";

    private Failures failures = new Failures(List.of());

    private Driver() {}

    public static void main(String[] arguments) throws InterruptedException {
        new Driver().run();
        System.exit(1);
    }

    private void run() throws InterruptedException {
        Endpoint endpoint;
        try {
            endpoint = start();
        } catch (Exception | LinkageError e) {
            LOG.warn("The start failed: {}", failures.trace(e));
            // Stopping logs too, so it comes first.
            SparkContext$.MODULE$.getActive().foreach(context -> {
                context.stop();
                return context;
            });
            LOG.error("The driver cannot start: {}", failures.message(e).replaceAll("\\s*\\R\\s*", " "));
            return;
        }
        endpoint.serve();
        LOG.warn("The driver exits, because Spark has stopped");
    }

    private Endpoint start() throws IOException {
        String sharedSecret = System.getenv(LiveChannel.SECRET_VARIABLE);
        if (sharedSecret == null || sharedSecret.isBlank()) {
            throw new IllegalStateException("The environment variable " + LiveChannel.SECRET_VARIABLE + " is not set");
        }
        SparkConf conf = new SparkConf();
        SparkSettings settings = read(Path.of(conf.get(SparkWiring.SETTINGS_FILE_PROPERTY)));
        List<String> secrets = new ArrayList<>(List.of(sharedSecret));
        for (CatalogSettings catalog : settings.catalogs()) {
            catalog.properties().forEach(conf::set);
            catalog.secretProperties().forEach(conf::set);
            secrets.addAll(catalog.secretProperties().values());
            for (String name : catalog.secretProperties().keySet()) {
                conf.set(REDACTION, conf.get(REDACTION) + "|" + Pattern.quote(name));
            }
        }
        failures = new Failures(secrets);

        CacheLocation cache = CacheLocation.settle(conf);
        SparkContext context = new SparkContext(conf);
        CacheAccess.lend(conf, context.hadoopConfiguration());
        SparkSession root = SparkSession.builder().sparkContext(context).getOrCreate();
        Endpoint endpoint = new Endpoint(root, settings, sharedSecret, failures, cache);
        endpoint.listen();
        return endpoint;
    }

    private static SparkSettings read(Path file) throws IOException {
        try {
            SparkSettings settings = Json.read(Files.readString(file).replaceFirst("^\uFEFF", ""), SparkSettings.class);
            if (Stream.of(settings.catalogs(), settings.resourceGroups(), settings.sql(), settings.audit())
                    .anyMatch(Objects::isNull)) {
                throw new IllegalArgumentException("They lack catalogs, resourceGroups, sql or audit");
            }
            return settings;
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("Cannot read the settings from " + file, e);
        }
    }
}
