package dev.roundhouse.spark.endpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import dev.roundhouse.spark.endpoint.client.Answer;
import dev.roundhouse.spark.endpoint.client.Caller;
import dev.roundhouse.spark.endpoint.client.ClientRequest;
import dev.roundhouse.spark.endpoint.client.Placement;
import dev.roundhouse.spark.endpoint.client.Warning;
import dev.roundhouse.spark.endpoint.errors.Failure;
import dev.roundhouse.spark.endpoint.http.Response;
import dev.roundhouse.spark.endpoint.progress.Progress;
import dev.roundhouse.spark.endpoint.query.Query;
import dev.roundhouse.spark.endpoint.query.Reply;
import dev.roundhouse.spark.endpoint.query.Status;
import dev.roundhouse.spark.endpoint.query.Status.State;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The JSON of Trino's protocol. */
final class Documents {
    private static final String JSON = "application/json";
    private static final int LISTED_TEXT_LENGTH = 1000;

    private final ObjectMapper mapper = new ObjectMapper();

    /** The rows go between two small buffers as they are. */
    Response results(Query query, String base, Optional<String> nextUri, Reply reply) {
        String id = query.id();
        Status status = reply.status();
        ObjectNode results = mapper.createObjectNode().put("id", id).put("infoUri", base + "/v1/query/" + id);
        nextUri.ifPresent(uri -> results.put("nextUri", uri));
        if (reply.columns() != null) {
            results.putPOJO("columns", reply.columns());
        }
        results.set("stats", stats(status));
        List<Map.Entry<String, String>> headers = new ArrayList<>(List.of(Map.entry("Content-Type", JSON)));
        if (reply.last()) {
            headers.add(Map.entry(Placement.HEADER, query.trace().placement().engine()));
        }
        Answer.Summary summary = reply.last() ? status.summary() : null;
        results.putPOJO("warnings", summary == null ? List.of() : warnings(summary));
        if (summary != null && summary.updateType() != null) {
            results.put("updateType", summary.updateType());
            summary.updateCount().ifPresent(count -> results.put("updateCount", count));
            summary.changes().forEach(change -> headers.add(Map.entry(change.header(), change.value())));
        }
        if (status.failure() != null) {
            results.set("error", error(status.failure()));
        }
        byte[] json = write(results);
        if (reply.data() == null) {
            return new Response(200, headers, List.of(ByteBuffer.wrap(json)));
        }
        return new Response(
                200,
                headers,
                List.of(
                        ByteBuffer.wrap(json, 0, json.length - 1),
                        UTF_8.encode(",\"data\":"),
                        reply.data().duplicate(),
                        UTF_8.encode("}")));
    }

    Response info(String version, boolean starting, Duration uptime) {
        ObjectNode info = mapper.createObjectNode();
        info.putObject("nodeVersion").put("version", version);
        return json(info.put("environment", "spark")
                .put("coordinator", true)
                .put("starting", starting)
                .put("uptime", uptime.toSeconds() + "s"));
    }

    Response list(Stream<Query> queries, Caller reader) {
        return json(queries.map(query -> description(query, reader, LISTED_TEXT_LENGTH))
                .toList());
    }

    Response describe(Query query, Caller reader) {
        return json(description(query, reader, ClientRequest.MAX_STATEMENT_LENGTH));
    }

    private ObjectNode description(Query query, Caller reader, int textLength) {
        Status status = query.status();
        ClientRequest request = query.request();
        ObjectNode description = mapper.createObjectNode()
                .put("queryId", query.id())
                .put("state", status.state().name());
        ObjectNode session =
                description.putObject("session").put("user", request.caller().user());
        if (reader.isMonitor()) {
            return description;
        }
        session.put("source", request.source());
        request.catalog().ifPresent(catalog -> session.put("catalog", catalog));
        request.schema().ifPresent(schema -> session.put("schema", schema));
        description.put("query", Ascii.truncate(request.sql(), textLength, "..."));
        description.put("createTime", query.created().toString()).set("stats", stats(status));
        if (status.group() != null) {
            description.putArray("resourceGroupId").add(status.group());
        }
        if (status.failure() != null) {
            description.set("error", error(status.failure()));
        }
        if (status.summary() != null) {
            status.summary()
                    .operators()
                    .ifPresent(counts -> description
                            .put("nativeOperators", counts.nativeOperators())
                            .put("fallbackOperators", counts.fallbackOperators()));
        }
        return description;
    }

    private static List<Warning> warnings(Answer.Summary summary) {
        return Stream.concat(
                        summary.warnings().stream(),
                        summary.operators().map(counts -> Warning.acceleratorFallback(counts.message())).stream())
                .toList();
    }

    private ObjectNode stats(Status status) {
        Progress.Figures figures = status.figures();
        boolean finished = status.state() == State.FINISHED;
        int running = status.state().isDone() ? 0 : figures.runningTasks();
        int completed = finished ? figures.tasks() : figures.completedTasks();
        ObjectNode stats = mapper.createObjectNode()
                .put("state", status.state().name())
                .put("queued", status.state() == State.QUEUED)
                .put("scheduled", finished || figures.tasks() > 0)
                .put("nodes", figures.executors())
                .put("totalSplits", figures.tasks())
                .put("queuedSplits", status.state().isDone() ? 0 : Math.max(0, figures.tasks() - running - completed))
                .put("runningSplits", running)
                .put("completedSplits", completed)
                .put("cpuTimeMillis", figures.cpuMillis())
                .put("wallTimeMillis", figures.taskMillis())
                .put("queuedTimeMillis", status.queued().toMillis())
                .put("elapsedTimeMillis", status.elapsed().toMillis())
                .put("processedRows", figures.inputRows())
                .put("processedBytes", figures.inputBytes())
                .put("physicalInputBytes", figures.inputBytes())
                .put("physicalWrittenBytes", figures.writtenBytes())
                .put("peakMemoryBytes", figures.peakMemoryBytes())
                .put("spilledBytes", figures.spilledBytes());
        if (finished) {
            stats.put("progressPercentage", 100.0).put("runningPercentage", 0.0);
        } else if (figures.tasks() > 0) {
            stats.put("progressPercentage", 100.0 * completed / figures.tasks())
                    .put("runningPercentage", 100.0 * running / figures.tasks());
        }
        return stats;
    }

    private ObjectNode error(Failure failure) {
        ObjectNode error = mapper.createObjectNode()
                .put("message", failure.message())
                .put("sqlState", failure.sqlState())
                .put("errorCode", failure.code().number())
                .put("errorName", failure.code().name())
                .put("errorType", failure.code().type());
        ObjectNode info = error.putObject("failureInfo")
                .put("type", failure.code().name())
                .put("message", failure.message());
        info.putArray("suppressed");
        info.putArray("stack");
        if (failure.location() != null) {
            error.putPOJO("errorLocation", failure.location());
            info.putPOJO("errorLocation", failure.location());
        }
        return error;
    }

    private Response json(Object value) {
        return Response.of(200, JSON, write(value));
    }

    private byte[] write(Object value) {
        try {
            return mapper.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
