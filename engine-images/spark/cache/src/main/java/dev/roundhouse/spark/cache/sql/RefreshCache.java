package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Cache;
import dev.roundhouse.spark.cache.refresh.Refreshed;
import dev.roundhouse.spark.cache.refresh.Refresher;
import dev.roundhouse.spark.cache.refresh.Scope;
import java.util.List;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

record RefreshCache(List<String> name, Scope scope) implements Statement {
    @Override
    public String subject() {
        return WholeName.quoted(name);
    }

    @Override
    public StructType columns() {
        return Outcome.COLUMNS;
    }

    @Override
    public Bound bind(SparkSession session) {
        Found found = Found.of(session, name);
        return new Bound(Access.builds(found.name(), found.query()), () -> {
            Cache before = found.now();
            Refreshed refreshed = Refresher.refresh(session, found.store(), before.definition(), scope);
            String outcome = before.version() == null ? "built" : "refreshed";
            return Outcome.of(found.name(), outcome, refreshed);
        });
    }
}
