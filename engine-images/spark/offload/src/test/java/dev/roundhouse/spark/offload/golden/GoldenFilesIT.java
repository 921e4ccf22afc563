package dev.roundhouse.spark.offload.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.offload.Engines;
import dev.roundhouse.spark.offload.SharedLake;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;

/** A few of the files, and that their comparison can tell a wrong answer. The benchmark runs them all. */
class GoldenFilesIT {
    private static final String TIED =
            "SELECT v FROM VALUES (1, 10), (2, 20), (2, 21), (3, 30) AS t(k, v) ORDER BY k LIMIT 2";

    private final SparkSession session = Engines.session(true);

    @Test
    void noAnswerDiffers() throws IOException {
        Set<String> names =
                Set.of("limit", "order-by-nulls-ordering", "outer-join", "except", "subquery/in-subquery/in-count-bug");
        Tally tally = GoldenFiles.run(file -> names.contains(file.name()), SharedLake.trino(), System.out);

        assertThat(tally.listing(kind -> kind.isWrong() || kind == Verdict.Kind.NOT_SET_UP))
                .isEmpty();
        assertThat(tally.figures().get("coreShare").doubleValue()).isGreaterThan(0.8);
    }

    @Test
    void onlyATieMayChangeARow() {
        assertThat(answers(10, 20).equalRecorded("10\n20")).isTrue();
        assertThat(answers(20, 10).equalRecorded("10\n20")).isFalse();
        List<String> ofSpark = answers().ofSpark();
        assertThat(answers(10, 21).equal(ofSpark)).isFalse();
        assertThat(answers(10, 21).equalButForTies(ofSpark)).isTrue();
        assertThat(List.of(answers(20, 10), answers(10, 30), answers(10, 10), answers(10), answers(10, 20, 21)))
                .noneMatch(answers -> answers.equalButForTies(ofSpark));
    }

    private Answers answers(int... values) {
        SparkSession.setActiveSession(session);
        return new Answers(
                session,
                session.sql(TIED).queryExecution().analyzed(),
                IntStream.of(values)
                        .<InternalRow>mapToObj(value -> new GenericInternalRow(new Object[] {value}))
                        .toList());
    }
}
