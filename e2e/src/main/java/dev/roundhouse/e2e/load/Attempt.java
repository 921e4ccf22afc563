package dev.roundhouse.e2e.load;

import com.google.common.base.Throwables;
import io.trino.jdbc.QueryStats;
import io.trino.jdbc.TrinoStatement;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One run of a check. Nothing is retried, beyond what Trino's JDBC driver does by itself. */
public final class Attempt {
    private final Check check;
    private final Connection connection;
    private final CheckedLoad load;
    private final Instant began = Instant.now();
    private volatile String queryId = "";
    private volatile boolean hasTasks;

    Attempt(Check check, Connection connection, CheckedLoad load) {
        this.check = check;
        this.connection = connection;
        this.load = load;
    }

    public Connection connection() {
        return connection;
    }

    public Statement statement() throws SQLException {
        Statement statement = connection.createStatement();
        statement.unwrap(TrinoStatement.class).setProgressMonitor(this::hear);
        return statement;
    }

    public void expect(String sql, String... rightAnswers) throws SQLException, WrongAnswerException {
        List<String> values = new ArrayList<>();
        try (Statement statement = statement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        if (values.size() != 1 || Stream.of(rightAnswers).noneMatch(answer -> answer.equals(values.getFirst()))) {
            throw new WrongAnswerException(values + " in place of " + String.join(" or ", rightAnswers));
        }
    }

    /** Waits, unless the load is stopping and this has already been long enough. */
    void linger(Duration time) throws InterruptedException {
        if (!load.isHurried() || Instant.now().isBefore(began.plus(Checks.SHORTEST_LONG))) {
            Thread.sleep(time);
        }
    }

    boolean hasTasks() {
        return hasTasks;
    }

    Outcome run() throws InterruptedException {
        try {
            check.body().run(this);
            return outcome(Outcome.Verdict.RIGHT, "");
        } catch (WrongAnswerException e) {
            return outcome(Outcome.Verdict.WRONG, String.valueOf(e.getMessage()));
        } catch (SQLException | RuntimeException e) {
            return outcome(Outcome.Verdict.LOST, e + " caused by " + Throwables.getRootCause(e));
        }
    }

    Outcome outcome(Outcome.Verdict verdict, String detail) {
        return new Outcome(check.name(), queryId, began, Instant.now(), verdict, detail);
    }

    private void hear(QueryStats stats) {
        queryId = stats.getQueryId();
        if (stats.getTotalSplits() > 0) {
            hasTasks = true;
        }
    }
}
