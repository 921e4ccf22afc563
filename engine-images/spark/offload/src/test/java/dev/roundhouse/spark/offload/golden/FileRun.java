package dev.roundhouse.spark.offload.golden;

import static dev.roundhouse.spark.offload.golden.Verdict.Kind.ANSWERED_WHERE_SPARK_FAILS;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.DIFFERENT;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.FAILED_ON_BOTH;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.FAILS_ONLY_IN_SUITE;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.FELL_BACK;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.NOT_SET_UP;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.SAME;
import static dev.roundhouse.spark.offload.golden.Verdict.Kind.SAME_BUT_FOR_TIES;

import dev.roundhouse.spark.offload.Translator;
import dev.roundhouse.spark.offload.Trino;
import dev.roundhouse.spark.offload.client.Translation;
import dev.roundhouse.spark.offload.golden.GoldenFile.Statement;
import dev.roundhouse.spark.offload.translate.Untranslatable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;

/** Takes each read of one file the way that a driver would, in a session that lasts for the file. */
record FileRun(GoldenFile file, SparkSession session, Translator translator, Trino trino) {
    List<Verdict> run() {
        SparkSession.setActiveSession(session);
        file.settings().forEach(session.conf()::set);
        SuiteTables.addFunctions(session);
        List<Verdict> verdicts = new ArrayList<>();
        try (Setup setup = new Setup(session)) {
            for (Statement statement : file.statements()) {
                if (statement.isRead()) {
                    read(statement, setup).ifPresent(verdicts::add);
                } else if (!statement.failed()) {
                    setup.run(statement.sql());
                }
            }
        }
        return verdicts;
    }

    private Optional<Verdict> read(Statement statement, Setup setup) {
        if (statement.failed() && statement.output().matches("(?s)[\\w.]*(Analysis|Parse)Exception.*")) {
            return Optional.empty();
        }
        LogicalPlan plan;
        try {
            setup.finishInserts();
            plan = session.sessionState()
                    .executePlan(
                            session.sessionState().sqlParser().parsePlan(statement.sql()), CommandExecutionMode.SKIP())
                    .analyzed();
        } catch (Exception e) {
            return statement.failed() ? Optional.empty() : verdict(statement, NOT_SET_UP, "", e);
        }
        Translation translation;
        try {
            translation = translator.translate(session, plan);
        } catch (Untranslatable e) {
            return statement.failed()
                    ? Optional.empty()
                    : verdict(statement, FELL_BACK, e.kind() + " " + e.subject(), e);
        } catch (RuntimeException e) {
            return statement.failed()
                    ? Optional.empty()
                    : verdict(statement, FELL_BACK, "a fault of the translator", e);
        }
        List<InternalRow> rows;
        try {
            rows = trino.run(translation);
        } catch (Trino.Failure | RuntimeException e) {
            String reason =
                    "Trino: " + String.valueOf(e.getMessage()).replaceAll("(?s)line \\d+:\\d+: |(?<=^.{60}).*", "");
            return verdict(statement, statement.failed() ? FAILED_ON_BOTH : FELL_BACK, reason, e);
        }
        return Optional.of(compare(statement, new Answers(session, plan, rows), translation));
    }

    /** Iceberg changes some columns' types and the order of rows, so Spark is asked anew before an answer is wrong. */
    private Verdict compare(Statement statement, Answers answers, Translation translation) {
        if (!statement.failed() && answers.equalRecorded(statement.output())) {
            return new Verdict(file, statement.sql(), SAME, "", "");
        }
        String ofTrino = "\nTrino: " + answers.ofTrino() + "\n" + translation.sql();
        List<String> ofSpark;
        try {
            ofSpark = answers.ofSpark();
        } catch (Exception e) {
            Verdict.Kind kind = statement.failed() ? ANSWERED_WHERE_SPARK_FAILS : DIFFERENT;
            return new Verdict(file, statement.sql(), kind, "", "Spark: " + firstLine(e) + ofTrino);
        }
        Verdict.Kind kind =
                answers.equal(ofSpark) ? SAME : answers.equalButForTies(ofSpark) ? SAME_BUT_FOR_TIES : DIFFERENT;
        return new Verdict(
                file,
                statement.sql(),
                statement.failed() && kind != DIFFERENT ? FAILS_ONLY_IN_SUITE : kind,
                "",
                "Spark: " + ofSpark + ofTrino);
    }

    private Optional<Verdict> verdict(Statement statement, Verdict.Kind kind, String reason, Exception cause) {
        return Optional.of(new Verdict(file, statement.sql(), kind, reason, firstLine(cause)));
    }

    private static String firstLine(Exception e) {
        return e.toString().lines().findFirst().orElseThrow();
    }
}
