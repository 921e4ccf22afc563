package dev.roundhouse.router.auth;

import com.google.common.primitives.Bytes;
import dev.roundhouse.router.manifest.InvalidManifestException;
import java.io.IOException;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;

/** A certificate chain and the private key of its first certificate. */
public record TlsPair(List<X509Certificate> chain, PrivateKey key) {
    private static final String FIELD = "spec.tls.secretName";
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

    // The DER of version 0, and of the identifiers rsaEncryption with its null parameter and ecPublicKey.
    private static final String VERSION = "020100";
    private static final String RSA = "06092a864886f70d0101010500";
    private static final String EC = "06072a8648ce3d0201";
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;

    /**
     * Dates are not checked: an expired certificate must not hold up an edit of the rules.
     *
     * @throws InvalidManifestException unless both are PEM and belong together
     */
    public static TlsPair read(String certificates, String key) {
        List<X509Certificate> chain = Pem.certificates(certificates, FIELD, "tls.crt").stream()
                .distinct()
                .toList();
        for (int next = 1; next < chain.size(); next++) {
            if (!chain.get(next - 1)
                    .getIssuerX500Principal()
                    .equals(chain.get(next).getSubjectX500Principal())) {
                throw invalid("certificate " + (next + 1)
                        + " of tls.crt did not issue the one before it; the server's own comes first");
            }
        }
        return new TlsPair(chain, privateKey(keyBlock(key), chain.getFirst().getPublicKey()));
    }

    /** The pair as a TLS server takes it, whichever form the key had. */
    public KeyManagerFactory keyManagers() {
        try {
            char[] password = "in memory".toCharArray();
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("router", key, password, chain.toArray(X509Certificate[]::new));
            KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            managers.init(store, password);
            return managers;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return chain.getFirst().getSubjectX500Principal().getName();
    }

    private static Pem keyBlock(String text) {
        List<Pem> keys = Pem.blocks(text).stream()
                .filter(block -> block.label().endsWith("PRIVATE KEY"))
                .toList();
        if (keys.size() != 1) {
            throw invalid("tls.key must hold one PEM private key, and holds " + keys.size());
        }
        Pem key = keys.getFirst();
        if (key.label().startsWith("ENCRYPTED") || key.body().contains("Proc-Type:")) {
            throw invalid("tls.key is encrypted; store it without a passphrase");
        }
        return key;
    }

    private static PrivateKey privateKey(Pem block, PublicKey certified) {
        String algorithm = SIGNATURES.get(certified.getAlgorithm());
        if (algorithm == null) {
            throw invalid("tls.crt is for a " + certified.getAlgorithm() + " key; use RSA, ECDSA or Ed25519");
        }
        try {
            PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(pkcs8(block, certified)));
            Signature signature = Signature.getInstance(algorithm);
            signature.initSign(key);
            signature.update(certified.getEncoded());
            byte[] proof = signature.sign();
            signature.initVerify(certified);
            signature.update(certified.getEncoded());
            if (!signature.verify(proof)) {
                throw invalid("tls.key is not the key of the first certificate in tls.crt");
            }
            return key;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw invalid("tls.key is damaged, or is not the key of the first certificate in tls.crt");
        }
    }

    /** The JDK reads only PKCS#8, which is PKCS#1 or SEC1 in an envelope that names the algorithm. */
    private static byte[] pkcs8(Pem block, PublicKey certified) throws GeneralSecurityException, IOException {
        HexFormat hex = HexFormat.of();
        byte[] algorithm;
        if (block.label().equals("RSA PRIVATE KEY")) {
            algorithm = hex.parseHex(RSA);
        } else if (block.label().equals("EC PRIVATE KEY") && certified instanceof ECPublicKey elliptic) {
            AlgorithmParameters curve = AlgorithmParameters.getInstance("EC");
            curve.init(elliptic.getParams());
            algorithm = Bytes.concat(hex.parseHex(EC), curve.getEncoded());
        } else {
            return block.decode();
        }
        return der(
                SEQUENCE,
                Bytes.concat(hex.parseHex(VERSION), der(SEQUENCE, algorithm), der(OCTET_STRING, block.decode())));
    }

    private static byte[] der(int tag, byte[] content) {
        int size = content.length;
        byte[] head;
        if (size < 0x80) {
            head = new byte[] {(byte) tag, (byte) size};
        } else if (size < 0x100) {
            head = new byte[] {(byte) tag, (byte) 0x81, (byte) size};
        } else {
            head = new byte[] {(byte) tag, (byte) 0x82, (byte) (size >> 8), (byte) size};
        }
        return Bytes.concat(head, content);
    }

    private static InvalidManifestException invalid(String problem) {
        return new InvalidManifestException(FIELD, problem);
    }
}
