package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Checks basic auth. bcrypt is slow by design, so few checks may wait, and each user's accepted password is remembered:
 * a flood of wrong passwords neither delays nor evicts a scraper that has logged in.
 */
final class Passwords {
    static final int MAX_WAITING = 16;

    private static final String SCHEME = "Basic ";
    // Like the toolkit's and htpasswd's bcrypt, this reads only the first 72 bytes of a password.
    private static final BCrypt.Verifyer BCRYPT =
            BCrypt.verifyer(BCrypt.Version.VERSION_2A, LongPasswordStrategies.truncate(BCrypt.Version.VERSION_2A));
    private static final SecureRandom RANDOM = new SecureRandom();

    enum Verdict {
        ACCEPTED,
        REFUSED,
        BUSY
    }

    private final Map<String, String> hashes;
    private final byte[] salt = new byte[16];
    private final Map<String, String> acceptedByUser = new HashMap<>();
    private final Map<String, CompletableFuture<Verdict>> waiting = new HashMap<>();

    Passwords(Map<String, String> hashes) {
        this.hashes = hashes;
        RANDOM.nextBytes(salt);
    }

    CompletableFuture<Verdict> check(@Nullable String authorization, Executor worker) {
        byte[] credentials = decode(authorization);
        for (int colon = 0; colon < credentials.length; colon++) {
            if (credentials[colon] == ':') {
                return check(
                        new String(credentials, 0, colon, UTF_8),
                        Arrays.copyOfRange(credentials, colon + 1, credentials.length),
                        fingerprint(credentials),
                        worker);
            }
        }
        return completedFuture(Verdict.REFUSED);
    }

    private synchronized CompletableFuture<Verdict> check(
            String user, byte[] password, String fingerprint, Executor worker) {
        if (fingerprint.equals(acceptedByUser.get(user))) {
            return completedFuture(Verdict.ACCEPTED);
        }
        CompletableFuture<Verdict> verdict = waiting.get(fingerprint);
        if (verdict != null) {
            return verdict;
        }
        if (waiting.size() >= MAX_WAITING) {
            return completedFuture(Verdict.BUSY);
        }
        verdict = CompletableFuture.supplyAsync(() -> verify(user, password, fingerprint), worker);
        waiting.put(fingerprint, verdict);
        return verdict;
    }

    private Verdict verify(String user, byte[] password, String fingerprint) {
        boolean accepted = false;
        try {
            // An unknown user costs as much as a known one, so that timing gives no names away.
            String hash = hashes.getOrDefault(user, Collections.max(hashes.values()));
            accepted = BCRYPT.verify(password, hash.getBytes(UTF_8)).verified && hashes.containsKey(user);
            return accepted ? Verdict.ACCEPTED : Verdict.REFUSED;
        } finally {
            synchronized (this) {
                waiting.remove(fingerprint);
                if (accepted) {
                    acceptedByUser.put(user, fingerprint);
                }
            }
        }
    }

    private static byte[] decode(@Nullable String authorization) {
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            return new byte[0];
        }
        try {
            return Base64.getDecoder()
                    .decode(authorization.substring(SCHEME.length()).strip());
        } catch (IllegalArgumentException e) {
            return new byte[0];
        }
    }

    /** Salted, so that no password stays in memory and comparing fingerprints leaks nothing. */
    private String fingerprint(byte[] credentials) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(salt);
            return HexFormat.of().formatHex(digest.digest(credentials));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
