package dev.roundhouse.operator.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.bouncycastle.util.io.pem.PemWriter;

/** Makes certificates and their keys, in PEM. Keys are RSA, because Trino serves this one beside an RSA one of its own. */
final class KeyPairs {
    /** For clocks that are behind the operator's. */
    private static final Duration BACKDATING = Duration.ofHours(1);

    private static final SecureRandom RANDOM = new SecureRandom();

    record Certified(String certificate, String key) {
        @Override
        public String toString() {
            return "Certified";
        }
    }

    private KeyPairs() {}

    static Certified authority(Instant now, Duration lifetime) throws GeneralSecurityException, IOException {
        KeyPair keys = generate();
        X500Name name = new X500Name("CN=Roundhouse CA " + Long.toHexString(RANDOM.nextLong()));
        X509v3CertificateBuilder builder = builder(name, name, keys.getPublic(), now, lifetime)
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
        return sign(builder, keys, keys.getPrivate());
    }

    static Certified server(Certified authority, List<String> hosts, Instant now, Duration lifetime)
            throws GeneralSecurityException, IOException {
        KeyPair keys = generate();
        X509Certificate issuer = parse(authority.certificate());
        GeneralName[] names = hosts.stream()
                .map(host -> new GeneralName(
                        InetAddresses.isInetAddress(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        X509v3CertificateBuilder builder = builder(
                        X500Name.getInstance(issuer.getSubjectX500Principal().getEncoded()),
                        new X500Name("CN=Roundhouse"),
                        keys.getPublic(),
                        now,
                        lifetime)
                .addExtension(
                        Extension.authorityKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createAuthorityKeyIdentifier(issuer.getPublicKey()))
                .addExtension(
                        Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature | KeyUsage.keyEncipherment))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names));
        byte[] issuerKey =
                new PemReader(new StringReader(authority.key())).readPemObject().getContent();
        return sign(builder, keys, KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(issuerKey)));
    }

    static X509Certificate parse(String pem) throws GeneralSecurityException {
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(pem.getBytes(UTF_8)));
    }

    private static KeyPair generate() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048, RANDOM);
        return generator.generateKeyPair();
    }

    private static X509v3CertificateBuilder builder(
            X500Name issuer, X500Name subject, PublicKey key, Instant now, Duration lifetime)
            throws GeneralSecurityException, IOException {
        return new JcaX509v3CertificateBuilder(
                        issuer,
                        new BigInteger(127, RANDOM),
                        Date.from(now.minus(BACKDATING)),
                        Date.from(now.plus(lifetime)),
                        subject,
                        key)
                .addExtension(
                        Extension.subjectKeyIdentifier,
                        false,
                        new JcaX509ExtensionUtils().createSubjectKeyIdentifier(key));
    }

    private static Certified sign(X509v3CertificateBuilder builder, KeyPair keys, PrivateKey issuerKey)
            throws GeneralSecurityException, IOException {
        try {
            byte[] certificate = builder.build(new JcaContentSignerBuilder("SHA256withRSA").build(issuerKey))
                    .getEncoded();
            return new Certified(
                    pem("CERTIFICATE", certificate),
                    pem("PRIVATE KEY", keys.getPrivate().getEncoded()));
        } catch (OperatorCreationException e) {
            throw new GeneralSecurityException(e);
        }
    }

    private static String pem(String type, byte[] content) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(type, content));
        }
        return text.toString();
    }
}
