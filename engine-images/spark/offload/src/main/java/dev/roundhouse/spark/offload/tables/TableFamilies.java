package dev.roundhouse.spark.offload.tables;

import dev.roundhouse.spark.offload.translate.Family;
import dev.roundhouse.spark.offload.translate.Relation;
import dev.roundhouse.spark.offload.translate.Scope;
import java.util.List;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

public final class TableFamilies {
    // By name, since Iceberg may be absent.
    private static final String ICEBERG_TABLE = "org.apache.iceberg.spark.source.SparkTable";

    static final Family ICEBERG = new Family("Iceberg tables")
            .operator(DataSourceV2Relation.class, "Tables, with time travel, branches and tags", TableFamilies::iceberg)
            .limits("Format version 3. Tables with imported files. Metadata tables and columns. Read options. A column"
                    + " that is a `uuid`, holds NaN, or was renamed or widened after the snapshot was written."
                    + " A floating-point column that partitions the table or has -0.0 as a file's greatest value. A struct"
                    + " with a field that partitions the table, or whose fields have all been replaced."
                    + " Timestamps in ORC files. Nested namespaces, names with `$` or `@`, and capitals in a name"
                    + " outside a Hive metastore. Gives up on -0.0 in a column that may be compared with zero.");

    static final Family HIVE = new Family("Hive tables")
            .operator(LogicalRelation.class, "Tables in Parquet", HiveScan::translate)
            .limits("Buckets. Read options. A column that is a timestamp, `CHAR`, `VARCHAR` or nested,"
                    + " or has a default. Partition values other than plain integers, dates, booleans and text."
                    + " Gives up on dates before 1582-10-15, and on -0.0 in a column that may be compared with zero.")
            .operator(HiveTableRelation.class, "Tables in other formats", (table, scope) -> {
                throw Scans.refusal(table.tableMeta().qualifiedName(), "is not read by Spark's own Parquet reader");
            })
            .limits("All.");

    private TableFamilies() {}

    public static List<Family> all() {
        return List.of(ICEBERG, HIVE);
    }

    private static Relation iceberg(DataSourceV2Relation relation, Scope scope) {
        if (!relation.table().getClass().getName().equals(ICEBERG_TABLE)) {
            throw Scans.refusal(relation.name(), "is of a kind that only Spark reads");
        }
        return new IcebergScan(relation, scope).translate();
    }
}
