package dev.roundhouse.spark.cache.sql;

import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import dev.roundhouse.spark.cache.model.Name;
import dev.roundhouse.spark.cache.refresh.Refreshed;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;

/** The row that CACHE TABLE and REFRESH CACHE give. */
final class Outcome {
    static final StructType COLUMNS = new StructType()
            .add("name", StringType, false)
            .add("outcome", StringType, false)
            .add("rows", LongType)
            .add("partitions_recomputed", IntegerType)
            .add("partitions_kept", IntegerType)
            .add("notes", StringType);

    private Outcome() {}

    static List<Row> of(Name name, String outcome) {
        return List.of(RowFactory.create(name.toString(), outcome, null, null, null, null));
    }

    static List<Row> of(Name name, String outcome, Refreshed refreshed) {
        String notes = refreshed.notes().isEmpty() ? null : String.join("\n", refreshed.notes());
        return List.of(RowFactory.create(
                name.toString(), outcome, refreshed.rows(), refreshed.recomputed(), refreshed.kept(), notes));
    }
}
