package dev.roundhouse.spark.offload.tables;

import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

public final class TableFamilies {
    // By name, since Iceberg may be absent.
    private static final String ICEBERG_TABLE = "org.apache.iceberg.spark.source.SparkTable";

    static final Family ICEBERG = new Family("Iceberg tables")
            .operator(DataSourceV2Relation.class, "Tables, with time travel, branches and tags", TableFamilies::iceberg)
            .limits("Format version 3. Tables with imported files. Metadata tables and columns. Read options. `uuid`"
                    + " columns. A column that was renamed or widened after the snapshot was written. Nested"
                    + " namespaces, and names that Trino can't address.");

    private TableFamilies() {}

    public static List<Family> all() {
        return List.of(ICEBERG);
    }

    private static Relation iceberg(DataSourceV2Relation relation, Scope scope) {
        if (!relation.table().getClass().getName().equals(ICEBERG_TABLE)) {
            throw Scans.refusal(relation.name(), "is of a kind that only Spark reads");
        }
        return new IcebergScan(relation, scope).translate();
    }
}
