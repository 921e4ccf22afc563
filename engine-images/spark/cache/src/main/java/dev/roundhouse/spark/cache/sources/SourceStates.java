package dev.roundhouse.spark.cache.sources;

import com.google.common.base.Throwables;
import dev.roundhouse.spark.cache.model.SourceState;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** What a table holds, in a few bytes. Nothing here starts a Spark job. */
public final class SourceStates {
    private SourceStates() {}

    /** Exactly what a scan of this relation will read. */
    public static SourceState of(SparkSession session, LogicalPlan relation) {
        return Reading.of(session, List.of(relation)).states().get(0);
    }

    /**
     * Why the table, or what the statement would read of it, is not as it was built. A table that can't be checked is
     * stale.
     *
     * @param relations the statement's own of that table, from a plan that Spark is normalizing. With none, the table
     *     is loaded by name
     */
    public static Optional<String> staleness(SparkSession session, SourceState built, List<LogicalPlan> relations) {
        return reason(session, built, relations).map(reason -> built.table().sql() + " " + reason);
    }

    /** Of an Iceberg table, which has it under every name and path. */
    public static Optional<String> uuid(SourceState state) {
        return Optional.ofNullable(state.details().get(Details.UUID));
    }

    /** Whether a write to this file or folder may change the table. */
    public static boolean overlaps(SourceState state, Path written) {
        return FileSource.roots(state).stream().anyMatch(root -> isWithin(written, root) || isWithin(root, written));
    }

    private static boolean isWithin(Path path, Path folder) {
        return (path.toUri().getPath() + "/").startsWith(folder.toUri().getPath() + "/");
    }

    private static Optional<String> reason(SparkSession session, SourceState built, List<LogicalPlan> relations) {
        boolean iceberg = built.details().containsKey(Details.UUID);
        for (LogicalPlan relation : relations) {
            if (Tables.of(relation)
                    .filter(table -> table.id().equals(built.table().id()))
                    .isEmpty()) {
                return Optional.of("is not read whole and as it is now");
            }
            if (iceberg != (relation instanceof DataSourceV2Relation)) {
                return Optional.of("was dropped and created again");
            }
        }
        try {
            return iceberg
                    ? IcebergSource.staleness(session, built, relations)
                    : FileSource.of(session, built).staleness(built, relations);
        } catch (NoSuchTableException e) {
            return Optional.of("no longer exists");
        } catch (Exception | NoClassDefFoundError e) {
            return Optional.of("can't be checked: " + Throwables.getRootCause(e).getMessage());
        }
    }
}
