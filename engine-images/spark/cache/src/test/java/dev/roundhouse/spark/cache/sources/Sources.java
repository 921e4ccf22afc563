package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.list;

import dev.roundhouse.spark.cache.model.SourceState;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/** A session's view of tables, as the rewriting rule gets it. */
record Sources(SparkSession spark) {
    void run(String... statements) {
        for (String statement : statements) {
            spark.sql(statement);
        }
    }

    LogicalPlan relation(String from) {
        return list(spark.sql("SELECT * FROM " + from)
                        .queryExecution()
                        .normalized()
                        .collectLeaves())
                .getFirst();
    }

    SourceState state(String from) {
        return SourceStates.of(spark, relation(from));
    }

    Optional<String> inStatement(SourceState built) {
        return SourceStates.staleness(
                spark, built, List.of(relation(built.table().sql())));
    }

    Optional<String> byName(SourceState built) {
        return SourceStates.staleness(spark, built, List.of());
    }

    /** One that remembers nothing of the tables. */
    Sources otherSession() {
        SparkSession other = spark.newSession();
        other.sql("USE " + spark.catalog().currentCatalog() + "."
                + spark.catalog().currentDatabase());
        return new Sources(other);
    }
}
