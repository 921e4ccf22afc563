package dev.roundhouse.router.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate authority, run by the openssl program, so that the files are those that people really have. */
public final class TestAuthority {
    private static final String CONFIGURATION = """
            [req]
            distinguished_name = name
            [name]
            [authority]
            basicConstraints = critical, CA:true
            keyUsage = critical, keyCertSign
            subjectKeyIdentifier = hash
            [server]
            subjectAltName = DNS:localhost, IP:127.0.0.1
            keyUsage = critical, digitalSignature
            extendedKeyUsage = serverAuth
            authorityKeyIdentifier = keyid
            """;

    /** A certificate for localhost and 127.0.0.1, and its key, in PEM. */
    public record Server(String certificate, String key) {}

    private final Path folder;

    /** Keeps its files in a new folder under the given one. */
    public TestAuthority(Path parent) {
        try {
            folder = Files.createTempDirectory(parent, "authority-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write("openssl.cnf", CONFIGURATION);
        write("ca.key", openssl("ecparam -name prime256v1 -genkey"));
        write(
                "ca.crt",
                openssl("req -x509 -config openssl.cnf -extensions authority -days 2 -key ca.key -subj /CN="
                        + folder.getFileName()));
    }

    public Path certificateFile() {
        return folder.resolve("ca.crt");
    }

    public String certificate() {
        return openssl("x509 -in ca.crt");
    }

    public Server issue() {
        return issue(openssl("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256"));
    }

    synchronized Server issue(String key) {
        write("server.key", key);
        write("server.csr", openssl("req -new -config openssl.cnf -key server.key -subj /CN=localhost"));
        String certificate = openssl("x509 -req -in server.csr -CA ca.crt -CAkey ca.key -CAcreateserial -days 2"
                + " -extfile openssl.cnf -extensions server");
        return new Server(certificate, key);
    }

    /** For a client that trusts this authority alone. */
    public SSLContext clientContext() {
        try {
            X509Certificate own = Pem.certificates(certificate(), "", "ca.crt").getFirst();
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setCertificateEntry("authority", own);
            TrustManagerFactory managers = TrustManagerFactory.getInstance("PKIX");
            managers.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    String openssl(String arguments) {
        try {
            Path errors = folder.resolve("errors.txt");
            Process process = new ProcessBuilder(Splitter.on(' ').splitToList("openssl " + arguments))
                    .directory(folder.toFile())
                    .redirectError(errors.toFile())
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("openssl " + arguments + ": " + Files.readString(errors));
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException("These tests need the openssl program", e);
        }
    }

    void write(String name, String text) {
        try {
            Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
