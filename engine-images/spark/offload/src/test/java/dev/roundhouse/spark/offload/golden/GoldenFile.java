package dev.roundhouse.spark.offload.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of Spark's files of statements with their recorded answers, and the settings under which Spark's suite runs it. */
record GoldenFile(String name, Map<String, String> settings, List<Statement> statements) {
    private static final Pattern CORE = Pattern.compile(
            "join|group|having|aggregates_part|^count$|order-by|limit|window|subquery|^cte|/with$|union|except(-all)?$|intersect");
    private static final Pattern ON_OTHER_THINGS = Pattern.compile("^(udf|udaf|typeCoercion)/");
    private static final Pattern SETTING = Pattern.compile("(?m)^--SET +(\\S+?) *= *(.*?) *$");

    record Statement(String sql, String schema, String output) {
        private static final Pattern QUERY =
                Pattern.compile("(?is)(\\s|--[^\\n]*\\n|/\\*.*\\*/)*(select|with|table|from|values|\\().*");
        private static final Pattern ERROR = Pattern.compile("(?s)(org|java|scala)\\.[\\w.$]+(Exception|Error).*");

        boolean failed() {
            return schema.equals("struct<>") && ERROR.matcher(output).matches();
        }

        /** An INSERT may begin with WITH or FROM too, but has no columns. */
        boolean isRead() {
            return QUERY.matcher(sql).matches() && (failed() || !schema.equals("struct<>"));
        }
    }

    /** Whether it is on joins, grouping, ordering, windows, subqueries, common table expressions or set operations. */
    boolean isCore() {
        return CORE.matcher(name).find() && !ON_OTHER_THINGS.matcher(name).find();
    }

    static List<GoldenFile> all(Path sqlTests) throws IOException {
        Path results = sqlTests.resolve("results");
        List<GoldenFile> files = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(results)) {
            for (Path path : paths.filter(Files::isRegularFile).sorted().toList()) {
                String name = results.relativize(path).toString().replace(".sql.out", "");
                files.add(new GoldenFile(name, settings(name, sqlTests.resolve("inputs")), statements(text(path))));
            }
        }
        return files;
    }

    private static List<Statement> statements(String text) {
        return Stream.of(text.split("(?m)^-- !query\n"))
                .skip(1)
                .map(block -> block.split("(?m)^-- !query (schema|output)\n", -1))
                .map(parts -> new Statement(parts[0].strip(), parts[1].strip(), parts[2].stripTrailing()))
                .toList();
    }

    private static Map<String, String> settings(String name, Path inputs) throws IOException {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("spark.sql.ansi.enabled", String.valueOf(!name.startsWith("nonansi/")));
        if (name.startsWith("postgreSQL/") || name.startsWith("udf/postgreSQL/")) {
            settings.put("spark.sql.legacy.interval.enabled", "true");
        } else if (name.startsWith("timestampNTZ/")) {
            settings.put("spark.sql.timestampType", "TIMESTAMP_NTZ");
        }
        Path input = inputs.resolve(name + ".sql");
        if (Files.exists(input)) {
            SETTING.matcher(text(input)).results().forEach(line -> settings.put(line.group(1), line.group(2)));
        }
        return settings;
    }

    /** A few hold bytes that are not UTF-8. */
    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
