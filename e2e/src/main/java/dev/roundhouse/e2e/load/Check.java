package dev.roundhouse.e2e.load;

import java.sql.SQLException;

/**
 * Work whose right answer is known.
 *
 * @param isLong whether it stays on the cluster for longer than twice the workers' grace period
 */
public record Check(String name, boolean isLong, Body body) {
    public interface Body {
        void run(Attempt attempt) throws SQLException, WrongAnswerException, InterruptedException;
    }

    /** A short check that any of these answers passes. */
    public static Check of(String name, String sql, String... rightAnswers) {
        return new Check(name, false, attempt -> attempt.expect(sql, rightAnswers));
    }
}
