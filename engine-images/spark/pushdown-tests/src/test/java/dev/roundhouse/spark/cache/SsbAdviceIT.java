package dev.roundhouse.spark.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.testing.ssb.SsbData;
import dev.roundhouse.spark.testing.ssb.SsbQuery;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class SsbAdviceIT {
    @Test
    void whatIsRecommendedForTheBenchmarksHistoryServesAllItsQueries() throws IOException {
        SparkSession session = new Lakehouse().session();
        new SsbData(0.01).statements("parquet").forEach(session::sql);
        Map<SsbQuery, List<Row>> answers = new HashMap<>();
        SsbQuery.all()
                .forEach(query -> answers.put(query, session.sql(query.sql()).collectAsList()));

        List<Row> advice = session.sql("RECOMMEND CACHES").collectAsList();
        advice.forEach(row -> session.sql(row.<String>getAs("ddl")));

        assertThat(advice.stream().mapToLong(row -> row.<Long>getAs("queries")).sum())
                .isEqualTo(13);
        assertThat(answers).hasSize(13).allSatisfy((query, answer) -> {
            Dataset<Row> cached = session.sql(query.sql());
            assertThat(cached.collectAsList()).as(query.name()).containsExactlyInAnyOrderElementsOf(answer);
            assertThat(Lakehouse.isHit(cached)).as(query.name()).isTrue();
        });
        assertThat(session.sql("SHOW CACHES").collectAsList().stream()
                        .mapToLong(row -> row.<Long>getAs("hits"))
                        .sum())
                .isEqualTo(13);
        assertThat(session.sql("RECOMMEND CACHES").collectAsList()).isEmpty();
    }
}
