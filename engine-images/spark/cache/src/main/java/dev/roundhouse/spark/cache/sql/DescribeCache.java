package dev.roundhouse.spark.cache.sql;

import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.cache.refresh.Background;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
        Cache cache = found.cache();
        Optional<Background.Failure> failure = Background.lastError(cache.definition());
        // The counts and the error come from tables that the query's names need no longer lead to.
        Stream<Query> earlier = Stream.concat(
                        Stream.ofNullable(cache.version())
                                .flatMap(version -> version.sources().stream())
                                .map(SourceState::table),
                        failure.stream().flatMap(last -> last.tables().stream()))
                .distinct()
                .map(table -> WholeName.selectAll(session, table.sql()));
        List<Query> queries = Stream.concat(Stream.of(found.query()), earlier).toList();
        return new Bound(Access.describes(found.name(), queries), () -> {
            found.now();
            return Description.of(session, cache, failure);
        });
    }
}
