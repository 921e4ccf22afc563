package dev.roundhouse.api.live;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The configuration that puts the Roundhouse add-on to work in a stock Spark. The operator renders it into pods, and
 * tests into real processes. The driver also needs {@link LiveChannel#SECRET_VARIABLE} in its environment.
 *
 * @param addonFolder holds bin, jars and comet
 * @param confFolder holds {@link #PROPERTIES_FILE}, {@link #LOG_FILE} and users' files, and is on every class path
 * @param scratchFolder a writable folder of the process's own
 * @param bindAddress where the driver listens for SQL, the live channel, metrics and Spark Connect
 * @param settingsFile where the driver finds its {@link SparkSettings}
 * @param keystoreFile a private key and then its certificate, in PEM, if the SQL port is to speak TLS
 * @param comet whether Comet's jar is on the class paths
 */
public record SparkWiring(
        String addonFolder,
        String confFolder,
        String scratchFolder,
        String bindAddress,
        int sqlPort,
        int livePort,
        int metricsPort,
        String settingsFile,
        @Nullable String keystoreFile,
        @Nullable Connect connect,
        boolean comet) {
    /** Where the add-on image keeps the add-on. */
    public static final String ADDON_IN_IMAGE = "/opt/roundhouse";

    public static final String PROPERTIES_FILE = "spark-defaults.conf";
    public static final String LOG_FILE = "log4j2.properties";

    public static final String PROPERTY_PREFIX = "spark.roundhouse.";
    public static final String BIND_ADDRESS_PROPERTY = PROPERTY_PREFIX + "bindAddress";
    public static final String SQL_PORT_PROPERTY = PROPERTY_PREFIX + "sql.port";
    public static final String KEYSTORE_FILE_PROPERTY = PROPERTY_PREFIX + "sql.keystoreFile";
    public static final String LIVE_PORT_PROPERTY = PROPERTY_PREFIX + "live.port";
    public static final String METRICS_PORT_PROPERTY = PROPERTY_PREFIX + "metrics.port";
    public static final String SETTINGS_FILE_PROPERTY = PROPERTY_PREFIX + "settingsFile";
    public static final String SCRATCH_FOLDER_PROPERTY = PROPERTY_PREFIX + "scratchFolder";
    /** How long a client may take between two polls, as Spark writes times: 300s, 5min. */
    public static final String CLIENT_TIMEOUT_PROPERTY = PROPERTY_PREFIX + "sql.clientTimeout";
    /** Spark Connect is off without this. */
    public static final String CONNECT_PORT_PROPERTY = PROPERTY_PREFIX + "connect.port";

    public static final String CONNECT_TOKEN_FILE_PROPERTY = PROPERTY_PREFIX + "connect.tokenFile";
    public static final String CONNECT_KEYSTORE_FILE_PROPERTY = PROPERTY_PREFIX + "connect.keystoreFile";

    public static final String DRIVER_OPTIONS_PROPERTY = "spark.driver.extraJavaOptions";
    public static final String EXECUTOR_OPTIONS_PROPERTY = "spark.executor.extraJavaOptions";

    private static final String EXTENSIONS_PROPERTY = "spark.sql.extensions";
    private static final String PLUGINS_PROPERTY = "spark.plugins";
    private static final String DRIVER_CLASS_PATH_PROPERTY = "spark.driver.extraClassPath";
    private static final String EXECUTOR_CLASS_PATH_PROPERTY = "spark.executor.extraClassPath";

    /** The properties that hold lists, and what separates their items. */
    private static final Map<String, String> SEPARATORS = Map.ofEntries(
            Map.entry(EXTENSIONS_PROPERTY, ","),
            Map.entry(PLUGINS_PROPERTY, ","),
            Map.entry(DRIVER_CLASS_PATH_PROPERTY, ":"),
            Map.entry(EXECUTOR_CLASS_PATH_PROPERTY, ":"));

    /** Rules run in this order, and the last one's parser sees a statement first. */
    private static final List<String> EXTENSIONS = List.of(
            "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "dev.roundhouse.spark.catalogs.CatalogExtensions",
            "dev.roundhouse.spark.cache.CacheExtensions",
            "dev.roundhouse.spark.optimizer.OptimizerExtensions",
            "dev.roundhouse.spark.pushdown.PushdownExtensions");

    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            Map.entry(CLIENT_TIMEOUT_PROPERTY, "300s"),
            Map.entry("spark.sql.session.timeZone", "UTC"),
            Map.entry("spark.redaction.regex", "(?i)secret|password|token|credential|access[.-]?key"),
            // Otherwise the parser's cache grows with every new shape of statement, and is never emptied.
            Map.entry("spark.sql.parser.manageParserCaches", "true"),
            Map.entry("spark.sql.parser.parserDfaCacheFlushRatio", "15"),
            // Spark keeps 100 generated classes, about ten queries' worth, and all users of a driver share them.
            Map.entry("spark.sql.codegen.cache.maxEntries", "1000"),
            // The UI has no authentication, so it only shows.
            Map.entry("spark.ui.killEnabled", "false"),
            Map.entry("spark.ui.threadDumpsEnabled", "false"),
            Map.entry("spark.ui.heapHistogramEnabled", "false"),
            // The driver keeps this history on its heap, with or without a UI, and runs for months.
            Map.entry("spark.sql.ui.retainedExecutions", "50"),
            Map.entry("spark.ui.retainedJobs", "200"),
            Map.entry("spark.ui.retainedStages", "200"),
            Map.entry("spark.ui.retainedTasks", "1000"),
            Map.entry("spark.ui.retainedDeadExecutors", "20"));

    /**
     * Spark Connect.
     *
     * @param keystoreFile a private key and then its certificate, in PEM
     */
    public record Connect(int port, String tokenFile, String keystoreFile) {
        public static final int PORT = 15002;
    }

    public List<String> driverCommand() {
        return List.of(addonFolder + "/bin/driver", confFolder, scratchFolder);
    }

    /** For the pod template. It takes the rest from the variables that Spark's Kubernetes scheduler sets. */
    public List<String> executorCommand() {
        return List.of(addonFolder + "/bin/executor", confFolder, scratchFolder);
    }

    /** Succeeds once the executor of its container could take tasks and blocks. */
    public String startedScript() {
        return addonFolder + "/bin/started";
    }

    /** Blocks until the executor of its container has moved its blocks and ended. Needs a writable /tmp. */
    public String decommissionScript() {
        return addonFolder + "/bin/decommission";
    }

    /**
     * All of {@link #PROPERTIES_FILE}.
     *
     * @param layers further properties, such as the master's, an accelerator's and the user's. A later one wins, but
     *     extensions, plugins and class paths add up, and none changes what {@link #fixedProperties} has
     */
    public Map<String, String> properties(List<Map<String, String>> layers) {
        Map<String, String> properties = new TreeMap<>(DEFAULTS);
        properties.put("spark.sql.warehouse.dir", scratchFolder + "/warehouse");
        properties.put(EXTENSIONS_PROPERTY, String.join(",", EXTENSIONS));
        properties.put(DRIVER_CLASS_PATH_PROPERTY, classPath());
        properties.put(EXECUTOR_CLASS_PATH_PROPERTY, classPath());
        layers.forEach(layer -> layer.forEach(
                (name, value) -> properties.merge(name, value, (earlier, later) -> merged(name, earlier, later))));
        properties.putAll(fixedProperties());
        return Collections.unmodifiableMap(properties);
    }

    /** The properties without which the add-on does not work. */
    public Map<String, String> fixedProperties() {
        Map<String, String> fixed = new HashMap<>();
        fixed.put("spark.submit.deployMode", "client");
        fixed.put("spark.scheduler.mode", "FAIR");
        fixed.put("spark.local.dir", scratchFolder + "/local");
        fixed.put(BIND_ADDRESS_PROPERTY, bindAddress);
        fixed.put(SQL_PORT_PROPERTY, String.valueOf(sqlPort));
        fixed.put(LIVE_PORT_PROPERTY, String.valueOf(livePort));
        fixed.put(METRICS_PORT_PROPERTY, String.valueOf(metricsPort));
        fixed.put(SETTINGS_FILE_PROPERTY, settingsFile);
        fixed.put(SCRATCH_FOLDER_PROPERTY, scratchFolder);
        if (keystoreFile != null) {
            fixed.put(KEYSTORE_FILE_PROPERTY, keystoreFile);
        }
        if (connect != null) {
            fixed.put(CONNECT_PORT_PROPERTY, String.valueOf(connect.port()));
            fixed.put(CONNECT_TOKEN_FILE_PROPERTY, connect.tokenFile());
            fixed.put(CONNECT_KEYSTORE_FILE_PROPERTY, connect.keystoreFile());
        }
        return Map.copyOf(fixed);
    }

    /** The properties for our JVM options and then these. Spark refuses -Xmx among them. */
    public static Map<String, String> jvmProperties(List<String> driverOptions, List<String> executorOptions) {
        List<String> driver = new ArrayList<>();
        // A driver that has lost a thread to a full heap would hang its queries while it looked ready.
        driver.add("-XX:+ExitOnOutOfMemoryError");
        driver.addAll(driverOptions);
        return Map.of(DRIVER_OPTIONS_PROPERTY, quoted(driver), EXECUTOR_OPTIONS_PROPERTY, quoted(executorOptions));
    }

    /** All of {@link #LOG_FILE}, given levels by logger name. */
    public static Map<String, String> logProperties(Map<String, String> levels) {
        Map<String, String> properties = new TreeMap<>(Map.of(
                "rootLogger.level", "WARN",
                "rootLogger.appenderRef.console.ref", "console",
                "appender.console.type", "Console",
                "appender.console.name", "console",
                "appender.console.target", "SYSTEM_ERR",
                "appender.console.layout.type", "PatternLayout",
                "appender.console.layout.pattern", "%d{ISO8601}{UTC}Z %p %c: %m%n%ex"));
        Map<String, String> loggers = new TreeMap<>(Map.of(
                "dev.roundhouse", "INFO",
                "org.apache.spark.scheduler.cluster", "INFO",
                "org.apache.spark.executor.CoarseGrainedExecutorBackend", "INFO",
                "org.apache.spark.storage.BlockManagerDecommissioner", "INFO",
                "org.apache.hadoop.util.NativeCodeLoader", "ERROR",
                // It warns with a stack trace at each try to reconnect. Pushdown reports an outage once.
                "org.apache.zookeeper", "ERROR"));
        loggers.putAll(levels);
        int index = 0;
        for (Map.Entry<String, String> logger : loggers.entrySet()) {
            String prefix = "logger.l" + index++;
            properties.put(prefix + ".name", logger.getKey());
            properties.put(prefix + ".level", logger.getValue());
        }
        return Collections.unmodifiableMap(properties);
    }

    private String classPath() {
        return addonFolder + "/jars/*" + (comet ? ":" + addonFolder + "/comet/*" : "");
    }

    private static String merged(String name, String earlier, String later) {
        String separator = SEPARATORS.get(name);
        if (separator == null) {
            return later;
        }
        return Stream.of(earlier, later)
                .flatMap(list -> Arrays.stream(list.split(separator)))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .distinct()
                .collect(joining(separator));
    }

    /** Spark splits these much as a shell would. */
    private static String quoted(List<String> options) {
        return options.stream()
                .map(option -> '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(joining(" "));
    }
}
