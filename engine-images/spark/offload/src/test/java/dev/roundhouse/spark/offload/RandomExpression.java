package dev.roundhouse.spark.offload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An expression that the grammar in signatures.txt allows, over columns of edge values and literals. */
record RandomExpression(String sql, List<Input> columns) {
    private static final int MAX_COLUMNS = 2;
    private static final Pattern HOLE = Pattern.compile("\\{([A-Z_]+)(:?)}");
    private static final List<String> INTEGERS = List.of("TINYINT", "SMALLINT", "INT", "BIGINT");
    private static final List<String> FLOATS = List.of("FLOAT", "DOUBLE");
    private static final List<String> TIMESTAMPS = List.of("TIMESTAMP", "TIMESTAMP_NTZ");
    private static final List<String> NUMBERS = Stream.of(INTEGERS, FLOATS, List.of("DECIMAL"))
            .flatMap(List::stream)
            .toList();
    private static final List<String> TYPES = Stream.of(NUMBERS, TIMESTAMPS, List.of("BOOLEAN", "STRING", "DATE"))
            .flatMap(List::stream)
            .toList();
    private static final Map<String, List<String>> VARIABLES =
            Map.of("I", INTEGERS, "F", FLOATS, "S", TIMESTAMPS, "N", NUMBERS, "T", TYPES);
    private static final List<Input> INPUTS = List.of(
            Input.BOOLEAN,
            Input.TINYINT,
            Input.SMALLINT,
            Input.INT,
            Input.BIGINT,
            Input.FLOAT,
            Input.DOUBLE,
            Input.DECIMAL,
            Input.WIDE_DECIMAL,
            Input.STRING,
            Input.DATE,
            Input.TIMESTAMP,
            Input.TIMESTAMP_NTZ);
    private static final List<Signature> SIGNATURES = signatures();

    private record Signature(String result, String text) {
        boolean gives(String type) {
            return VARIABLES.getOrDefault(result, List.of(result)).contains(type);
        }
    }

    static RandomExpression of(Random random) {
        Draw draw = new Draw(random, new ArrayList<>());
        Signature root = draw.any(SIGNATURES);
        String sql = draw.filled(root, new HashMap<>(), 2);
        return new RandomExpression(sql, draw.columns);
    }

    private record Draw(Random random, List<Input> columns) {
        String filled(Signature signature, Map<String, String> chosen, int depth) {
            return HOLE.matcher(signature.text()).replaceAll(hole -> {
                String type =
                        chosen.computeIfAbsent(hole.group(1), name -> any(VARIABLES.getOrDefault(name, List.of(name))));
                return Matcher.quoteReplacement(hole.group(2).isEmpty() ? expression(type, depth) : type);
            });
        }

        private String expression(String type, int depth) {
            if (random.nextInt(3) >= depth) {
                return leaf(type);
            }
            Signature signature =
                    any(SIGNATURES.stream().filter(each -> each.gives(type)).toList());
            return "(" + filled(signature, new HashMap<>(Map.of(signature.result(), type)), depth - 1) + ")";
        }

        private String leaf(String type) {
            Input input = any(INPUTS.stream()
                    .filter(each -> each.type().replaceAll("\\(.*", "").equals(type))
                    .toList());
            if (columns.size() < MAX_COLUMNS && random.nextInt(4) >= columns.size()) {
                columns.add(input);
                return Character.toString('a' + columns.size() - 1);
            }
            return columns.contains(input) && random.nextBoolean()
                    ? Character.toString('a' + columns.indexOf(input))
                    : "CAST(" + any(input.values()) + " AS " + input.type() + ")";
        }

        <T> T any(List<T> items) {
            return items.get(random.nextInt(items.size()));
        }
    }

    private static List<Signature> signatures() {
        try {
            return Resources.readLines(Resources.getResource("signatures.txt"), UTF_8).stream()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" ", 2))
                    .map(words -> new Signature(words[0], words[1]))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return sql + " of " + columns.stream().map(Input::type).toList();
    }
}
