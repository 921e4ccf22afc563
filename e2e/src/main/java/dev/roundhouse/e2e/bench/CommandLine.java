package dev.roundhouse.e2e.bench;

import java.util.List;
import java.util.function.Function;

/** A benchmark's options. */
final class CommandLine {
    private CommandLine() {}

    /** Ends the program with the reason if the parser refuses them. */
    static <T> T parse(String[] arguments, Function<List<String>, T> parser) {
        try {
            return parser.apply(List.of(arguments));
        } catch (IllegalArgumentException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(2);
            throw e;
        }
    }
}
