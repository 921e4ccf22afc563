package dev.roundhouse.e2e.bench.cache;

import static com.google.common.base.Preconditions.checkArgument;

import dev.roundhouse.spark.testing.ssb.SsbData;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * What to measure.
 *
 * @param scale the larger one
 * @param keep a folder whose tables and caches outlast the run
 */
public record Options(BigDecimal scale, List<String> parts, int rounds, Optional<Path> keep) {
    private static final BigDecimal SCALE = new BigDecimal(5);
    private static final BigDecimal LEAST_WITH_ROWS = new BigDecimal(3);
    private static final List<String> PARTS = List.of("queries", "refresh", "advice", "planning");

    public static Options parse(List<String> arguments) {
        BigDecimal scale = SCALE;
        List<String> parts = PARTS;
        int rounds = 5;
        Optional<Path> keep = Optional.empty();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String option = rest.next();
            String value = rest.hasNext() ? rest.next() : "";
            switch (option) {
                case "--scale" -> {
                    checkArgument(
                            value.matches("\\d{1,4}(\\.\\d{1,2})?") && Double.parseDouble(value) > 0,
                            "--scale takes the larger of the two factors, from 0.01 up");
                    scale = new BigDecimal(value);
                }
                case "--only" -> {
                    parts = List.of(value.split(",", -1));
                    checkArgument(PARTS.containsAll(parts), "--only takes some of %s", String.join(",", PARTS));
                }
                case "--rounds" -> {
                    checkArgument(value.matches("[1-9]\\d?"), "--rounds takes a number from 1 to 99");
                    rounds = Integer.parseInt(value);
                }
                case "--keep" -> {
                    checkArgument(!value.isEmpty(), "--keep takes a folder");
                    keep = Optional.of(Path.of(value).toAbsolutePath());
                }
                default ->
                    throw new IllegalArgumentException(
                            "unknown option " + option + "; there are --scale, --only, --rounds and --keep");
            }
        }
        return new Options(scale, parts, rounds, keep);
    }

    SsbData larger() {
        return new SsbData(scale.doubleValue());
    }

    SsbData smaller() {
        return new SsbData(scale.movePointLeft(1).doubleValue());
    }

    /** Below it, the narrowest queries find no rows. */
    boolean needsRows() {
        return scale.compareTo(LEAST_WITH_ROWS) >= 0;
    }
}
