package dev.roundhouse.e2e.bench.router;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What to measure, and for how long.
 *
 * @param standard whether nothing was changed, so that the figures are the benchmark's
 */
public record Options(
        List<Contender> contenders, int runSeconds, int maxWarmUpSeconds, List<String> routerFlags, boolean standard) {
    public static Options parse(List<String> arguments) {
        List<Contender> contenders = List.of(Contender.values());
        int runSeconds = 5;
        int maxWarmUpSeconds = Integer.MAX_VALUE;
        List<String> routerFlags = new ArrayList<>();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String option = rest.next();
            switch (option) {
                case "--only" ->
                    contenders = Stream.of(value(option, rest).split(",", -1))
                            .map(Contender::named)
                            .distinct()
                            .toList();
                case "--seconds" -> runSeconds = seconds(option, rest);
                case "--warm-up" -> maxWarmUpSeconds = seconds(option, rest);
                case "--router-flag" -> routerFlags.add(value(option, rest));
                default -> throw new IllegalArgumentException("unknown option " + option + "; see --help");
            }
        }
        return new Options(contenders, runSeconds, maxWarmUpSeconds, List.copyOf(routerFlags), arguments.isEmpty());
    }

    private static int seconds(String option, Iterator<String> rest) {
        String value = value(option, rest);
        if (!value.matches("[1-9][0-9]{0,3}")) {
            throw new IllegalArgumentException(option + " takes a number of seconds from 1 to 9999");
        }
        return Integer.parseInt(value);
    }

    private static String value(String option, Iterator<String> rest) {
        if (!rest.hasNext()) {
            throw new IllegalArgumentException(option + " takes a value");
        }
        return rest.next();
    }
}
