package dev.roundhouse.router.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import com.google.common.net.MediaType;
import dev.roundhouse.router.protocol.Refusal;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A body as text, and as the bytes that no cluster can read as any other text. */
record StatementText(String text, Buffer utf8) {
    private static final String PLAIN_UTF_8 = "text/plain; charset=utf-8";

    /** Also rewrites the headers to describe the bytes. */
    static StatementText settle(MultiMap headers, Buffer body) {
        for (String encoding : headers.getAll(HttpHeaders.CONTENT_ENCODING)) {
            if (!encoding.equalsIgnoreCase("identity")) {
                throw unsupported("The router takes no compressed statement. Send it without Content-Encoding.");
            }
        }
        Charset charset = charset(headers.get(HttpHeaders.CONTENT_TYPE));
        headers.remove(HttpHeaders.CONTENT_ENCODING).set(HttpHeaders.CONTENT_TYPE, PLAIN_UTF_8);
        byte[] bytes = body.getBytes();
        if (charset.equals(ISO_8859_1)) {
            String text = new String(bytes, ISO_8859_1);
            if (Utf8.encodedLength(text) > StatementBuffers.MAX_STATEMENT_BYTES) {
                throw StatementBuffers.tooLarge();
            }
            return new StatementText(text, Buffer.buffer(text));
        }
        if (!Utf8.isWellFormed(bytes)) {
            throw unsupported("The statement is not valid UTF-8.");
        }
        return new StatementText(new String(bytes, UTF_8), body);
    }

    private static Charset charset(@Nullable String contentType) {
        if (contentType == null || contentType.equals(PLAIN_UTF_8) || contentType.indexOf(';') < 0) {
            return UTF_8;
        }
        try {
            Charset charset = MediaType.parse(contentType).charset().or(UTF_8);
            if (Set.of(UTF_8, ISO_8859_1, StandardCharsets.US_ASCII).contains(charset)) {
                return charset;
            }
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw unsupported("The Content-Type names no charset that the router can read. Send UTF-8.");
        }
        throw unsupported("The router takes a statement in UTF-8 or ISO-8859-1 only.");
    }

    private static Refusal unsupported(String message) {
        return new Refusal(Refusal.Code.NOT_SUPPORTED, message);
    }
}
