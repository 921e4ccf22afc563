package dev.roundhouse.e2e.bench.router;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.roundhouse.e2e.bench.router.Figures.Rate;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts a load on a server. Its scripts check every reply, because a refusal has status 200 as well. */
final class Wrk {
    private static final int CONNECTIONS = 32;
    private static final int TIMEOUT_SECONDS = 20;
    private static final String RESULT = "result ";

    private final Workspace workspace;
    private int submissionRuns;

    Wrk(Workspace workspace) throws IOException {
        this.workspace = workspace;
        for (String script : List.of("checks.lua", "fetch.lua", "submit.lua", "statements.lua")) {
            try (InputStream text = requireNonNull(Wrk.class.getResourceAsStream(script), script)) {
                Files.copy(text, workspace.folder().resolve(script));
            }
        }
    }

    Rate fetch(URI url, String expected, int seconds) throws IOException, InterruptedException {
        return run(
                "fetch.lua",
                url,
                Map.of(),
                seconds,
                workspace.write("expected.json", expected).toString());
    }

    /** No two statements are the same, in this run or across runs. */
    Rate submit(URI url, int seconds) throws IOException, InterruptedException {
        submissionRuns++;
        return run("submit.lua", url, Client.SESSION_HEADERS, seconds, String.valueOf(submissionRuns));
    }

    private Rate run(String script, URI url, Map<String, String> headers, int seconds, String argument)
            throws IOException, InterruptedException {
        // A power of two divides the connections evenly, and most processors are left to the server.
        int threads = Integer.highestOneBit(Math.clamp(Runtime.getRuntime().availableProcessors() / 4, 1, 8));
        List<String> command = new ArrayList<>(List.of(
                "wrk", "-t" + threads, "-c" + CONNECTIONS, "-d" + seconds, "-T" + TIMEOUT_SECONDS, "-s" + script));
        Stream.of(Client.HEADERS, headers)
                .forEach(some -> some.forEach((name, value) -> command.add("-H" + name + ": " + value)));
        command.addAll(List.of(url.toString(), argument));
        String output = workspace.run("wrk", Duration.ofSeconds(seconds + 60L), command);
        String line = output.lines()
                .filter(text -> text.startsWith(RESULT))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("wrk gave no result:\n" + output));
        JsonNode result = new ObjectMapper().readTree(line.substring(RESULT.length()));
        long good = result.required("good").asLong();
        if (good == 0
                || good != result.required("requests").asLong()
                || result.required("errors").asLong() > 0) {
            throw new IllegalStateException("Not every request to " + url + " got the right reply:\n" + output);
        }
        return new Rate(
                good * 1e6 / result.required("microseconds").asDouble(),
                result.required("p99Microseconds").asDouble() / 1e3);
    }
}
