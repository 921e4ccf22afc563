package dev.roundhouse.spark.cache.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundhouse.spark.cache.TestingSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;

class RetriedTaskTest {
    private static final AtomicInteger CREATED = new AtomicInteger();

    @Test
    void theFilesOfAFailedAttemptAreInNoVersion() throws IOException {
        SparkSession session = TestingSpark.session();
        session.sql("CREATE TABLE ids USING parquet AS SELECT id FROM range(64)");
        session.conf().set("fs.file.impl", FailsAtTheThirdFile.class.getName());
        session.conf().set("fs.file.impl.disable.cache", true);

        Written written = Written.of(session, "SELECT id FROM ids", Written.zOrder("id"), 16);

        assertThat(written.files()).hasSize(4);
        assertThat(written.rows().collectAsList()).hasSize(64).doesNotHaveDuplicates();
        try (var files = Files.walk(written.folder())) {
            assertThat(files.filter(Files::isRegularFile)).hasSize(6);
        }
    }

    public static final class FailsAtTheThirdFile extends RawLocalFileSystem {
        @Override
        public FSDataOutputStream create(
                Path path, boolean overwrite, int buffer, short replicas, long block, Progressable progress)
                throws IOException {
            if (CREATED.incrementAndGet() == 3) {
                throw new IOException("The disk hiccupped");
            }
            return super.create(path, overwrite, buffer, replicas, block, progress);
        }
    }
}
