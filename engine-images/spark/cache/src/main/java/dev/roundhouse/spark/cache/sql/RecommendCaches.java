package dev.roundhouse.spark.cache.sql;

import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.roundhouse.spark.cache.advice.Advisor;
import dev.roundhouse.spark.cache.store.CacheStore;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

record RecommendCaches(int limit) implements Statement {
    @Override
    public String subject() {
        return "LIMIT " + limit;
    }

    @Override
    public StructType columns() {
        return new StructType()
                .add("ddl", StringType, false)
                .add("queries", LongType, false)
                .add("seconds", DoubleType, false)
                .add("benefit_seconds", DoubleType, false)
                .add("rows", LongType, false);
    }

    @Override
    public Bound bind(SparkSession session) {
        CacheStore store = CacheStore.required(session);
        return new Bound(
                Access.READS_ANY_TABLE,
                () -> Advisor.recommend(session, store, limit).stream()
                        .map(advice -> RowFactory.create(
                                advice.ddl(),
                                advice.queries(),
                                advice.seconds(),
                                advice.benefitSeconds(),
                                advice.rows()))
                        .toList());
    }
}
