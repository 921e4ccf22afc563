package dev.roundhouse.e2e.load;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Checks that need no catalog but tpch, and so run on every version. They are long by waiting, not by computing. */
public final class Checks {
    /** The workers' shutdown.grace-period. */
    public static final Duration GRACE_PERIOD = Duration.ofSeconds(3);

    /** Longer than a drain takes to be noticed, so that only waiting for the query saves it. */
    public static final Duration LONG = Duration.ofSeconds(20);

    /** What is left of that when the change is over, and the load is hurried. */
    public static final Duration SHORTEST_LONG = GRACE_PERIOD.multipliedBy(2).plusSeconds(1);

    private static final int ROWS = 250_000;

    /** The rest is more than the driver's 50,000 rows and the cluster's buffers hold, so tasks wait for the reader. */
    private static final int SLOW_ROWS = 80_000;

    private static final int STEPS = 100;

    /** The window makes a stage on every worker. */
    public static final String MANY_ROWS = """
            SELECT n, row_number() OVER (PARTITION BY n %% 64 ORDER BY n), lpad(CAST(n AS varchar), 60, '0')
            FROM TABLE(sequence(0, %d)) AS t(n)""".formatted(ROWS - 1);

    public static final Check SHORT = new Check("short", false, Checks::sum);
    public static final Check SLOW_READER = new Check("slow reader", true, Checks::readSlowly);
    public static final Check TRANSACTION = new Check("transaction", true, Checks::transact);

    /** This connector pins each split to a node when the query is planned, and a drain must allow for that. */
    public static final Check TPCH_JOIN = Check.of(
            "tpch join", "SELECT count(*) FROM tpch.tiny.customer JOIN tpch.tiny.nation USING (nationkey)", "1500");

    public static final List<Check> ALL = List.of(SHORT, TPCH_JOIN, SLOW_READER, TRANSACTION);

    private Checks() {}

    /** Each has an answer of its own, so that one query's rows can't pass for another's. */
    private static void sum(Attempt attempt) throws SQLException, WrongAnswerException {
        long last = ThreadLocalRandom.current().nextInt(1000, 5000);
        attempt.expect(
                "SELECT sum(part) FROM (SELECT sum(n) AS part FROM TABLE(sequence(1, " + last
                        + ")) AS t(n) GROUP BY n % 16)",
                String.valueOf(last * (last + 1) / 2));
    }

    private static void readSlowly(Attempt attempt) throws SQLException, WrongAnswerException, InterruptedException {
        BitSet seen = new BitSet(ROWS);
        int count = 0;
        try (Statement statement = attempt.statement();
                ResultSet rows = statement.executeQuery(MANY_ROWS)) {
            while (rows.next()) {
                int n = rows.getInt(1);
                if (n < 0
                        || n >= ROWS
                        || seen.get(n)
                        || rows.getInt(2) != n / 64 + 1
                        || !rows.getString(3).endsWith(String.valueOf(n))) {
                    throw new WrongAnswerException(
                            "a wrong or repeated row: %d, %d, %s".formatted(n, rows.getInt(2), rows.getString(3)));
                }
                seen.set(n);
                count++;
                if (count <= SLOW_ROWS && count % (SLOW_ROWS / STEPS) == 0) {
                    attempt.linger(LONG.dividedBy(STEPS));
                }
            }
        }
        if (count != ROWS) {
            throw new WrongAnswerException(count + " rows in place of " + ROWS);
        }
    }

    /** It is idle for most of the time, when no list of queries shows it. */
    private static void transact(Attempt attempt) throws SQLException, WrongAnswerException, InterruptedException {
        attempt.connection().setAutoCommit(false);
        sum(attempt);
        for (int step = 0; step < STEPS; step++) {
            attempt.linger(LONG.dividedBy(STEPS));
        }
        sum(attempt);
        attempt.connection().commit();
    }
}
