package dev.roundhouse.api.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * How the operator reaches a running coordinator or router: it POSTs a sealed request to {@link #PATH} on
 * {@link #PORT}, and gets a sealed report back. Sealing is AES-GCM under a key derived from the pod's shared secret,
 * so a message can be neither read nor forged on the way, with no certificate to manage. A replayed request can't
 * bring back old settings, because a receiver only takes those of a higher revision than it has.
 */
public final class LiveChannel {
    public static final int PORT = 9080;
    public static final String PATH = "/live";

    /** Answers an unsealed GET on the same port with 200 while the pod should get traffic, and 503 otherwise. */
    public static final String READY_PATH = "/ready";

    /** A driver answers an unsealed GET here with 200, from before it is ready. */
    public static final String ALIVE_PATH = "/alive";

    /** The environment variable from which a pod takes its shared secret. */
    public static final String SECRET_VARIABLE = "ROUNDHOUSE_SHARED_SECRET";

    /** Twice the size of the largest Secret, where settings are stored. */
    public static final int MAX_MESSAGE_BYTES = 2 << 20;

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final String REPLY_LABEL = "reply to ";
    private static final byte[] NOTHING = {};
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;

    public LiveChannel(String sharedSecret) {
        key = new SecretKeySpec(Digests.keyed(sharedSecret, "live channel"), "AES");
    }

    public byte[] seal(Record message) {
        return new Sealer(message.getClass().getSimpleName())
                .last(Json.write(message).getBytes(UTF_8));
    }

    /** In URL-safe base64, for a header. */
    public String sealAsText(Record message) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(seal(message));
    }

    /** Begins an answer of any length, which opens only as the answer to the request with that nonce. */
    public Sealer reply(String requestNonce) {
        return new Sealer(REPLY_LABEL + requestNonce);
    }

    /**
     * Opens a message.
     *
     * @throws GeneralSecurityException if it was altered, or sealed under another secret or as another type
     */
    public <T extends Record> T open(byte[] message, Class<T> type) throws GeneralSecurityException {
        return Json.read(new String(open(message, type.getSimpleName()), UTF_8), type);
    }

    public <T extends Record> T openText(String message, Class<T> type) throws GeneralSecurityException {
        try {
            return open(Base64.getUrlDecoder().decode(message), type);
        } catch (IllegalArgumentException e) {
            throw new GeneralSecurityException("The text is not a sealed message", e);
        }
    }

    public byte[] openReply(byte[] message, String requestNonce) throws GeneralSecurityException {
        return open(message, REPLY_LABEL + requestNonce);
    }

    private byte[] open(byte[] message, String label) throws GeneralSecurityException {
        if (message.length < NONCE_BYTES + TAG_BITS / 8) {
            throw new GeneralSecurityException("The message is not sealed");
        }
        return cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(message, NONCE_BYTES), label)
                .doFinal(message, NONCE_BYTES, message.length - NONCE_BYTES);
    }

    private Cipher cipher(int mode, byte[] nonce, String label) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(label.getBytes(UTF_8));
        return cipher;
    }

    /** Seals one message piece by piece. What the calls return, joined, is the sealed message. */
    public final class Sealer {
        private final Cipher cipher;
        private byte[] unsent = new byte[NONCE_BYTES];

        private Sealer(String label) {
            RANDOM.nextBytes(unsent);
            try {
                cipher = cipher(Cipher.ENCRYPT_MODE, unsent, label);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        public byte[] next(byte[] piece) {
            return afterNonce(requireNonNullElse(cipher.update(piece), NOTHING));
        }

        public byte[] last(byte[] piece) {
            try {
                return afterNonce(cipher.doFinal(piece));
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        private byte[] afterNonce(byte[] sealed) {
            byte[] start = unsent;
            unsent = NOTHING;
            return start.length == 0
                    ? sealed
                    : ByteBuffer.allocate(start.length + sealed.length)
                            .put(start)
                            .put(sealed)
                            .array();
        }
    }
}
