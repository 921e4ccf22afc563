package dev.roundhouse.spark.cache.sql;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_SUPPORTED;

import com.google.common.collect.Iterables;
import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Key;
import dev.roundhouse.spark.cache.model.Query;
import dev.roundhouse.spark.cache.model.Table;
import dev.roundhouse.spark.cache.plan.Analysis;
import dev.roundhouse.spark.cache.sources.Tables;
import dev.roundhouse.spark.cache.store.CacheStore;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;

/** @param target absent for a primary key */
record AddKey(@Nullable String name, Side own, @Nullable Side target) implements Statement {
    record Side(List<String> table, List<String> columns) {}

    @Override
    public String subject() {
        return WholeName.quoted(own.table());
    }

    @Override
    public Bound bind(SparkSession session) {
        CacheStore store = CacheStore.required(session);
        List<Checked> sides = Stream.of(own, target)
                .filter(Objects::nonNull)
                .map(side -> Checked.of(session, side))
                .toList();
        return Bound.withoutRows(
                Access.addsKey(sides.stream().map(Checked::query).toList()), () -> {
                    Key.Target from = sides.get(0).resolve(session);
                    Key.Target to = target == null ? null : sides.get(1).resolve(session);
                    store.addKey(new Key(name == null ? usualName(from) : name, from.table(), from.columns(), to));
                });
    }

    /** Spark's name for a foreign key is random, which would let a script that runs twice declare it twice. */
    private String usualName(Key.Target from) {
        return Iterables.getLast(own.table())
                + (target == null ? "_pk" : "_" + String.join("_", from.columns()) + "_fk");
    }

    private record Checked(Table table, Query query, List<String> columns) {
        static Checked of(SparkSession session, Side side) {
            Table table = WholeName.of(session, side.table()).table();
            return new Checked(table, WholeName.selectAll(session, table.sql()), side.columns());
        }

        Key.Target resolve(SparkSession session) {
            LogicalPlan plan = Analysis.of(session, query).plan();
            Table found = Tables.of(plan.collectLeaves().head())
                    .filter(leaf -> leaf.id().equals(table.id()))
                    .orElseThrow(() -> new CacheException(
                            NOT_SUPPORTED,
                            table.sql() + " can't have keys. Only Iceberg, Hive and file tables can, and no view."));
            List<String> present = List.of(plan.schema().fieldNames());
            return new Key.Target(
                    found,
                    columns.stream()
                            .map(column -> realName(session, column, present))
                            .toList());
        }

        private String realName(SparkSession session, String column, List<String> present) {
            return present.stream()
                    .filter(real ->
                            (Boolean) session.sessionState().conf().resolver().apply(real, column))
                    .findFirst()
                    .orElseThrow(() -> new CacheException(
                            INVALID,
                            "%s has no column %s. It has %s.".formatted(table.sql(), column, Ddl.columns(present))));
        }
    }
}
