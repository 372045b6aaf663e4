package kraftlet.exporter.web.security;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;

/** Names a secret by a salted hash, so that it need not stay in memory and comparing two names leaks nothing. */
final class Fingerprints {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final byte[] salt = new byte[16];

    Fingerprints() {
        RANDOM.nextBytes(salt);
    }

    String of(byte[] secret) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(salt);
            return HexFormat.of().formatHex(digest.digest(secret));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
