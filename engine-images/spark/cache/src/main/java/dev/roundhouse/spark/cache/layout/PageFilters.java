package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Layout.Format;
import dev.roundhouse.spark.cache.model.Scala;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.spark.sql.catalyst.util.RebaseDateTime.RebaseSpec;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFilters;
import org.apache.spark.sql.execution.datasources.parquet.SparkToParquetSchemaConverter;
import org.apache.spark.sql.internal.LegacyBehaviorPolicy;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.EqualTo;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.GreaterThan;
import org.apache.spark.sql.sources.GreaterThanOrEqual;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.sources.IsNull;
import org.apache.spark.sql.sources.LessThan;
import org.apache.spark.sql.sources.LessThanOrEqual;
import org.apache.spark.sql.sources.Or;
import org.apache.spark.sql.sources.StringStartsWith;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** The filters by which Parquet may skip the pages of a file. */
final class PageFilters {
    private static final int IN_AS_OR = 10;
    private static final long ONE_CALENDAR_SINCE =
            Instant.parse("1901-01-01T00:00:00Z").toEpochMilli();

    private static final SparkToParquetSchemaConverter SCHEMAS =
            new SparkToParquetSchemaConverter(Formats.writeSettings());

    private PageFilters() {}

    /** Whether it means to Parquet what its expression means to Spark. */
    private static boolean isExact(Filter filter, StructType stored) {
        if (filter instanceof And and) {
            return isExact(and.left(), stored) && isExact(and.right(), stored);
        }
        if (filter instanceof Or or) {
            return isExact(or.left(), stored) && isExact(or.right(), stored);
        }
        if (!Arrays.stream(filter.references())
                .allMatch(column -> stored.getFieldIndex(column).isDefined())) {
            return false;
        }
        if (filter instanceof In in) {
            return Arrays.stream(in.values()).allMatch(PageFilters::isExact);
        }
        if (filter instanceof EqualTo
                || filter instanceof LessThan
                || filter instanceof LessThanOrEqual
                || filter instanceof GreaterThan
                || filter instanceof GreaterThanOrEqual
                || filter instanceof StringStartsWith) {
            return isExact(((scala.Product) filter).productElement(1));
        }
        return filter instanceof IsNull;
    }

    /** On its way into a filter, invalid UTF-8 is replaced and an old date changes calendars. Parquet orders zeros and NaN its own way. */
    private static boolean isExact(@Nullable Object value) {
        if (value instanceof String text) {
            return text.indexOf('\uFFFD') < 0;
        }
        if (value instanceof Date date) {
            return millis(date) > ONE_CALENDAR_SINCE;
        }
        return value != null && !(value instanceof Float || value instanceof Double);
    }

    @SuppressWarnings("JavaUtilDate")
    private static long millis(Date date) {
        return date.getTime();
    }

    /** For the driver, since a filter's date is a midnight in its JVM's time zone. */
    static Optional<FilterPredicate> predicate(List<Filter> filters, StructType stored) {
        List<Filter> exact =
                filters.stream().filter(filter -> isExact(filter, stored)).toList();
        StructType filtered = new StructType(exact.stream()
                .flatMap(filter -> Arrays.stream(filter.references()))
                .distinct()
                .map(stored::apply)
                .toArray(StructField[]::new));
        ParquetFilters converter = new ParquetFilters(
                SCHEMAS.convert(Formats.fileSchema(Format.PARQUET, filtered)),
                true,
                true,
                true,
                true,
                IN_AS_OR,
                true,
                new RebaseSpec(LegacyBehaviorPolicy.CORRECTED(), Option.empty()));
        return exact.stream()
                .flatMap(filter -> Scala.optional(converter.createFilter(filter)).stream())
                .reduce(FilterApi::and);
    }
}
