package dev.roundhouse.spark.endpoint.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.roundhouse.api.live.OffloadOrder;
import dev.roundhouse.api.live.RulingOrder;
import dev.roundhouse.spark.endpoint.client.Caller;
import dev.roundhouse.spark.endpoint.client.ClientRequest;
import dev.roundhouse.spark.endpoint.errors.ErrorCode;
import dev.roundhouse.spark.endpoint.errors.StatementException;
import dev.roundhouse.spark.endpoint.http.Request;
import io.netty.handler.codec.http.HttpUtil;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads a POST of a statement. */
final class Submissions {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String SESSION_HEADER = "X-Trino-Session";
    private static final int OVERHEAD_BYTES = 2048;

    private Submissions() {}

    static ClientRequest read(Request request, Caller caller) {
        if (caller.isMonitor()) {
            throw new StatementException(
                    ErrorCode.PERMISSION_DENIED, "The user " + caller.user() + " may run no statement.");
        }
        if (!request.header("X-Trino-Transaction-Id").orElse("NONE").equalsIgnoreCase("NONE")) {
            throw new StatementException(
                    ErrorCode.UNKNOWN_TRANSACTION, "Spark has no transactions. Turn auto-commit on.");
        }
        return assemble(request, caller, text(request), pairs(request, SESSION_HEADER), prepared(request));
    }

    /** As much as can be read of a statement that has been refused, for its record. */
    static ClientRequest salvage(Request request, Caller caller) {
        return assemble(
                request,
                caller,
                charset(request).decode(request.body().duplicate()).toString(),
                orElse(() -> pairs(request, SESSION_HEADER), List.of()),
                orElse(() -> prepared(request), Map.of()));
    }

    private static <T> T orElse(Supplier<T> reading, T fallback) {
        try {
            return reading.get();
        } catch (StatementException e) {
            return fallback;
        }
    }

    private static Map<String, String> prepared(Request request) {
        Map<String, String> prepared = new HashMap<>();
        pairs(request, "X-Trino-Prepared-Statement")
                .forEach(pair -> prepared.put(decode(pair.getKey()), pair.getValue()));
        return Map.copyOf(prepared);
    }

    private static ClientRequest assemble(
            Request request,
            Caller caller,
            String sql,
            List<Map.Entry<String, String>> properties,
            Map<String, String> prepared) {
        long headerBytes = request.headers().entries().stream()
                .mapToLong(header -> header.getValue().length())
                .sum();
        return new ClientRequest(
                sql,
                caller,
                request.address(),
                request.header("X-Trino-Source").orElse(""),
                request.items("X-Trino-Client-Tags"),
                request.header("X-Trino-Catalog"),
                request.header("X-Trino-Schema"),
                request.header("X-Trino-Time-Zone"),
                properties,
                prepared,
                request.items("X-Trino-Client-Capabilities").contains("PARAMETRIC_DATETIME"),
                request.header(RulingOrder.HEADER),
                request.header(OffloadOrder.HEADER),
                OVERHEAD_BYTES + headerBytes + sql.length());
    }

    private static Charset charset(Request request) {
        return HttpUtil.getCharset(request.header("Content-Type").orElse(""), UTF_8);
    }

    private static String text(Request request) {
        Charset charset = charset(request);
        String sql;
        try {
            sql = charset.newDecoder().decode(request.body().duplicate()).toString();
        } catch (CharacterCodingException e) {
            throw new StatementException(ErrorCode.NOT_SUPPORTED, "The statement is not valid " + charset + ".");
        }
        if (sql.length() > ClientRequest.MAX_STATEMENT_LENGTH) {
            throw new StatementException(
                    ErrorCode.QUERY_TEXT_TOO_LARGE,
                    "The statement has %d characters, and the limit is %d."
                            .formatted(sql.length(), ClientRequest.MAX_STATEMENT_LENGTH));
        }
        return sql.startsWith(BYTE_ORDER_MARK) ? sql.substring(1) : sql;
    }

    private static List<Map.Entry<String, String>> pairs(Request request, String header) {
        return request.items(header).stream()
                .map(item -> {
                    List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(item);
                    if (parts.size() != 2 || parts.get(0).isEmpty()) {
                        throw new StatementException(
                                ErrorCode.GENERIC_USER_ERROR, header + " is not a list of name=value.");
                    }
                    return Map.entry(parts.get(0), decode(parts.get(1)));
                })
                .toList();
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new StatementException(
                    ErrorCode.GENERIC_USER_ERROR,
                    "A session property or prepared statement is not URL-encoded in its header.");
        }
    }
}
