package dev.roundhouse.spark.cache.layout;

import static dev.roundhouse.spark.cache.model.CacheException.Kind.INVALID;
import static dev.roundhouse.spark.cache.model.CacheException.Kind.NOT_SUPPORTED;

import dev.roundhouse.spark.cache.model.CacheException;
import dev.roundhouse.spark.cache.model.Layout;
import dev.roundhouse.spark.cache.model.Layout.Format;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VariantType;
import scala.jdk.javaapi.CollectionConverters;

/** What each format can keep, and the options under which it does. */
final class Formats {
    private static final String COMPRESSION = "compression";
    // The first is the default. All work without Hadoop's native library.
    private static final Map<Format, List<String>> CODECS = Map.of(
            Format.PARQUET, List.of("snappy", "zstd", "gzip", "lz4_raw", "none", "uncompressed"),
            Format.ORC, List.of("zstd", "snappy", "zlib", "lz4", "none", "uncompressed"),
            Format.JSON, List.of("none", "gzip", "bzip2", "deflate", "uncompressed"));

    /** A reader skips pages by their bounds, so their size is the grain of Z-order. */
    static final int PAGE_ROWS = 2048;

    private Formats() {}

    static scala.collection.immutable.Map<String, String> writeOptions(Layout layout) {
        List<String> codecs = CODECS.getOrDefault(layout.format(), List.of());
        String codec = codecs.get(0);
        for (Map.Entry<String, String> option : layout.options().entrySet()) {
            if (!option.getKey().equalsIgnoreCase(COMPRESSION)) {
                throw new CacheException(
                        NOT_SUPPORTED,
                        "A cache's only option is compression, not " + option.getKey()
                                + ". The others are fixed so that every value is kept.");
            }
            codec = option.getValue().toLowerCase(Locale.ROOT);
            if (!codecs.contains(codec)) {
                throw new CacheException(
                        INVALID,
                        "The compression of " + layout.format() + " must be one of " + String.join(", ", codecs)
                                + ", not '" + option.getValue() + "'.");
            }
        }
        return options(Map.of(COMPRESSION, codec, "ignoreNullFields", "false"));
    }

    /** Spark also copies them into Hadoop's configuration, over the session's settings. */
    static scala.collection.immutable.Map<String, String> readOptions(Format format) {
        Map<String, String> options =
                new HashMap<>(Map.of("ignoreMissingFiles", "false", "ignoreCorruptFiles", "false"));
        options.putAll(
                switch (format) {
                    // Spark's filters for Parquet lose rows with -0.0, invalid UTF-8 or old dates. PageFilters has the
                    // safe ones.
                    case PARQUET ->
                        Map.of(
                                "parquet.filter.stats.enabled", "false",
                                "parquet.filter.dictionary.enabled", "false",
                                "parquet.filter.columnindex.enabled", "false",
                                "parquet.filter.bloom.enabled", "false",
                                "parquet.filter.record-level.enabled", "false");
                    case ORC -> Map.of("orc.skip.corrupt.data", "false");
                    case JSON ->
                        Map.of(
                                "mode", "FAILFAST",
                                "encoding", "UTF-8",
                                "lineSep", "\n",
                                "maxStringLen", Integer.toString(Integer.MAX_VALUE),
                                "columnNameOfCorruptRecord", "no stored column's name");
                });
        return options(options);
    }

    static OutputWriterFactory prepareWrite(SparkSession session, Job job, Layout layout, StructType schema) {
        StructType stored = fileSchema(layout.format(), schema);
        if (layout.format() != Format.PARQUET) {
            return new PlainTypesFormat(layout.format()).prepareWrite(session, job, writeOptions(layout), stored);
        }
        Configuration hadoop = job.getConfiguration();
        hadoop.setInt(ParquetOutputFormat.PAGE_ROW_COUNT_LIMIT, PAGE_ROWS);
        SQLConf conf = writeSettings();
        return ParquetUtils.prepareWrite(conf, job, stored, new ParquetOptions(writeOptions(layout), conf));
    }

    /** In place of the session's. */
    static SQLConf writeSettings() {
        SQLConf conf = new SQLConf();
        conf.setConfString(SQLConf.PARQUET_OUTPUT_TIMESTAMP_TYPE().key(), "TIMESTAMP_MICROS");
        conf.setConfString(SQLConf.PARQUET_REBASE_MODE_IN_WRITE().key(), "CORRECTED");
        conf.setConfString(SQLConf.VARIANT_WRITE_SHREDDING_ENABLED().key(), "false");
        return conf;
    }

    static StructType fileSchema(Format format, StructType schema) {
        return format == Format.PARQUET
                ? Types.withScalars(schema, type -> type)
                : new PlainTypesFormat(format).plain(schema);
    }

    static void checkType(Format format, DataType type) {
        if (type instanceof UserDefinedType<?> defined) {
            checkType(format, defined.sqlType());
        } else if (type instanceof ArrayType array) {
            checkType(format, array.elementType());
        } else if (type instanceof MapType map) {
            require(format != Format.ORC, format, type, "its entries would be sorted");
            require(
                    format != Format.JSON || map.keyType() instanceof StringType,
                    format,
                    type,
                    "its keys are not strings");
            checkType(format, map.keyType());
            checkType(format, map.valueType());
        } else if (type instanceof StructType struct) {
            long names = Arrays.stream(struct.fieldNames())
                    .map(name -> name.toLowerCase(Locale.ROOT))
                    .filter(name -> !name.isEmpty())
                    .distinct()
                    .count();
            require(
                    names > 0 && names == struct.length(),
                    format,
                    type,
                    "it needs fields with names that differ in more than case");
            require(
                    format != Format.ORC
                            || !String.join("", struct.fieldNames()).contains("`"),
                    format,
                    type,
                    "a name has a backtick");
            Arrays.stream(struct.fields()).forEach(field -> checkType(format, field.dataType()));
        } else if (type instanceof DecimalType decimal) {
            require(decimal.scale() >= 0, format, type, "its scale is negative");
        } else if (type instanceof VariantType) {
            require(format == Format.PARQUET, format, type, "only Parquet has that type");
        } else {
            require(Types.isOrdered(type) || type instanceof NullType, format, type, "no format has that type");
        }
    }

    private static void require(boolean holds, Format format, DataType type, String reason) {
        if (!holds) {
            throw new CacheException(
                    NOT_SUPPORTED, "A cache in " + format + " can't keep " + type.sql() + ": " + reason + ".");
        }
    }

    private static scala.collection.immutable.Map<String, String> options(Map<String, String> options) {
        return scala.collection.immutable.Map.from(CollectionConverters.asScala(options));
    }
}
