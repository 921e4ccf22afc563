package dev.roundhouse.trino.plugin.secrets;

import dev.roundhouse.api.live.LiveChannel;
import dev.roundhouse.trino.plugin.identity.SharedSecret;
import io.airlift.spi.secrets.SecretProvider;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.GeneralSecurityException;
import java.time.Duration;

/** Resolves a reference by asking the coordinator's agent, since a running pod can't gain a mount or a variable. */
public final class AgentSecretProvider implements SecretProvider {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final int ATTEMPTS = 3;

    private final URI uri;
    private final SharedSecret sharedSecret;

    public AgentSecretProvider(URI agent, SharedSecret sharedSecret) {
        this.uri = agent.resolve(SecretRequest.PATH);
        this.sharedSecret = sharedSecret;
    }

    @Override
    public String resolveSecretValue(String id) {
        String value;
        try (HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()) {
            value = askWithRetries(http, id).value();
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("Cannot get a catalog's secret from " + uri + ": " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while getting a catalog's secret", e);
        }
        // Checking the id keeps a replayed answer from passing one secret off as another.
        if (value == null || !sharedSecret.idOf(value).equals(id)) {
            throw new IllegalArgumentException("The coordinator has no secret " + id);
        }
        return value;
    }

    private SecretRequest.SecretReply askWithRetries(HttpClient http, String id)
            throws IOException, InterruptedException, GeneralSecurityException {
        for (int attempt = 1; ; attempt++) {
            try {
                return ask(http, id);
            } catch (IOException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
                Thread.sleep(PAUSE);
            }
        }
    }

    private SecretRequest.SecretReply ask(HttpClient http, String id)
            throws IOException, InterruptedException, GeneralSecurityException {
        LiveChannel channel = sharedSecret.channel();
        HttpRequest request = HttpRequest.newBuilder(uri)
                .timeout(TIMEOUT)
                .POST(BodyPublishers.ofByteArray(channel.seal(new SecretRequest(id))))
                .build();
        HttpResponse<byte[]> response = http.send(request, BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException("HTTP status " + response.statusCode());
        }
        return channel.open(response.body(), SecretRequest.SecretReply.class);
    }
}
