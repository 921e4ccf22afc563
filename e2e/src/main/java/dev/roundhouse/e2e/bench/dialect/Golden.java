package dev.roundhouse.e2e.bench.dialect;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.roundhouse.e2e.bench.report.Report;
import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs Spark's golden SQL files, in a JVM that has Spark and the translator on its class path. */
final class Golden {
    private static final String MAIN_CLASS = "dev.roundhouse.spark.offload.golden.GoldenFiles";
    private static final Path SPARK = Command.ROOT.resolve("engine-images/spark");
    private static final Pattern JVM_OPTIONS = Pattern.compile("<spark.test.options>([^<]+)<");

    private Golden() {}

    /** Returns the number of queries with a wrong answer. */
    static long run(Report report) throws IOException {
        Report.line("%nRunning Spark's golden files");
        Path file = Files.createTempFile("roundhouse-golden-", ".json");
        try {
            ProcessBuilder command = new ProcessBuilder(command(file))
                    .directory(SPARK.resolve("offload/target").toFile())
                    .inheritIO();
            command.environment().putAll(Map.of("SPARK_LOCAL_IP", "127.0.0.1", "AWS_EC2_METADATA_DISABLED", "true"));
            int code = command.start().onExit().join().exitValue();
            checkState(Files.size(file) > 0, "The golden files ended with code %s, and without figures", code);
            Map<String, Number> figures = new ObjectMapper().readValue(file.toFile(), new TypeReference<>() {});
            long wrong = Objects.requireNonNull(figures.remove("wrongAnswers")).longValue();
            report.atLeast("coreShare", Objects.requireNonNull(figures.remove("coreShare")), 0.8);
            figures.forEach(report::put);
            report.put("goldenWrongAnswers", wrong);
            return wrong;
        } finally {
            Files.delete(file);
        }
    }

    private static List<String> command(Path file) throws IOException {
        Path target = SPARK.resolve("offload/target");
        Matcher options = JVM_OPTIONS.matcher(Files.readString(SPARK.resolve("pom.xml")));
        checkState(options.find(), "Spark's pom.xml has no spark.test.options");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin/java").toString());
        Splitter.on(CharMatcher.whitespace())
                .omitEmptyStrings()
                .split(options.group(1))
                .forEach(command::add);
        command.addAll(List.of(
                "-Droundhouse.root=" + Command.ROOT,
                "-cp",
                "%s/test-classes:%s/classes:%s"
                        .formatted(
                                target,
                                target,
                                Files.readString(target.resolve("classpath.txt"))
                                        .strip()),
                MAIN_CLASS,
                "--json",
                file.toString()));
        return command;
    }
}
