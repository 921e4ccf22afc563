package dev.roundhouse.spark.cache.sql;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import com.google.common.collect.Iterables;
import dev.roundhouse.spark.cache.advice.Usage;
import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.model.Definition;
import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Scala;
import dev.roundhouse.spark.cache.model.Version;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.util.StringUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Anyone may run this, so it gives no text of a definition or an error, and no count of rows. */
record ShowCaches(String pattern) implements Statement {
    @Override
    public String subject() {
        return pattern;
    }

    @Override
    public StructType columns() {
        return new StructType()
                .add("name", StringType)
                .add("state", StringType, false)
                .add("refresh", StringType)
                .add("rewrite", BooleanType)
                .add("format", StringType)
                .add("hits", LongType)
                .add("seconds_saved", DoubleType)
                .add("built_at", TimestampType);
    }

    @Override
    public Bound bind(SparkSession session) {
        CacheStore store = CacheStore.required(session);
        return new Bound(Access.NAMES_ONLY, () -> {
            Usage usage = Usage.of(store);
            Stream<Row> readable = store.list().stream()
                    .filter(cache -> matches(cache.definition().name()))
                    .map(cache -> row(cache, State.of(session, cache), usage.of(cache.definition())));
            Stream<Row> unreadable = store.problems().stream()
                    .map(problem -> RowFactory.create(null, "unreadable", null, null, null, null, null, null));
            return Stream.concat(readable, unreadable).toList();
        });
    }

    private boolean matches(Name name) {
        List<String> forms = List.of(name.toString(), Iterables.getLast(name.parts()));
        return StringUtils.filterPattern(Scala.seq(forms), pattern).nonEmpty();
    }

    private static Row row(Cache cache, State state, Usage.Totals usage) {
        Definition definition = cache.definition();
        Version version = cache.version();
        return RowFactory.create(
                definition.name().toString(),
                state.word(),
                definition.refresh().name().toLowerCase(Locale.ROOT),
                definition.rewrite(),
                definition.layout().format().name().toLowerCase(Locale.ROOT),
                usage.hits(),
                usage.savedMillis() / 1000.0,
                version == null ? null : Instant.ofEpochMilli(version.builtAt()));
    }
}
