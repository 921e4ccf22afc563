package dev.roundhouse.spark.offload;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.Set;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.internal.SQLConf;

/** Spark's settings that change an answer after analysis. The translations are proven for their defaults only. */
final class Settings {
    /** The analysed plan shows all that these do. */
    private static final Set<String> SPENT = Set.of(
            "spark.sql.legacy.createHiveTableByDefault",
            "spark.sql.legacy.ctePrecedencePolicy",
            "spark.sql.legacy.exponentLiteralAsDecimal.enabled",
            "spark.sql.legacy.interval.enabled",
            "spark.sql.legacy.parser.havingWithoutGroupByAsWhere",
            "spark.sql.legacy.setopsPrecedence.enabled");

    private static final Set<String> OTHERS = Set.of(
            "spark.sql.files.ignoreCorruptFiles",
            "spark.sql.files.ignoreMissingFiles",
            "spark.sql.mapKeyDedupPolicy",
            "spark.sql.optimizer.decorrelateSubqueryLegacyIncorrectCountHandling.enabled",
            "spark.sql.optimizer.decorrelateExistsSubqueryLegacyIncorrectCountHandling.enabled");

    private Settings() {}

    static void check(SQLConf settings) {
        asJava(settings.getAllConfs()).forEach((name, value) -> {
            if ((name.startsWith("spark.sql.legacy.") && !SPENT.contains(name)) || OTHERS.contains(name)) {
                ConfigEntry<?> known = ConfigEntry.findEntry(name);
                if (known != null && !known.defaultValueString().equalsIgnoreCase(value.strip())) {
                    throw new Untranslatable(
                            Untranslatable.Kind.SETTING, name, "Nothing is translated while " + name + " is changed.");
                }
            }
        });
    }
}
