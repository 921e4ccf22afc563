package dev.roundhouse.spark.offload;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.List;
import java.util.Set;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.catalyst.analysis.SQLFunctionNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.internal.SQLConf;
import scala.collection.Map;
import scala.runtime.BoxedUnit;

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
            "spark.sql.crossJoin.enabled",
            "spark.sql.files.ignoreCorruptFiles",
            "spark.sql.files.ignoreMissingFiles",
            "spark.sql.mapKeyDedupPolicy",
            "spark.sql.optimizer.metadataOnly",
            "spark.sql.optimizer.scalarSubqueryUseSingleJoin");

    private static final List<String> PREFIXES = List.of("spark.sql.legacy.", "spark.sql.optimizer.decorrelate");

    private Settings() {}

    /** A view or a function is analysed with the settings under which it was made, and its expressions keep some. */
    static void check(SQLConf session, LogicalPlan plan) {
        check(session.getAllConfs());
        plan.foreachWithSubqueries(node -> {
            if (node instanceof View view) {
                check(view.desc().viewSQLConfigs());
            } else if (node instanceof SQLFunctionNode function) {
                check(function.function().getSQLConfigs());
            }
            return BoxedUnit.UNIT;
        });
    }

    private static void check(Map<String, String> settings) {
        asJava(settings).forEach((name, value) -> {
            if ((PREFIXES.stream().anyMatch(name::startsWith) && !SPENT.contains(name)) || OTHERS.contains(name)) {
                ConfigEntry<?> known = ConfigEntry.findEntry(name);
                if (known != null && !known.defaultValueString().equalsIgnoreCase(value.strip())) {
                    throw new Untranslatable(
                            Untranslatable.Kind.SETTING, name, "Nothing is translated while " + name + " is changed.");
                }
            }
        });
    }
}
