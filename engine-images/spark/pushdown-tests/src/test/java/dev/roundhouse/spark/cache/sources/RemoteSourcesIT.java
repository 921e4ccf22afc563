package dev.roundhouse.spark.cache.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.model.SourceState;
import dev.roundhouse.spark.pushdown.fixture.TestingSpark;
import dev.roundhouse.spark.testing.storage.HdfsServer;
import dev.roundhouse.spark.testing.storage.Machine;
import dev.roundhouse.spark.testing.storage.S3Server;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;

/** Spark lists each kind of store in another way, and the cache's own listing has to agree with all. */
class RemoteSourcesIT {
    private final SparkSession spark = (SparkSession) TestingSpark.plain();

    @Test
    void onS3() throws IOException {
        try (S3Server s3 = S3Server.start("sources")) {
            s3.hadoopProperties().forEach(spark.conf()::set);
            Path file = seesChanges(new Path("s3a://sources/t"));

            Listing listing = new Listing(spark.sessionState().newHadoopConf(), _ -> false);
            assertThat(listing.signature(listing.below(file).getFirst()))
                    .as("S3's times are in seconds, so only the etag tells of a quick rewrite")
                    .contains(((EtagSource)
                                    file.getFileSystem(spark.sessionState().newHadoopConf())
                                            .getFileStatus(file))
                            .getEtag()
                            .replace("\"", ""));
        }
    }

    @Test
    void onHdfs() throws IOException {
        try (HdfsServer hdfs = HdfsServer.start(Machine.LOOPBACK, List.of())) {
            spark.conf().set("dfs.replication", "1");
            seesChanges(new Path(hdfs.uri() + "/t"));
        }
    }

    private Path seesChanges(Path root) throws IOException {
        Path file = new Path(root, "p=a%20b/one.csv");
        write(file, '1');
        write(new Path(root, "p=c/two.csv"), '2');
        write(new Path(root, "p=c/_temporary/three.csv"), '3');
        spark.sql("CREATE TABLE remote_source (a INT, p STRING) USING csv PARTITIONED BY (p) LOCATION '" + root + "'");
        try {
            spark.sql("MSCK REPAIR TABLE remote_source");
            char text = '4';
            for (String from : List.of(
                    "remote_source", "csv.`" + root + "`", "csv.`" + file.getParent() + "`", "csv.`" + file + "`")) {
                LogicalPlan relation = spark.sql("SELECT * FROM " + from)
                        .queryExecution()
                        .analyzed()
                        .collectLeaves()
                        .head();
                Reading reading = Reading.of(spark, List.of(relation));
                SourceState built = reading.states().getFirst();
                assertThat(Dataset.ofRows(spark, reading.pin(relation)).collectAsList())
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(
                                Dataset.ofRows(spark, relation).collectAsList());
                assertThat(SourceStates.staleness(spark, built, List.of(relation)))
                        .as(from)
                        .isEmpty();
                write(file, text++);
                assertThat(SourceStates.staleness(spark, built, List.of(relation)))
                        .as(from)
                        .get()
                        .asString()
                        .contains("has changed");
                assertThat(reading.disturbed()).isPresent();
            }
        } finally {
            spark.sql("DROP TABLE remote_source");
        }
        return file;
    }

    private void write(Path file, char text) throws IOException {
        try (OutputStream out =
                file.getFileSystem(spark.sessionState().newHadoopConf()).create(file)) {
            out.write(text);
        }
    }
}
