package dev.roundhouse.e2e.bench.dialect;

import static com.google.common.base.Preconditions.checkArgument;

import dev.roundhouse.spark.testing.tpch.TpchData;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What to measure.
 *
 * @param queries matches the names of those to run
 * @param rounds how often TPC-H is timed
 */
public record Options(List<String> parts, Pattern queries, Map<Suite, Double> scales, int rounds) {
    static final String GOLDEN = "golden";

    private static final List<String> PARTS = Stream.concat(
                    Stream.of(Suite.values()).map(Suite::key), Stream.of(GOLDEN))
            .toList();

    public static Options parse(List<String> arguments) {
        List<String> parts = PARTS;
        Pattern queries = Pattern.compile(".*");
        Map<Suite, Double> scales = new EnumMap<>(Suite.class);
        int rounds = 5;
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String option = rest.next();
            String value = rest.hasNext() ? rest.next() : "";
            switch (option) {
                case "--only" -> {
                    parts = List.of(value.split(",", -1));
                    checkArgument(PARTS.containsAll(parts), "--only takes some of %s", String.join(",", PARTS));
                }
                case "--queries" -> {
                    checkArgument(value.matches("[\\w.]+(,[\\w.]+)*"), "--queries takes names, such as q1,q14a,2.1");
                    queries = Pattern.compile(value.replace(".", "\\.").replace(',', '|'));
                }
                case "--tpch-scale" -> scales.put(Suite.TPCH, scale(option, value));
                case "--tpcds-scale" -> scales.put(Suite.TPCDS, scale(option, value));
                case "--ssb-scale" -> scales.put(Suite.SSB, scale(option, value));
                case "--rounds" -> {
                    checkArgument(value.matches("\\d{1,2}"), "--rounds takes a number from 0 to 99");
                    rounds = Integer.parseInt(value);
                }
                default ->
                    throw new IllegalArgumentException("unknown option " + option
                            + "; there are --only, --queries, --tpch-scale, --tpcds-scale, --ssb-scale and --rounds");
            }
        }
        return new Options(parts, queries, scales, rounds);
    }

    private static double scale(String option, String value) {
        checkArgument(TpchData.isScale(value), "%s takes a factor from 0.01 up", option);
        return Double.parseDouble(value);
    }

    double scale(Suite suite) {
        return scales.getOrDefault(suite, 1.0);
    }
}
