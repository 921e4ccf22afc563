package dev.roundhouse.spark.cache.sql;

import static org.apache.spark.sql.types.DataTypes.StringType;

import java.util.List;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

record DescribeCache(List<String> name) implements Statement {
    @Override
    public String subject() {
        return WholeName.quoted(name);
    }

    @Override
    public StructType columns() {
        return new StructType().add("item", StringType, false).add("value", StringType, false);
    }

    @Override
    public Bound bind(SparkSession session) {
        Found found = Found.of(session, name);
        return new Bound(Access.describes(found.name(), found.query()), () -> Description.of(session, found.now()));
    }
}
