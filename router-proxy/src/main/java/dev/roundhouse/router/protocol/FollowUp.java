package dev.roundhouse.router.protocol;

import dev.roundhouse.router.table.Backend;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request about a query that a cluster already has. The rules never see one, so only the exact shapes of Trino's
 * follow-up URLs count, in characters that no server decodes or normalises into another path.
 *
 * @param path what to ask the backend for
 */
public record FollowUp(String backend, String path) {
    private static final List<Shape> SHAPES = List.of(
            new Shape("/v1/statement/executing/partialCancel/", 4, Set.of(HttpMethod.DELETE)),
            new Shape("/v1/statement/executing/", 3, Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.DELETE)),
            new Shape("/v1/statement/queued/", 3, Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.DELETE)),
            new Shape("/v1/spooled/download/", 1, Set.of(HttpMethod.GET)),
            new Shape("/v1/spooled/ack/", 1, Set.of(HttpMethod.GET)));

    /** Takes the path as the client wrote it, not decoded. */
    public static @Nullable FollowUp parse(HttpMethod method, String rawPath) {
        int nameStart = Backend.PREFIX_START.length();
        int pathStart = rawPath.indexOf('/', nameStart);
        if (!rawPath.startsWith(Backend.PREFIX_START) || pathStart <= nameStart) {
            return null;
        }
        for (Shape shape : SHAPES) {
            if (rawPath.startsWith(shape.start(), pathStart)) {
                return shape.methods().contains(method)
                                && plainSegments(
                                                rawPath,
                                                pathStart + shape.start().length())
                                        == shape.segments()
                        ? new FollowUp(rawPath.substring(nameStart, pathStart), rawPath.substring(pathStart))
                        : null;
            }
        }
        return null;
    }

    /** How many segments there are from here on, or -1 if any is empty or more than base64url text. */
    private static int plainSegments(String path, int start) {
        int segments = 1;
        char previous = '/';
        for (int i = start; i < path.length(); i++) {
            char character = path.charAt(i);
            if (character == '/' && previous != '/') {
                segments++;
            } else if (!isPlain(character)) {
                return -1;
            }
            previous = character;
        }
        return previous == '/' ? -1 : segments;
    }

    private static boolean isPlain(char character) {
        return (character < 128 && Character.isLetterOrDigit(character))
                || character == '_'
                || character == '-'
                || character == '=';
    }

    public boolean isOfStatement() {
        return path.startsWith("/v1/statement/");
    }

    /** Whether this is the request that makes Trino start the query. */
    public boolean isFirstPoll() {
        return path.endsWith("/1") && path.startsWith("/v1/statement/queued/");
    }

    /** Whoever has the path can read the query's results. */
    @Override
    public String toString() {
        return "a follow-up for " + backend;
    }

    private record Shape(String start, int segments, Set<HttpMethod> methods) {}
}
