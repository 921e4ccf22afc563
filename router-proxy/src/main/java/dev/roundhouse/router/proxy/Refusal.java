package dev.roundhouse.router.proxy;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The router's own answer to a statement, in the shape of a failed query, which clients show as a SQL error. */
final class Refusal extends RuntimeException {
    private static final DateTimeFormatter QUERY_ID = DateTimeFormatter.ofPattern(
                    "yyyyMMdd_HHmmss'_00000_route'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final List<String> COUNTERS = List.of(
            "nodes",
            "totalSplits",
            "queuedSplits",
            "runningSplits",
            "completedSplits",
            "cpuTimeMillis",
            "wallTimeMillis",
            "queuedTimeMillis",
            "elapsedTimeMillis",
            "processedRows",
            "processedBytes",
            "physicalInputBytes",
            "peakMemoryBytes",
            "spilledBytes");

    /** Trino's own codes. */
    enum Code {
        PERMISSION_DENIED(4, "USER_ERROR"),
        UNKNOWN_TRANSACTION(20, "USER_ERROR"),
        QUERY_TEXT_TOO_LARGE(35, "USER_ERROR"),
        NO_NODES_AVAILABLE(65541, "INTERNAL_ERROR");

        private final int number;
        private final String type;

        Code(int number, String type) {
            this.number = number;
            this.type = type;
        }
    }

    private final Code code;

    Refusal(Code code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    Buffer toQueryResults(String routerUrl, Instant now) {
        JsonObject stats = JsonObject.of("state", "FAILED", "queued", false, "scheduled", false);
        COUNTERS.forEach(counter -> stats.put(counter, 0));
        JsonObject error = new JsonObject()
                .put("message", getMessage())
                .put("errorCode", code.number)
                .put("errorName", code.name())
                .put("errorType", code.type);
        return new JsonObject()
                .put("id", QUERY_ID.format(now))
                .put("infoUri", routerUrl)
                .put("stats", stats)
                .put("error", error)
                .put("warnings", new JsonArray())
                .toBuffer();
    }
}
