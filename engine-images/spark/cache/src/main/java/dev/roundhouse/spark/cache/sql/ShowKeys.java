package dev.roundhouse.spark.cache.sql;

import static java.util.Comparator.comparing;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** @param table absent for all tables */
record ShowKeys(@Nullable List<String> table) implements Statement {
    @Override
    public String subject() {
        return table == null ? "" : WholeName.quoted(table);
    }

    @Override
    public StructType columns() {
        return new StructType()
                .add("table", StringType, false)
                .add("name", StringType, false)
                .add("definition", StringType, false);
    }

    @Override
    public Bound bind(SparkSession session) {
        CacheStore store = CacheStore.required(session);
        if (table == null) {
            return new Bound(Access.DESCRIBES_ANY_TABLE, () -> rows(store, key -> true));
        }
        Table owner = WholeName.of(session, table).table();
        return new Bound(
                Access.showsKeys(WholeName.selectAll(session, owner.sql())),
                () -> rows(store, key -> key.table().id().equals(owner.id())));
    }

    private static List<Row> rows(CacheStore store, Predicate<Key> wanted) {
        return store.keys().stream()
                .filter(wanted)
                .sorted(comparing((Key key) -> key.table().id()).thenComparing(Key::name))
                .map(key -> RowFactory.create(key.table().sql(), key.name(), Ddl.of(key)))
                .toList();
    }
}
