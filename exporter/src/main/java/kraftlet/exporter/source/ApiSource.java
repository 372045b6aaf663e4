package kraftlet.exporter.source;

import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.source.kubeconfig.Credentials;
import kraftlet.exporter.source.live.ApiClient;
import kraftlet.exporter.source.live.Reflectors;
import kraftlet.exporter.source.live.Timeouts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A live cluster. All reading happens on one event loop of the application's Vertx, which many sources can share. */
public final class ApiSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(ApiSource.class);

    private final Credentials credentials;
    private final ApiClient client;
    private final Reflectors reflectors;

    /**
     * Sends nothing yet. It runs the kubeconfig's credential plugin, if there is one, on the calling thread.
     *
     * @throws BadInputException if no cluster is configured, or its configuration is unusable
     */
    public ApiSource(Vertx vertx, ClusterConfig cluster, String userAgent, Clock clock) {
        this(vertx, cluster, userAgent, clock, Timeouts.DEFAULT);
    }

    public ApiSource(Vertx vertx, ClusterConfig cluster, String userAgent, Clock clock, Timeouts timeouts) {
        credentials = Credentials.load(cluster.kubeconfig(), cluster.context(), clock, timeouts.plugin());
        client = new ApiClient(vertx, credentials, userAgent, timeouts);
        reflectors = new Reflectors(client, clock);
    }

    /** The API server's address. */
    public String server() {
        return credentials.endpoint().server().toString();
    }

    /** The kubeconfig's context, which was fixed when this source was made. Empty in a pod. */
    public Optional<String> context() {
        return credentials.context();
    }

    public ApiClient client() {
        return client;
    }

    /** The version in which the cluster serves the resource, as far as is known. */
    public String version(ApiResource resource) {
        return reflectors.version(resource);
    }

    /** Lists, then watches, and retries for ever. */
    @Override
    public void follow() {
        LOG.info("Reading the cluster at {}", server());
        reflectors.start(false);
    }

    /** Lists each resource once. A page that is throttled is asked for again; any other failure shows in the snapshot. */
    public void listOnce() {
        reflectors.start(true);
    }

    /**
     * Whether a snapshot taken from now on is as whole as is worth waiting for: every resource has answered, or the
     * supplementary ones have had ten seconds more than the others.
     */
    public boolean isListed() {
        return reflectors.isListed();
    }

    /** How many objects have been listed so far, finished lists or not. */
    public long objectsRead() {
        return reflectors.objectsRead();
    }

    @Override
    public Snapshot snapshot(Instant now) {
        return reflectors.snapshot(now);
    }

    @Override
    public void close() {
        reflectors.close();
    }
}
