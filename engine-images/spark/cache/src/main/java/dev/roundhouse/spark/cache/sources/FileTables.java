package dev.roundhouse.spark.cache.sources;

import static dev.roundhouse.spark.cache.model.Scala.list;
import static dev.roundhouse.spark.cache.model.Scala.optional;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.roundhouse.spark.cache.model.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.jdk.javaapi.CollectionConverters;

/** Tells the tables and paths whose rows follow from a listing of their files. */
final class FileTables {
    private static final Set<String> FORMATS = Set.of("parquet", "orc", "avro", "json", "csv", "xml", "text");
    private static final Set<String> PARSED_FORMATS = Set.of("json", "csv", "xml");
    private static final Set<String> HIVE_FORMATS = Set.of(
            "org.apache.hadoop.mapred.TextInputFormat",
            "org.apache.hadoop.mapred.SequenceFileInputFormat",
            "org.apache.hadoop.hive.ql.io.RCFileInputFormat",
            "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
            "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
            "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat");

    private FileTables() {}

    static Optional<Table> of(LogicalRelation relation) {
        if (!(relation.relation() instanceof HadoopFsRelation files) || !isListed(files) || !isRepeatable(files)) {
            return Optional.empty();
        }
        if (relation.catalogTable().isEmpty()) {
            return hasOnlyOptions(files, Set.of()) ? path(files) : Optional.empty();
        }
        CatalogTable table = relation.catalogTable().get();
        boolean plain = DDLUtils.isHiveTable(table)
                ? isPlainHive(table)
                : hasOnlyOptions(files, options(table.storage().properties()).keySet());
        return plain ? Optional.of(Tables.named(table.identifier())) : Optional.empty();
    }

    static boolean isPlainHive(CatalogTable table) {
        CaseInsensitiveStringMap properties = options(table.properties());
        return isPlainHive(table.storage())
                && !properties.containsKey("storage_handler")
                && !properties.containsKey("avro.schema.url")
                && !"true".equalsIgnoreCase(properties.get("transactional"));
    }

    static boolean isPlainHive(CatalogStorageFormat storage) {
        return optional(storage.inputFormat()).filter(HIVE_FORMATS::contains).isPresent()
                && !storage.properties().contains("avro.schema.url");
    }

    static boolean isParsed(HadoopFsRelation files) {
        return PARSED_FORMATS.contains(format(files));
    }

    static boolean hasZone(HadoopFsRelation files) {
        return isParsed(files) && options(files.options()).containsKey("timeZone");
    }

    private static boolean isListed(HadoopFsRelation files) {
        Class<?> index = files.location().getClass();
        return (index == InMemoryFileIndex.class || index == CatalogFileIndex.class) && FORMATS.contains(format(files));
    }

    /** Whether a record counts as malformed depends on the columns that a query reads. */
    private static boolean isRepeatable(HadoopFsRelation files) {
        CaseInsensitiveStringMap options = options(files.options());
        if ("true".equalsIgnoreCase(options.get("ignoreCorruptFiles"))) {
            return false;
        }
        if (!isParsed(files)) {
            return true;
        }
        String corrupt =
                options.getOrDefault("columnNameOfCorruptRecord", SQLConf.get().columnNameOfCorruptRecord());
        return !"DROPMALFORMED".equalsIgnoreCase(options.get("mode"))
                && files.dataSchema().getFieldIndex(corrupt).isEmpty();
    }

    private static boolean hasOnlyOptions(HadoopFsRelation files, Set<String> allowed) {
        return options(files.options()).keySet().stream().allMatch(key -> key.equals("path") || allowed.contains(key));
    }

    private static Optional<Table> path(HadoopFsRelation files) {
        List<String> roots = list(files.location().rootPaths()).stream()
                .map(root -> root.toString().replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0"))
                .sorted()
                .toList();
        if (roots.isEmpty()) {
            return Optional.empty();
        }
        String pattern = roots.size() == 1 ? roots.get(0) : anyOf(roots);
        String sql = format(files) + "." + QuotingUtils.quoteIdentifier(pattern);
        return Optional.of(new Table(sql, sql));
    }

    /** A glob's scheme and authority must stand before its braces. */
    private static String anyOf(List<String> roots) {
        String common = Strings.commonPrefix(roots.get(0), roots.get(roots.size() - 1));
        int folder = common.lastIndexOf('/') + 1;
        return roots.stream()
                .map(root -> root.substring(folder).replace(",", "\\,"))
                .collect(joining(",", common.substring(0, folder) + "{", "}"));
    }

    private static String format(HadoopFsRelation files) {
        return files.fileFormat() instanceof DataSourceRegister format ? format.shortName() : "";
    }

    private static CaseInsensitiveStringMap options(scala.collection.Map<String, String> options) {
        return new CaseInsensitiveStringMap(CollectionConverters.asJava(options));
    }
}
