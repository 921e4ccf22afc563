package dev.roundhouse.spark.offload.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.roundhouse.spark.offload.SharedLake;
import dev.roundhouse.spark.offload.Translator;
import dev.roundhouse.spark.offload.Trino;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.util.Utils;

/**
 * Runs Spark's golden SQL files through the translator, on a real Trino. Spark is in this JVM, since the files need a
 * session that lasts.
 */
public final class GoldenFiles {
    private static final Path ROOT = Path.of(System.getProperty("roundhouse.root"));
    private static final String CATALOG = "spark_catalog";
    private static final String USAGE = "Options: --json FILE, --files core|REGEX, --trino URI";

    private GoldenFiles() {}

    public static void main(String[] arguments) throws IOException {
        Map<String, String> options = new HashMap<>();
        for (int index = 0; index < arguments.length; index += 2) {
            if (index + 1 == arguments.length
                    || !Set.of("--json", "--files", "--trino").contains(arguments[index])) {
                throw new IllegalArgumentException(USAGE);
            }
            options.put(arguments[index], arguments[index + 1]);
        }
        // As in Spark's suite.
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        Locale.setDefault(Locale.US);
        String files = options.getOrDefault("--files", "");
        Path listing = Files.createDirectories(ROOT.resolve("target/bench")).resolve("dialect-golden.txt");
        PrintStream exceptions = new PrintStream(Files.newOutputStream(listing), true, UTF_8);
        Tally tally = run(
                files.equals("core")
                        ? GoldenFile::isCore
                        : file -> Pattern.compile(files).matcher(file.name()).find(),
                options.containsKey("--trino") ? new Trino(URI.create(options.get("--trino"))) : SharedLake.trino(),
                exceptions);
        tally.print(System.out);
        System.out.println("Each query that did not simply agree is in " + ROOT.relativize(listing));
        if (options.containsKey("--json")) {
            new ObjectMapper().writeValue(new File(options.get("--json")), tally.figures());
        }
        System.exit(0);
    }

    static Tally run(Predicate<GoldenFile> chosen, Trino trino, PrintStream exceptions) throws IOException {
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.sql.warehouse.dir", Utils.createTempDir().toString())
                .config("spark.sql.artifact.isolation.enabled", "false")
                .getOrCreate();
        Translator translator = new Translator(SharedLake.sharedAs(CATALOG));
        List<Verdict> verdicts = new ArrayList<>();
        try (FileSystem jar =
                FileSystems.newFileSystem(ROOT.resolve("engine-images/spark/offload/target/spark-sql-tests.jar"))) {
            SuiteTables.create(session(spark), jar.getPath("/"));
            for (GoldenFile file : GoldenFile.all(jar.getPath("/sql-tests"))) {
                if (chosen.test(file)) {
                    List<Verdict> found = new FileRun(file, session(spark), translator, trino).run();
                    exceptions.print(new Tally(found).listing(kind -> kind != Verdict.Kind.SAME));
                    verdicts.addAll(found);
                    System.err.printf("%s: %d reads so far%n", file.name(), verdicts.size());
                }
            }
        }
        return new Tally(verdicts);
    }

    private static SparkSession session(SparkSession spark) {
        SparkSession session = spark.newSession();
        SharedLake.sparkSettings(CATALOG).forEach(session.conf()::set);
        session.conf().set("spark.sql.session.timeZone", "America/Los_Angeles");
        session.conf().set("spark.sql.shuffle.partitions", 4);
        session.conf().set("spark.sql.datetime.java8API.enabled", true);
        session.conf().set("spark.sql.timeType.enabled", true);
        SparkSession.setActiveSession(session);
        return session;
    }
}
