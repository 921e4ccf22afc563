package dev.roundhouse.router.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundhouse.api.live.RouterCredentials;
import dev.roundhouse.api.router.Authentication;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsPairTest {
    private static TestAuthority authority;
    private static TestAuthority.Server server;

    @BeforeAll
    static void issue(@TempDir Path folder) {
        authority = new TestAuthority(folder);
        server = authority.issue();
    }

    @ParameterizedTest
    @CsvSource({
        "genpkey -algorithm RSA, pkey -in key.pem, BEGIN PRIVATE KEY",
        "genpkey -algorithm RSA, pkey -traditional -in key.pem, BEGIN RSA PRIVATE KEY",
        "genpkey -algorithm ED25519, pkey -in key.pem, BEGIN PRIVATE KEY",
        "ecparam -genkey -name prime256v1, pkey -in key.pem, BEGIN PRIVATE KEY",
        "ecparam -genkey -name prime256v1, ec -in key.pem, BEGIN EC PRIVATE KEY",
        "ecparam -genkey -name secp384r1, ec -in key.pem, BEGIN EC PRIVATE KEY",
        "ecparam -genkey -name secp521r1, ec -in key.pem, BEGIN EC PRIVATE KEY"
    })
    void readsEachFormOfKey(String generate, String convert, String label) {
        authority.write("key.pem", authority.openssl(generate));
        TestAuthority.Server own = authority.issue(authority.openssl(convert));
        assertThat(own.key()).contains(label);

        TlsPair pair = TlsPair.read(own.certificate() + authority.certificate(), own.key());
        assertThat(pair.chain()).hasSize(2);
        assertThat(pair.keyManagers().getKeyManagers()).hasSize(1);
        assertInvalid(server.certificate(), own.key(), "not the key of the first certificate");
    }

    @Test
    void passesOverWhatSurroundsTheBlocks() {
        TestAuthority.Server own = authority.issue(authority.openssl("ecparam -genkey -name prime256v1"));
        assertThat(own.key()).startsWith("-----BEGIN EC PARAMETERS");
        String both = "\uFEFF" + (own.key() + "Bag Attributes\n" + own.certificate()).replace("\n", " \r\n");
        assertThat(TlsPair.read(both, both)).isEqualTo(TlsPair.read(own.certificate(), own.key()));
    }

    @Test
    void namesWhatIsWrong() {
        String certificate = server.certificate();
        assertInvalid(server.key(), certificate, "tls.crt holds no PEM certificate");
        assertInvalid(certificate, "", "tls.key must hold one PEM private key, and holds 0");
        assertInvalid(certificate + certificate.substring(0, 200), server.key(), "certificate 2 of tls.crt is damaged");
        assertInvalid(certificate, server.key().substring(0, 100), "tls.key is damaged");
        assertInvalid(authority.certificate() + certificate, server.key(), "the server's own comes first");
        authority.write("key.pem", server.key());
        for (String form : List.of("pkey", "ec")) {
            String encrypted = authority.openssl(form + " -in key.pem -aes128 -passout pass:secret");
            assertInvalid(certificate, encrypted, "tls.key is encrypted");
        }
    }

    private static void assertInvalid(String certificate, String key, String problem) {
        assertThatThrownBy(() -> Authenticators.create(
                        new Authentication(Authentication.Type.None, null, null, null),
                        RouterCredentials.NONE.withCertificate(certificate, key),
                        null,
                        Clock.systemUTC()))
                .isInstanceOf(InvalidManifestException.class)
                .hasMessageStartingWith("spec.tls.secretName: ")
                .hasMessageContaining(problem);
    }
}
