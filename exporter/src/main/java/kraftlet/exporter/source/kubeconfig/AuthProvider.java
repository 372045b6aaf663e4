package kraftlet.exporter.source.kubeconfig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fabric8.kubernetes.api.model.AuthProviderConfig;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.utils.OpenIDConnectionUtils;
import io.fabric8.kubernetes.client.vertx5.Vertx5HttpClientFactory;
import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.decode.Tree;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** A kubeconfig's auth-provider. An expired OIDC token is renewed with its issuer, by fabric8. */
final class AuthProvider {
    private static final Logger LOG = LoggerFactory.getLogger(AuthProvider.class);
    private static final String ID_TOKEN = "id-token";
    private static final String REFRESH_TOKEN = "refresh-token";
    private static final String AUTHORITY = "idp-certificate-authority";

    private final Profile profile;
    private final String name;
    private final Tree config;
    private final Map<String, String> settings = new HashMap<>();

    AuthProvider(Profile profile) {
        this.profile = profile;
        Tree provider = profile.user().get("auth-provider");
        name = provider.text("name");
        config = provider.get("config");
        config.keys().forEach(key -> settings.put(key, config.text(key)));
        settings.values().removeIf(String::isEmpty);
    }

    Issued token(Instant now, Duration limit) {
        String token = settings.getOrDefault(ID_TOKEN, settings.getOrDefault("access-token", ""));
        if (!name.equals("oidc") || !settings.containsKey(REFRESH_TOKEN)) {
            return new Issued(token, "", "", Instant.MAX);
        }
        String valid = expiry(token).isAfter(now) ? token : renew(token, limit);
        return new Issued(valid, "", "", expiry(valid));
    }

    private static Instant expiry(String jwt) {
        try {
            byte[] claims = Base64.getUrlDecoder().decode(jwt.split("\\.", -1)[1]);
            return Instant.ofEpochSecond(
                    JsonMapper.shared().readTree(claims).path("exp").asLong());
        } catch (RuntimeException notAJwt) {
            return Instant.EPOCH;
        }
    }

    private String renew(String expired, Duration limit) {
        String authority = Profile.pem(config, AUTHORITY, profile.userFile());
        String trusted = authority.isEmpty() ? profile.tls().authorities() : authority;
        settings.put(AUTHORITY + "-data", Base64.getEncoder().encodeToString(trusted.getBytes(ISO_8859_1)));
        // fabric8 leaves the new tokens here. Given the file, it would erase the refresh token if the issuer sends
        // none.
        Config result = Config.empty();
        result.setAuthProvider(new AuthProviderConfig(new HashMap<>(), name));
        String problem = "the OIDC issuer " + settings.get("idp-issuer-url") + " did not renew the expired id-token";
        try {
            String token = OpenIDConnectionUtils.resolveOIDCTokenFromAuthConfig(
                            result, settings, new Vertx5HttpClientFactory().newBuilder())
                    .get(limit.toMillis(), TimeUnit.MILLISECONDS);
            if (token == null || token.equals(expired)) {
                throw new BadInputException(problem);
            }
            save(result.getAuthProvider().getConfig());
            return token;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BadInputException(problem, e);
        } catch (ExecutionException | TimeoutException | RuntimeException e) {
            throw new BadInputException(problem, e);
        }
    }

    /** As kubectl does, because an issuer may take each refresh token only once. */
    private void save(Map<String, String> tokens) {
        tokens.values().removeIf(value -> value == null || value.isEmpty());
        File file = profile.userFile().toFile();
        try {
            // Sources of a fleet renew side by side, and share the file.
            synchronized (AuthProvider.class) {
                var kubeconfig = KubeConfigUtils.parseConfig(file);
                kubeconfig.getUsers().stream()
                        .filter(user -> profile.userName().equals(user.getName()))
                        .forEach(user ->
                                user.getUser().getAuthProvider().getConfig().putAll(tokens));
                KubeConfigUtils.persistKubeConfigIntoFile(kubeconfig, file);
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("Cannot save the renewed OIDC tokens in {}", file);
        }
    }
}
