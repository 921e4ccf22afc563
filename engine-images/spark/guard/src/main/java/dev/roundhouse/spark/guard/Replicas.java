package dev.roundhouse.spark.guard;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.FluentIterable;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Posts a sealed message to the live ports of a router's replicas, until one answers. */
final class Replicas {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration PAUSE = Duration.ofMillis(250);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();

    /** These are tried last, or each page of a result would wait for a replica that has gone. */
    private final Cache<HostAndPort, Boolean> silent =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    /** The timeout is for one replica's answer. */
    record Call(List<String> routers, String path, HttpRequest.BodyPublisher message, Duration timeout) {
        Call(List<String> routers, String path, byte[] message, Duration timeout) {
            this(routers, path, HttpRequest.BodyPublishers.ofByteArray(message), timeout);
        }
    }

    interface Opener<T> {
        T open(byte[] answer) throws GeneralSecurityException;
    }

    /**
     * Tries each replica once, and again while the patience lasts.
     *
     * @throws IOException with what the last try met
     */
    <T> T ask(Call call, Duration patience, Opener<T> opener) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String problem = "no address is known";
        while (true) {
            // The name of all replicas also gives the one whose address came first.
            Set<HostAndPort> tried = new HashSet<>();
            for (HostAndPort replica : inOrder(call.routers()).filter(tried::add)) {
                try {
                    return opener.open(post(replica, call));
                } catch (IOException | GeneralSecurityException e) {
                    problem = replica + ": " + e.getMessage();
                }
            }
            if (System.nanoTime() - start >= patience.toNanos()) {
                throw new IOException(problem);
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    /** Lazy, so that a name is looked up only when the addresses before it have failed. */
    private FluentIterable<HostAndPort> inOrder(List<String> routers) {
        Set<HostAndPort> last = Set.copyOf(silent.asMap().keySet());
        FluentIterable<HostAndPort> all =
                FluentIterable.from(routers).transformAndConcat(router -> addresses(HostAndPort.fromString(router)));
        return all.filter(replica -> !last.contains(replica)).append(all.filter(last::contains));
    }

    private byte[] post(HostAndPort replica, Call call) throws IOException, InterruptedException {
        // A request's own timeout would not cover the body.
        Future<HttpResponse<byte[]>> answer = client.sendAsync(
                HttpRequest.newBuilder(URI.create("http://" + replica + call.path()))
                        .POST(call.message())
                        .build(),
                HttpResponse.BodyHandlers.ofByteArray());
        try {
            HttpResponse<byte[]> response = answer.get(call.timeout().toMillis(), TimeUnit.MILLISECONDS);
            silent.invalidate(replica);
            if (response.statusCode() != 200) {
                throw new IOException("status " + response.statusCode());
            }
            return response.body();
        } catch (ExecutionException | TimeoutException e) {
            silent.put(replica, true);
            throw new IOException(Throwables.getRootCause(e).toString(), e);
        } finally {
            answer.cancel(true);
        }
    }

    private static List<HostAndPort> addresses(HostAndPort name) {
        try {
            return Stream.of(InetAddress.getAllByName(name.getHost()))
                    .map(address -> HostAndPort.fromParts(address.getHostAddress(), name.getPort()))
                    .toList();
        } catch (UnknownHostException e) {
            // A headless Service has no address between one pod and the next.
            return List.of();
        }
    }
}
