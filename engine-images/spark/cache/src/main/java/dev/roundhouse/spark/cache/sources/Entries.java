package dev.roundhouse.spark.cache.sources;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import scala.jdk.javaapi.CollectionConverters;

/** Digests of what turns a table's files into rows. */
final class Entries {
    private static final Set<String> BOOKKEEPING =
            Set.of("transient_lastDdlTime", "last_modified_time", "last_modified_by", "path");

    private Entries() {}

    static String digest(CatalogTable table) {
        return Details.digest(List.of(
                table.provider(),
                table.schema().json(),
                table.partitionColumnNames().mkString(","),
                table.bucketSpec(),
                digest(table.storage()),
                // Hive's readers take options from these.
                DDLUtils.isHiveTable(table) ? sorted(table.properties()) : Map.of()));
    }

    static String digest(CatalogStorageFormat storage) {
        return Details.digest(
                List.of(storage.locationUri(), storage.inputFormat(), storage.serde(), sorted(storage.properties())));
    }

    static String digest(HadoopFsRelation files) {
        return Details.digest(List.of(
                files.fileFormat().getClass().getName(),
                files.dataSchema().json(),
                files.partitionSchema().json(),
                sorted(files.options())));
    }

    private static Map<String, String> sorted(scala.collection.Map<String, String> properties) {
        Map<String, String> sorted = new TreeMap<>(CollectionConverters.asJava(properties));
        sorted.keySet().removeAll(BOOKKEEPING);
        return sorted;
    }
}
