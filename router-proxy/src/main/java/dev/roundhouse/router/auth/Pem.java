package dev.roundhouse.router.auth;

import com.google.common.base.CharMatcher;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** One block of a PEM file. */
record Pem(String label, String body) {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)(?:-----END \\1-----|\\z)", Pattern.DOTALL);

    /** Text between blocks is passed over. A block that was cut short is kept, so that it fails to decode. */
    static List<Pem> blocks(String text) {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Pem(block.group(1), block.group(2)))
                .toList();
    }

    static List<X509Certificate> certificates(String text, String field, String file) {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            for (Pem block : blocks(text)) {
                if (block.label().equals("CERTIFICATE")) {
                    certificates.add((X509Certificate) CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(block.decode())));
                }
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw new InvalidManifestException(
                    field, "certificate " + (certificates.size() + 1) + " of " + file + " is damaged");
        }
        if (certificates.isEmpty()) {
            throw new InvalidManifestException(field, file + " holds no PEM certificate");
        }
        return List.copyOf(certificates);
    }

    byte[] decode() {
        return Base64.getDecoder().decode(CharMatcher.whitespace().removeFrom(body));
    }

    @Override
    public String toString() {
        return label;
    }
}
