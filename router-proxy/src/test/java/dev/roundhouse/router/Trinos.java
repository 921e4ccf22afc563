package dev.roundhouse.router;

import dev.roundhouse.trino.testing.TrinoProcess;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** A real coordinator of each version, shared by all test classes. Their node ids are trino-476 and trino-483. */
record Trinos(TrinoProcess oldest, TrinoProcess newest) implements AutoCloseable {
    private static final String ADMIN = "X-Trino-User: admin";

    private static Trinos start() {
        TrinoProcess oldest = launch(TrinoProcess.VERSIONS.getFirst());
        TrinoProcess newest = launch(TrinoProcess.VERSIONS.getLast());
        return new Trinos(oldest.awaitStarted(), newest.awaitStarted());
    }

    private static TrinoProcess launch(int version) {
        return TrinoProcess.coordinator(version)
                .nodeId("trino-" + version)
                .config("http-server.process-forwarded", "true")
                .config("query.max-history", "10000")
                .catalog("tpch", "tpch")
                .launch();
    }

    List<TrinoProcess> both() {
        return List.of(oldest, newest);
    }

    /** What the coordinators themselves have started with this text, oldest first on each. */
    List<JsonObject> queries(String containing) throws IOException {
        List<JsonObject> found = new ArrayList<>();
        for (TrinoProcess cluster : both()) {
            list(cluster)
                    .filter(query -> query.getString("query").contains(containing))
                    .sorted(Comparator.comparing(query -> query.getString("queryId")))
                    .forEach(found::add);
        }
        return found;
    }

    /** Leaves nothing that would count against a cap. */
    void cancelAll() throws IOException {
        for (TrinoProcess cluster : both()) {
            for (JsonObject query : list(cluster).toList()) {
                if (!Set.of("FINISHED", "FAILED").contains(query.getString("state"))) {
                    Wire.send(cluster.uri().getPort(), "DELETE /v1/query/" + query.getString("queryId"), ADMIN);
                }
            }
        }
    }

    private static Stream<JsonObject> list(TrinoProcess cluster) throws IOException {
        return new JsonArray(Wire.send(cluster.uri().getPort(), "GET /v1/query", ADMIN)
                        .text())
                .stream().map(JsonObject.class::cast);
    }

    @Override
    public void close() {
        both().forEach(TrinoProcess::close);
    }

    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Trinos.class;
        }

        @Override
        public Trinos resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(Trinos.class, _ -> start(), Trinos.class);
        }
    }
}
