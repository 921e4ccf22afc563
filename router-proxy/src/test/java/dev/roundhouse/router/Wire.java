package dev.roundhouse.router;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** HTTP exactly as a test writes it, since client libraries tidy paths and refuse some headers. */
final class Wire {
    private Wire() {}

    record Reply(int status, String head, Buffer content) {
        byte[] body() {
            return content.getBytes();
        }

        String text() {
            return content.toString(UTF_8);
        }

        String header(String name) {
            return head.lines()
                    .filter(line -> line.regionMatches(true, 0, name + ":", 0, name.length() + 1))
                    .map(line -> line.substring(name.length() + 1).trim())
                    .findFirst()
                    .orElse(null);
        }

        JsonObject json() {
            return new JsonObject(text());
        }
    }

    static Reply submit(int port, String sql, String... headers) throws IOException {
        return send(port, "POST /v1/statement", sql.getBytes(UTF_8), headers);
    }

    static Reply send(int port, String request, String... headers) throws IOException {
        return send(port, request, new byte[0], headers);
    }

    /** As HTTP/1.0, so that the reply's body is all that comes before the connection closes. */
    static Reply send(int port, String request, byte[] body, String... headers) throws IOException {
        List<String> lines = new ArrayList<>(List.of(request + " HTTP/1.0", "Content-Length: " + body.length));
        lines.addAll(List.of(headers));
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            lines.add("Host: 127.0.0.1:" + port);
        }
        try (Socket socket = open(port, lines)) {
            socket.getOutputStream().write(body);
            String reply = new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
            int end = reply.indexOf("\r\n\r\n");
            return new Reply(
                    Integer.parseInt(reply.substring(9, 12)),
                    reply.substring(0, end),
                    Buffer.buffer(reply.substring(end + 4).getBytes(ISO_8859_1)));
        }
    }

    static Socket open(int port, List<String> lines) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout((int) RouterProcess.PATIENCE.toMillis());
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\n\r\n").getBytes(ISO_8859_1));
        return socket;
    }
}
