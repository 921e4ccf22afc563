package dev.roundhouse.spark.cache.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SQLConf$;
import scala.jdk.javaapi.CollectionConverters;

/** The properties that give a query its meaning. Each entry is the start of their names. */
public final class Dialect {
    private static final String ANSI = "spark.sql.ansi.enabled";
    private static final String TIME_ZONE = "spark.sql.session.timeZone";

    /** These act while rows are read or computed, so a plan doesn't show them. */
    private static final List<String> UNSEEN = List.of(
            ANSI,
            "spark.sql.avro.datetimeRebaseModeInRead",
            "spark.sql.caseSensitive",
            "spark.sql.columnNameOfCorruptRecord",
            "spark.sql.csv.",
            "spark.sql.decimalOperations.",
            "spark.sql.files.ignore",
            "spark.sql.function.",
            "spark.sql.icu.",
            "spark.sql.json.",
            "spark.sql.jsonGenerator.",
            "spark.sql.legacy.",
            "spark.sql.mapKeyDedupPolicy",
            "spark.sql.parquet.binaryAsString",
            "spark.sql.parquet.datetimeRebaseModeInRead",
            "spark.sql.parquet.fieldId.read.",
            "spark.sql.parquet.int96",
            "spark.sql.variant.allowDuplicateKeys");

    /** These decide which plan a text becomes. */
    private static final List<String> SEEN = List.of(
            TIME_ZONE,
            "spark.sql.ansi.",
            "spark.sql.groupBy",
            "spark.sql.orderByOrdinal",
            "spark.sql.parser.escapedStringLiterals",
            "spark.sql.parser.quotedRegexColumnNames",
            "spark.sql.readSideCharPadding",
            "spark.sql.timestampType");

    private Dialect() {}

    /** Those that differ from Spark's defaults, and the two whose defaults come from the JVM. */
    public static Map<String, String> of(SQLConf conf) {
        Map<String, String> settings = new TreeMap<>();
        CollectionConverters.asJava(conf.getAllConfs()).forEach((name, value) -> {
            if (isPart(name) && !same(value, defaultOf(name))) {
                settings.put(name, value);
            }
        });
        settings.put(ANSI, String.valueOf(conf.ansiEnabled()));
        settings.put(TIME_ZONE, conf.sessionLocalTimeZone());
        return settings;
    }

    static void apply(Map<String, String> settings, SQLConf conf) {
        of(conf).keySet().forEach(conf::unsetConf);
        settings.forEach((name, value) -> {
            if (isPart(name)) {
                conf.setConfString(name, value);
            }
        });
    }

    /** A property under which equal plans could give different rows. */
    public static Optional<String> difference(Map<String, String> one, Map<String, String> other) {
        return Stream.concat(one.keySet().stream(), other.keySet().stream())
                .filter(name -> UNSEEN.stream().anyMatch(name::startsWith))
                .filter(name -> !same(one.getOrDefault(name, ""), other.getOrDefault(name, "")))
                .findFirst();
    }

    private static String defaultOf(String name) {
        ConfigEntry<?> entry = SQLConf$.MODULE$.getConfigEntry(name);
        return entry == null ? "" : entry.defaultValueString();
    }

    private static boolean isPart(String name) {
        return !SQLConf.isStaticConfigKey(name)
                && Stream.concat(UNSEEN.stream(), SEEN.stream()).anyMatch(name::startsWith);
    }

    private static boolean same(String one, String other) {
        return one.strip().equalsIgnoreCase(other.strip());
    }
}
