package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.layout.Layouts;
import dev.roundhouse.spark.cache.model.Definition;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.classic.SparkSession;

record AlterCache(List<String> name, UnaryOperator<Traits> change) implements Statement {
    @Override
    public String subject() {
        return WholeName.quoted(name);
    }

    @Override
    public Bound bind(SparkSession session) {
        Found found = Found.of(session, name);
        return Bound.withoutRows(
                Access.changes(found.name(), List.of(found.query())),
                () -> found.store().alter(found.name(), before -> {
                    found.checkSame(before);
                    Definition after = change.apply(Traits.of(before))
                            .define(before.id(), before.name(), before.query(), before.layout());
                    Layouts.checkProperties(after);
                    return after;
                }));
    }
}
