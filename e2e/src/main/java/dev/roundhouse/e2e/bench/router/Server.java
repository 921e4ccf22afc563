package dev.roundhouse.e2e.bench.router;

import dev.roundhouse.e2e.support.Command;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** A running program that listens on loopback. */
record Server(String name, URI origin, Process process, Path log) {
    private static final Duration START = Duration.ofMinutes(2);

    /** Repeats an attempt until it throws nothing. */
    void await(String what, Callable<?> attempt) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START);
        while (true) {
            try {
                attempt.call();
                return;
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception e) {
                if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                    throw failure("did not " + what, e);
                }
                Thread.sleep(250);
            }
        }
    }

    IllegalStateException failure(String what, Exception cause) {
        String end = Command.check("tail", "-n", "30", log.toString());
        return new IllegalStateException(name + " " + what + ". Its log ends:\n" + end, cause);
    }

    long peakResidentBytes() throws IOException {
        String peak = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(peak.replaceAll("\\D", "")) * 1024;
    }
}
