package kraftlet.exporter.source;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.OAuthTokenProvider;
import io.vertx.core.Vertx;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The bearer token, read anew on a worker thread. Left to itself, fabric8 reads files and runs plugins on the event loop. */
final class Credentials implements OAuthTokenProvider {
    private static final Logger LOG = LoggerFactory.getLogger(Credentials.class);

    private final Vertx vertx;
    private final ClusterConfig cluster;
    private final AtomicBoolean refreshing = new AtomicBoolean();
    private volatile String token;

    Credentials(Vertx vertx, ClusterConfig cluster, Config loaded) {
        this.vertx = vertx;
        this.cluster = cluster;
        this.token = tokenOf(loaded);
    }

    @Override
    public String getToken() {
        return token;
    }

    void refresh() {
        if (refreshing.compareAndSet(false, true)) {
            vertx.executeBlocking(() -> tokenOf(cluster.load()), false)
                    .onSuccess(fresh -> token = fresh)
                    // The old token may still work; if it does not, the refused requests are logged.
                    .onFailure(e -> LOG.debug("Keeping the old token: {}", e.getMessage()))
                    .onComplete(unused -> refreshing.set(false));
        }
    }

    private static String tokenOf(Config config) {
        return requireNonNullElse(config.getOauthToken(), requireNonNullElse(config.getAutoOAuthToken(), ""))
                .strip();
    }
}
