package dev.roundhouse.spark.cache.layout;

import dev.roundhouse.spark.cache.model.Scala;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/** Parquet for small scans. Comet and pushdown pass over a subclass of Spark's format. */
final class QuickParquetFormat extends ParquetFileFormat {
    @Override
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession session,
            StructType stored,
            StructType partitions,
            StructType required,
            Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        if (!options.get(FileFormat.OPTION_RETURNING_BATCH()).contains("true")) {
            return super.buildReaderWithPartitionValues(
                    session, stored, partitions, required, Scala.seq(List.of()), options, hadoop);
        }
        SQLConf conf = session.sessionState().conf();
        return new QuickParquetReader(
                HadoopBroadcasts.of(session.sparkContext(), hadoop),
                required.json(),
                PageFilters.predicate(Scala.list(filters), stored).orElse(null),
                conf.offHeapColumnVectorEnabled(),
                conf.parquetVectorizedReaderBatchSize());
    }
}
