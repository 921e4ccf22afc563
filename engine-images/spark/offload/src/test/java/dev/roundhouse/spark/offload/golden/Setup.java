package dev.roundhouse.spark.offload.golden;

import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;

/** Runs the statements of a file that are not reads. Its tables become Iceberg's wherever Iceberg has their types. */
final class Setup implements AutoCloseable {
    private static final String DEFAULT_FORMAT = "spark.sql.sources.default";
    private static final Pattern FORMAT = Pattern.compile("(?i)\\busing\\s+(parquet|json|csv|orc)\\b");
    private static final Pattern LASTING_TABLE = Pattern.compile("(?is)create\\s+table\\b.*");
    private static final Pattern WITHOUT_EFFECT =
            Pattern.compile("(?is)(desc|show|explain|begin|analyze)\\b.*|describe.*");
    private static final Pattern INSERT = Pattern.compile("(?is)insert\\s+into\\s+(\\w+)\\s+(values|\\().*");

    private final SparkSession session;
    private final List<AppendData> inserts = new ArrayList<>();
    private String insertingInto = "";

    Setup(SparkSession session) {
        this.session = session;
    }

    void run(String sql) {
        try {
            if (!WITHOUT_EFFECT.matcher(sql).matches() && !defer(sql)) {
                finishInserts();
                execute(sql);
            }
        } catch (Exception e) {
            // The reads that need it are then counted as not set up.
            System.err.println("Could not run " + sql.lines().findFirst().orElseThrow() + ": "
                    + e.toString().lines().findFirst().orElseThrow());
        }
    }

    void finishInserts() {
        if (!inserts.isEmpty()) {
            List<LogicalPlan> rows = inserts.stream().map(AppendData::query).toList();
            LogicalPlan all =
                    rows.size() == 1 ? rows.getFirst() : new Union(asScala(rows).toList(), false, false);
            AppendData write = inserts.getFirst().withNewQuery(new Repartition(1, false, all));
            inserts.clear();
            session.sessionState()
                    .executePlan(write, CommandExecutionMode.ALL())
                    .assertCommandExecuted();
        }
    }

    /** The files insert row by row, and a commit for each would take most of the run. */
    private boolean defer(String sql) throws Exception {
        Matcher insert = INSERT.matcher(sql);
        if (!insert.matches() || sql.toLowerCase(Locale.ROOT).contains("select")) {
            return false;
        }
        if (!insert.group(1).equals(insertingInto)) {
            finishInserts();
            insertingInto = insert.group(1);
        }
        LogicalPlan plan = session.sessionState()
                .executePlan(session.sessionState().sqlParser().parsePlan(sql), CommandExecutionMode.SKIP())
                .analyzed();
        return plan instanceof AppendData append && inserts.add(append);
    }

    private void execute(String sql) {
        if (LASTING_TABLE.matcher(sql).matches()) {
            try {
                session.conf().set(DEFAULT_FORMAT, "iceberg");
                session.sql(FORMAT.matcher(sql).replaceFirst("USING iceberg"));
                return;
            } catch (Exception notForIceberg) {
                // Spark keeps it as the file says, and its queries fall back.
            } finally {
                session.conf().unset(DEFAULT_FORMAT);
            }
        }
        session.sql(sql);
    }

    /** Some files leave tables behind, whose names the next one needs. */
    @Override
    public void close() {
        inserts.clear();
        for (Row table : session.sql("SHOW TABLES IN spark_catalog.default").collectAsList()) {
            if (!table.getBoolean(2) && !SuiteTables.NAMES.contains(table.getString(1))) {
                String name = "spark_catalog.default.`" + table.getString(1).replace("`", "``") + "`";
                run("DROP TABLE IF EXISTS " + name);
            }
        }
    }
}
