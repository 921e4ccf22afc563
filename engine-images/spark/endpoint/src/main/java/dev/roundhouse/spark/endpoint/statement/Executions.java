package dev.roundhouse.spark.endpoint.statement;

import dev.roundhouse.api.router.StatementType;
import dev.roundhouse.spark.endpoint.client.Answer;
import dev.roundhouse.spark.endpoint.client.Listing;
import dev.roundhouse.spark.endpoint.client.Warning;
import dev.roundhouse.spark.endpoint.errors.Failures;
import dev.roundhouse.spark.endpoint.offload.Dispatch;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.endpoint.progress.ProgressListener;
import dev.roundhouse.spark.endpoint.session.ClientSession;
import dev.roundhouse.spark.endpoint.text.Tokens;
import dev.roundhouse.spark.guard.CheckedStatement;
import dev.roundhouse.spark.optimizer.Acceleration;
import dev.roundhouse.spark.optimizer.OperatorCounts;
import dev.roundhouse.spark.results.Relay;
import dev.roundhouse.spark.results.Results;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.command.ExplainCommand;

/** Runs checked statements: on Spark, unless their dispatch has Trino answer. */
public record Executions(Results results, Acceleration acceleration, ProgressListener listener, Failures failures) {
    private static final Set<String> CHANGING_ROWS = Set.of("INSERT", "UPDATE", "DELETE", "MERGE");
    private static final Set<String> WITH_OBJECT = Set.of("CREATE", "REPLACE", "DROP", "ALTER", "TRUNCATE");

    /** Returns when a command has ended, and at once for a query. */
    Answer run(ClientSession session, String sql, CheckedStatement checked, Progress progress, Dispatch dispatch) {
        QueryExecution execution =
                session.spark().sessionState().executePlan(checked.plan(), CommandExecutionMode.ALL());
        if (checked.plan() instanceof ExplainCommand command) {
            return explain(execution, dispatch.explain(command.logicalPlan()));
        }
        progress.recordExecutions();
        try {
            execution.assertCommandExecuted();
            if (execution.analyzed().output().isEmpty() && checked.facts().type() != StatementType.SELECT) {
                return summarise(updateType(sql, checked.facts().type()), progress);
            }
        } finally {
            progress.takeExecutions();
        }
        boolean read = checked.facts().type() == StatementType.SELECT
                && !checked.facts().writes();
        return new Answer.Rows(
                results.open(
                        execution,
                        session.incrementalCollect(),
                        session.request().parametricDatetime(),
                        read ? dispatch.read(execution) : Relay.Source.NONE),
                () -> Answer.Summary.ofRows(
                        List.of(),
                        dispatch.isOnTrino() ? Optional.empty() : acceleration.count(execution.executedPlan())));
    }

    /** Spark gives a failure of planning as rows, one for each line of its message. */
    private Answer explain(QueryExecution execution, Optional<String> offload) {
        String text = Stream.of(execution.executedPlan().executeCollect())
                .map(row -> row.getString(0))
                .collect(Collectors.joining("\n"));
        return Listing.of(
                "plan STRING",
                Stream.of(List.of(failures.mask(offload.map(section -> text.stripTrailing() + "\n\n" + section)
                        .orElse(text)))));
    }

    private Answer summarise(String updateType, Progress progress) {
        List<QueryExecution> writes = listener.catchUp()
                ? progress.takeExecutions().stream().filter(RowCounts::writes).toList()
                : List.of();
        // A script or a procedure may write any number of times.
        boolean counts = writes.size() == 1 && !Set.of("BEGIN", "CALL").contains(updateType);
        OptionalLong count = counts ? RowCounts.of(writes.get(0), progress.recomputed()) : OptionalLong.empty();
        Optional<OperatorCounts> operators =
                writes.stream().findFirst().flatMap(write -> acceleration.count(write.executedPlan()));
        List<Warning> warnings =
                count.isEmpty() && CHANGING_ROWS.contains(updateType) ? List.of(Warning.rowCountUnknown()) : List.of();
        return new Answer.Summary(updateType, count, List.of(), warnings, operators);
    }

    /** Such as INSERT or CREATE TABLE. */
    private static String updateType(String sql, StatementType type) {
        Tokens tokens = new Tokens(sql);
        String verb = tokens.keyword().orElse("COMMAND");
        if (verb.equals("FROM") || verb.equals("WITH")) {
            return type.name();
        }
        if (!WITH_OBJECT.contains(verb)) {
            return verb;
        }
        tokens.accept("OR", "REPLACE");
        tokens.accept("EXTERNAL");
        return verb + tokens.keyword().map(object -> " " + object).orElse("");
    }
}
