package dev.roundhouse.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A program that has run to its end, with both of its output streams. */
public record Command(int exitCode, String output) {
    public static final Path ROOT = Path.of(System.getProperty("roundhouse.root"));

    public static Command run(String input, List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(ROOT.toFile())
                    .redirectErrorStream(true)
                    .start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Command(process.waitFor(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Runs a program that has to succeed, and gives its output. */
    public static String check(String... command) {
        return run("", List.of(command)).checked();
    }

    public String checked() {
        if (exitCode != 0) {
            throw new IllegalStateException("Exit code " + exitCode + ": " + output);
        }
        return output;
    }
}
