package dev.roundhouse.router.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.router.protocol.ClientOrigin;
import dev.roundhouse.router.rules.AddressRanges;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientOriginsTest {
    private static final AddressRanges PROXIES = AddressRanges.parse("proxies", List.of("10.0.0.0/8"));
    private static final ClientOrigin PROXY = new ClientOrigin("http", "router:8080", "10.0.0.1");

    @Property(seed = "9", tries = 300)
    void nothingThatTheClientWritesChangesItsAddress(
            @ForAll("forgeries") List<String> forged, @ForAll @IntRange(max = 3) int proxies) {
        MultiMap headers = HttpHeaders.headers();
        forged.forEach(value -> headers.add("X-Forwarded-For", value));
        headers.add("X-Forwarded-For", "192.0.2.7" + ", 10.0.0.9".repeat(proxies));
        assertThat(read(PROXY, headers).address()).isEqualTo("192.0.2.7");

        ClientOrigin stranger = new ClientOrigin("http", "router", "192.0.2.8");
        headers.add("X-Forwarded-Host", "other").add("X-Forwarded-Proto", "https");
        assertThat(read(stranger, headers)).isEqualTo(stranger);
    }

    @Provide
    Arbitrary<List<String>> forgeries() {
        return Arbitraries.of("10.0.0.2", "unknown", "1.1.1.1, 10.0.0.3", ",", "[::1]:1")
                .list()
                .ofMaxSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https      | sql.test     | 443  | https://sql.test/
            HTTPS,http | sql.test,in  | 8443 | https://sql.test:8443/
            http       | sql.test:81  | 80   | http://sql.test:81/
            http       | [::1]        | 81   | http://[::1]:81/
            ''         | ''           | ''   | http://router:8080/
            ftp        | sql.test     | 21   |
            https      | sql.test/x   | 443  |
            https      | a@sql.test   | 443  |
            https      | sql.test     | x    |
            """)
    void buildsAValidUrlOrRefuses(String scheme, String host, String port, String url) {
        MultiMap headers = HttpHeaders.headers()
                .add("X-Forwarded-Proto", scheme)
                .add("X-Forwarded-Host", host)
                .add("X-Forwarded-Port", port);
        if (url == null) {
            assertThatThrownBy(() -> read(PROXY, headers)).hasMessageContaining("no valid URL");
        } else {
            assertThat(read(PROXY, headers).url("/")).isEqualTo(url);
        }
    }

    @Test
    void readsAHopWithAPortAndRefusesOneThatIsNoAddress() {
        assertThat(read(PROXY, HttpHeaders.headers().add("X-Forwarded-For", "[2001:db8::1]:5"))
                        .address())
                .isEqualTo("2001:db8::1");
        assertThatThrownBy(() -> read(PROXY, HttpHeaders.headers().add("X-Forwarded-For", "localhost")))
                .isInstanceOf(HttpRefusal.class);
    }

    private static ClientOrigin read(ClientOrigin direct, MultiMap headers) {
        return ClientOrigins.behindProxies(direct, headers, PROXIES::contains);
    }
}
