package dev.roundhouse.operator.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GeneratedCertificateTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
    private static final List<String> HOSTS = List.of("router.sql.svc", "192.0.2.7");
    private static final GeneratedCertificate FIRST = GeneratedCertificate.renew(Map.of(), HOSTS, NOW);

    @Test
    void namesItsHostsAndIsSignedByItsAuthority() throws GeneralSecurityException {
        X509Certificate certificate = KeyPairs.parse(FIRST.certificate());

        certificate.verify(KeyPairs.parse(FIRST.authority()).getPublicKey());
        assertThat(certificate.getSubjectAlternativeNames())
                .containsExactly(List.of(2, "router.sql.svc"), List.of(7, "192.0.2.7"));
    }

    @Test
    void staysUntilItIsDueOrItsHostsChangeAndThenKeepsItsAuthority() throws GeneralSecurityException {
        assertThat(GeneratedCertificate.renew(FIRST.values(), HOSTS, NOW.plus(Duration.ofDays(100))))
                .isEqualTo(FIRST);

        for (GeneratedCertificate renewed : List.of(
                GeneratedCertificate.renew(FIRST.values(), HOSTS, NOW.plus(Duration.ofDays(130))),
                GeneratedCertificate.renew(FIRST.values(), List.of("sql.example.com"), NOW))) {
            assertThat(renewed.certificate()).isNotEqualTo(FIRST.certificate());
            assertThat(renewed.authority()).isEqualTo(FIRST.authority());
            KeyPairs.parse(renewed.certificate())
                    .verify(KeyPairs.parse(FIRST.authority()).getPublicKey());
        }
    }
}
