package dev.roundhouse.spark.cache.sources;

import org.apache.iceberg.BaseTable;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

final class IcebergSource {
    private IcebergSource() {}

    static boolean isCurrent(DataSourceV2Relation relation) {
        SparkTable table = (SparkTable) relation.table();
        return relation.catalog().isDefined()
                && relation.identifier().isDefined()
                && relation.timeTravelSpec().isEmpty()
                && relation.options().isEmpty()
                && table.branch() == null
                && table.table() instanceof BaseTable
                && isOwnName(relation.identifier().get(), table.table().name());
    }

    /** A name such as orders.tag_audited travels in time, and only its last part tells. */
    private static boolean isOwnName(Identifier identifier, String name) {
        String end = String.join(".", identifier.namespace()) + "." + identifier.name();
        return name.regionMatches(true, name.length() - end.length(), end, 0, end.length());
    }
}
