package kraftlet.exporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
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

    private final Map<String, String> hashes;
    private final Fingerprints fingerprints = new Fingerprints();
    private final Map<String, String> acceptedByUser = new HashMap<>();
    private final Map<String, CompletableFuture<Admittance>> waiting = new HashMap<>();

    Passwords(Map<String, String> hashes) {
        this.hashes = hashes;
    }

    CompletableFuture<Admittance> check(@Nullable String authorization, Executor worker) {
        byte[] credentials = decode(authorization);
        for (int colon = 0; colon < credentials.length; colon++) {
            if (credentials[colon] == ':') {
                return check(
                        new String(credentials, 0, colon, UTF_8),
                        Arrays.copyOfRange(credentials, colon + 1, credentials.length),
                        fingerprints.of(credentials),
                        worker);
            }
        }
        return completedFuture(Admittance.REFUSED);
    }

    private synchronized CompletableFuture<Admittance> check(
            String user, byte[] password, String fingerprint, Executor worker) {
        if (fingerprint.equals(acceptedByUser.get(user))) {
            return completedFuture(Admittance.ACCEPTED);
        }
        CompletableFuture<Admittance> answer = waiting.get(fingerprint);
        if (answer != null) {
            return answer;
        }
        if (waiting.size() >= MAX_WAITING) {
            return completedFuture(Admittance.BUSY);
        }
        answer = CompletableFuture.supplyAsync(() -> verify(user, password, fingerprint), worker);
        waiting.put(fingerprint, answer);
        return answer;
    }

    private Admittance verify(String user, byte[] password, String fingerprint) {
        boolean accepted = false;
        try {
            // An unknown user costs as much as a known one, so that timing gives no names away.
            String hash = hashes.getOrDefault(user, Collections.max(hashes.values()));
            accepted = BCRYPT.verify(password, hash.getBytes(UTF_8)).verified && hashes.containsKey(user);
            return accepted ? Admittance.ACCEPTED : Admittance.REFUSED;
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
}
