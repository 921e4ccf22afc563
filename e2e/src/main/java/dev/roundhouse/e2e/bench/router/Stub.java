package dev.roundhouse.e2e.bench.router;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * nginx in the part of a coordinator. A query is queued, is planned, runs without rows, and ends with one page.
 *
 * @param page ASCII, so that its length is its size
 */
record Stub(Server server, String page) {
    /** submit.lua knows it too. */
    static final String ID_SUFFIX = "_bench";

    private static final int PAGE_BYTES = 1_000_000;

    /** Each query needs an id of its own, because the gateway's history has it as a primary key. */
    private static final String IDS = """
            map 00000$connection $clock { "~(?<six>[0-9]{6})$" $six; }
            map 0000$connection_requests $counter { "~(?<five>[0-9]{5})$" $five; }
            """;

    private static final String LOCATIONS = """
            default_type application/json;
            sendfile on;
            open_file_cache max=4;
            location = /v1/info {
              return 200 '{"nodeVersion":{"version":"483"},"environment":"bench","coordinator":true,"coordinatorId":"bench","starting":false,"uptime":"1.00h"}';
            }
            location = /v1/query { return 200 '[]'; }
            location = /v1/statement { return 200 '%s'; }
            location ~ ^/v1/statement/queued/(?<id>\\w+)/ { return 200 '%s'; }
            location ~ ^/v1/statement/executing/(?<id>\\w+)/\\w+/0$ { return 200 '%s'; }
            location ~ ^/v1/statement/executing/\\w+/\\w+/1$ { root .; try_files /page.json =500; }
            location / { return 404; }
            """;

    private static final String STATS = """
            "stats":{"state":"%s","queued":%b,"scheduled":false,"nodes":0,"totalSplits":0,"queuedSplits":0,\
            "runningSplits":0,"completedSplits":0,"planningTimeMillis":0,"analysisTimeMillis":0,"cpuTimeMillis":0,\
            "wallTimeMillis":0,"queuedTimeMillis":0,"elapsedTimeMillis":0,"finishingTimeMillis":0,\
            "physicalInputTimeMillis":0,"processedRows":0,"processedBytes":0,"physicalInputBytes":0,\
            "physicalWrittenBytes":0,"internalNetworkInputBytes":0,"peakMemoryBytes":0,"spilledBytes":0},\
            "warnings":[]\
            """;

    static Stub start(Workspace workspace) throws IOException, InterruptedException {
        String page = lastPage();
        Files.setPosixFilePermissions(workspace.write("page.json", page), PosixFilePermissions.fromString("rw-r--r--"));
        Server server = Nginx.start(
                workspace,
                "stub",
                IDS,
                LOCATIONS.formatted(
                        reply("20260101_${clock}_${counter}" + ID_SUFFIX, "queued", 1, "QUEUED"),
                        reply("${id}", "executing", 0, "PLANNING"),
                        reply("${id}", "executing", 1, "RUNNING")));
        try (Client client = new Client(server.origin())) {
            server.await("take a query", client::submit);
        }
        return new Stub(server, page);
    }

    private static String reply(String id, String nextPhase, int nextToken, String state) {
        String base = "http://${http_host}${http_x_forwarded_prefix}";
        String next = "%s/v1/statement/%s/%s/y%s/%d".formatted(base, nextPhase, id, "5a".repeat(20), nextToken);
        return "{\"id\":\"%s\",\"infoUri\":\"%s/ui/query.html?%s\",\"nextUri\":\"%s\",%s}"
                .formatted(id, base, id, next, stats(state));
    }

    private static String lastPage() {
        String columns = Stream.of("key bigint", "price double", "day date", "settled boolean")
                .map(column -> column.split(" ", -1))
                .map(column -> """
                        {"name":"%s","type":"%s","typeSignature":{"rawType":"%s","arguments":[]}}\
                        """.formatted(column[0], column[1], column[1]))
                .collect(joining(","));
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder();
        while (rows.length() < PAGE_BYTES) {
            rows.append(String.format(
                    Locale.ROOT,
                    "%s[%d,%.2f,\"2025-%02d-%02d\",%b]",
                    rows.isEmpty() ? "" : ",",
                    random.nextInt(60_000_000),
                    random.nextDouble(500_000),
                    random.nextInt(1, 13),
                    random.nextInt(1, 29),
                    random.nextBoolean()));
        }
        return """
                {"id":"20260101_000000_00000%s","infoUri":"http://127.0.0.1/ui/","columns":[%s],"data":[%s],%s}\
                """.formatted(ID_SUFFIX, columns, rows, stats("FINISHED"));
    }

    private static String stats(String state) {
        return STATS.formatted(state, state.equals("QUEUED"));
    }
}
