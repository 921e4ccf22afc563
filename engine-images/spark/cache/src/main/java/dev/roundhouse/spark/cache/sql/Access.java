package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import java.util.List;
import java.util.Optional;

/**
 * What a command will do, for whoever decides whether it may.
 *
 * @param name of the one cache that it makes, changes or describes
 * @param queries whose tables it reads or tells of
 * @param anyTable whether it may tell of tables that can't be listed beforehand
 * @param mustResolve whether it needs its queries to work. A cache whose source has gone can still be dropped
 */
public record Access(
        boolean writes,
        boolean runsJobs,
        Optional<Name> name,
        List<Query> queries,
        boolean anyTable,
        boolean mustResolve) {
    static final Access NAMES_ONLY = new Access(false, false, Optional.empty(), List.of(), false, false);
    static final Access DESCRIBES_ANY_TABLE = new Access(false, false, Optional.empty(), List.of(), true, false);
    static final Access READS_ANY_TABLE = new Access(false, true, Optional.empty(), List.of(), true, false);

    static Access builds(Name name, Query query) {
        return new Access(true, true, Optional.of(name), List.of(query), false, true);
    }

    static Access defines(Name name, Query query) {
        return new Access(true, false, Optional.of(name), List.of(query), false, true);
    }

    static Access changes(Name name, List<Query> queries) {
        return new Access(true, false, Optional.of(name), queries, false, false);
    }

    static Access describes(Name name, List<Query> queries) {
        return new Access(false, false, Optional.of(name), queries, false, false);
    }

    static Access addsKey(List<Query> tables) {
        return new Access(true, false, Optional.empty(), tables, false, true);
    }

    static Access dropsKeys(List<Query> tables) {
        return new Access(true, false, Optional.empty(), tables, false, false);
    }

    static Access showsKeys(Query table) {
        return new Access(false, false, Optional.empty(), List.of(table), false, false);
    }
}
