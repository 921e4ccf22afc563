package dev.roundhouse.router;

import static java.util.Objects.requireNonNullElse;

import dev.roundhouse.api.live.LiveChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The router's arguments.
 *
 * @param file a manifest, or the operator's settings when managed
 * @param port overrides the port that the manifest or the operator would have
 */
record CommandLine(
        Path file, boolean managed, String bind, @Nullable Integer port, int livePort) {
    static final String USAGE = """
            Usage: java -jar roundhouse-router.jar FILE [--bind ADDRESS] [--port PORT]
                   java -jar roundhouse-router.jar --managed FILE [--bind ADDRESS] [--port PORT] [--live-port PORT]

              FILE         YAML that holds one QueryRouter. Changes to it apply without a restart
              --bind       the address to listen on: 127.0.0.1 unless managed, and 0.0.0.0 for all
              --port       the port to listen on, in place of spec.port
              --managed    run under the operator, from the routing table in FILE
              --live-port  the port on which the operator reaches a managed router""";

    private static final Set<String> OPTIONS = Set.of("--managed", "--bind", "--port", "--live-port");

    static CommandLine parse(List<String> arguments) {
        Map<String, String> options = new HashMap<>();
        List<String> files = new ArrayList<>();
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (!argument.startsWith("-")) {
                files.add(argument);
            } else if (!OPTIONS.contains(argument)) {
                throw misuse("Unknown option " + argument);
            } else if (!rest.hasNext() || options.put(argument, rest.next()) != null) {
                throw misuse(argument + " takes one value");
            }
        }
        boolean managed = options.containsKey("--managed");
        if (managed) {
            files.add(options.get("--managed"));
        } else if (options.containsKey("--live-port")) {
            throw misuse("--live-port needs --managed");
        }
        if (files.size() != 1) {
            throw misuse("Name one file");
        }
        return new CommandLine(
                Path.of(files.getFirst()),
                managed,
                options.getOrDefault("--bind", managed ? "0.0.0.0" : "127.0.0.1"),
                port(options, "--port"),
                requireNonNullElse(port(options, "--live-port"), LiveChannel.PORT));
    }

    private static @Nullable Integer port(Map<String, String> options, String option) {
        String value = options.get(option);
        if (value == null) {
            return null;
        }
        if (!value.matches("[1-9][0-9]{0,4}") || Integer.parseInt(value) > 65535) {
            throw misuse(option + " must be a number from 1 to 65535");
        }
        return Integer.valueOf(value);
    }

    private static StartupException misuse(String problem) {
        return new StartupException(problem + "\n\n" + USAGE);
    }
}
