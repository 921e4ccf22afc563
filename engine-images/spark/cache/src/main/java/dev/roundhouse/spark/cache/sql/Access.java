package dev.roundhouse.spark.cache.sql;

import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.model.Query;
import java.util.List;
import java.util.Optional;

/**
 * What a command will do, for whoever decides whether it may.
 *
 * @param name of the one cache that it makes, changes or describes
 * @param queries whose tables it reads or tells of. They may no longer resolve, which must not prevent a DROP
 * @param anyTable whether it may tell of tables that can't be listed beforehand
 */
public record Access(boolean writes, boolean runsJobs, Optional<Name> name, List<Query> queries, boolean anyTable) {
    static final Access NAMES_ONLY = new Access(false, false, Optional.empty(), List.of(), false);
    static final Access ANY_TABLE = new Access(false, false, Optional.empty(), List.of(), true);

    static Access builds(Name name, Query query) {
        return new Access(true, true, Optional.of(name), List.of(query), false);
    }

    static Access changes(Name name, List<Query> queries) {
        return new Access(true, false, Optional.of(name), queries, false);
    }

    static Access describes(Name name, Query query) {
        return new Access(false, false, Optional.of(name), List.of(query), false);
    }

    static Access changesKeys(List<Query> tables) {
        return new Access(true, false, Optional.empty(), tables, false);
    }

    static Access showsKeys(Query table) {
        return new Access(false, false, Optional.empty(), List.of(table), false);
    }
}
