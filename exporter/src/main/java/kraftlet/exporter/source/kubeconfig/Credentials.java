package kraftlet.exporter.source.kubeconfig;

import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The credentials for one server. The context and its endpoint are fixed at the start. The files are read again as
 * tokens and certificates rotate, but nothing is taken from them while they name another endpoint.
 */
public final class Credentials {
    private static final Logger LOG = LoggerFactory.getLogger(Credentials.class);
    private static final Duration REREAD_EVERY = Duration.ofMinutes(1);

    // Every resource's requests are refused together. These keep that from becoming a run of the plugin for each.
    private static final Duration SHORTEST_GAP = Duration.ofSeconds(1);
    private static final Duration PLUGIN_GAP = Duration.ofSeconds(5);

    private final @Nullable String context;
    private final Supplier<Profile> files;
    private final Endpoint endpoint;
    private final Clock clock;
    private final Duration pluginLimit;

    // For the thread that loads, of which there is one at a time.
    private @Nullable Issued issued;
    private Profile issuedFor;
    private boolean moved;

    // Guarded by this.
    private Access access;
    private CompletableFuture<Access> latest;
    private Instant loaded;
    private Instant due;
    private Duration gap = SHORTEST_GAP;
    private boolean refused;

    @SuppressWarnings("SystemConsoleNull") // Java 17 has no other way to ask for a terminal.
    private Credentials(
            @Nullable String context, Profile first, Supplier<Profile> files, Clock clock, Duration pluginLimit) {
        this.context = context;
        this.files = files;
        this.clock = clock;
        this.pluginLimit = pluginLimit;
        endpoint = first.endpoint();
        issuedFor = first;
        access = resolve(first, System.console() != null);
        latest = CompletableFuture.completedFuture(access);
        loaded = clock.instant();
        due = Times.earlier(loaded.plus(REREAD_EVERY), access.expires());
    }

    /**
     * Reads files and may run a plugin, on the calling thread.
     *
     * @throws BadInputException if no cluster is configured, or its configuration is unusable
     */
    public static Credentials load(@Nullable Path file, @Nullable String context, Clock clock, Duration pluginLimit) {
        Kubeconfig kubeconfig = Kubeconfig.read(file);
        if (!kubeconfig.exists() && (context != null || !InCluster.isConfigured())) {
            throw Kubeconfig.notFound(context == null ? " and this is not a pod" : " for --context");
        }
        String name = kubeconfig.exists() ? kubeconfig.choose(context) : null;
        try {
            return name == null
                    ? new Credentials(null, InCluster.profile(), InCluster::profile, clock, pluginLimit)
                    : new Credentials(
                            name,
                            kubeconfig.profile(name),
                            () -> kubeconfig.reread().profile(name),
                            clock,
                            pluginLimit);
        } catch (BadInputException e) {
            throw new BadInputException(
                    (name == null ? "the in-cluster configuration" : kubeconfig) + ": " + e.getMessage(), e);
        }
    }

    /** Empty in a pod. */
    public Optional<String> context() {
        return Optional.ofNullable(context);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /** The last that was loaded, whether or not it is due to be renewed. */
    public synchronized Access last() {
        return access;
    }

    /** Never blocks. It fails if the credentials have expired or were refused, and no new ones can be had. */
    public synchronized CompletableFuture<Access> get() {
        Instant now = clock.instant();
        if (latest.isDone() && !now.isBefore(due) && !now.isBefore(loaded.plus(gap))) {
            boolean discard = refused;
            refused = false;
            latest = CompletableFuture.supplyAsync(() -> reload(discard), Credentials::inBackground);
        }
        return latest;
    }

    /** The server answered 401 to a request with these. */
    public synchronized void refused(Access used) {
        if (used.equals(access) && latest.isDone()) {
            refused = true;
            due = Instant.MIN;
        }
    }

    private Access reload(boolean wasRefused) {
        Access old = last();
        boolean usable = !wasRefused && clock.instant().isBefore(old.expires());
        try {
            Profile profile = pinned(files.get());
            if (wasRefused) {
                issued = null;
            }
            Access fresh = resolve(profile, false);
            boolean reissued = wasRefused && issued != null;
            settle(
                    fresh,
                    Times.earlier(clock.instant().plus(REREAD_EVERY), fresh.expires()),
                    reissued ? PLUGIN_GAP : SHORTEST_GAP);
            return fresh;
        } catch (RuntimeException e) {
            LOG.debug("Cannot renew the credentials: {}", e.getMessage());
            settle(old, Instant.MIN, PLUGIN_GAP);
            if (usable) {
                return old;
            }
            throw new BadInputException(
                    (wasRefused ? "HTTP 401, and " : "the credentials have expired, and ") + e.getMessage());
        }
    }

    private synchronized void settle(Access now, Instant next, Duration atLeast) {
        access = now;
        loaded = clock.instant();
        due = next;
        gap = atLeast;
    }

    private Profile pinned(Profile profile) {
        boolean was = moved;
        moved = !profile.endpoint().equals(endpoint);
        if (!moved) {
            return profile;
        }
        String problem = "the configuration no longer leads to " + endpoint;
        if (!was) {
            LOG.warn("Keeping the credentials that were last read: {}. Restart to follow it", problem);
        }
        throw new BadInputException(problem);
    }

    private Access resolve(Profile profile, boolean terminal) {
        Access.Tls tls = profile.tls();
        String authorization = profile.authorization();
        List<Map.Entry<String, String>> headers = new ArrayList<>(profile.impersonation());
        Instant expires = Instant.MAX;
        boolean hasPlugin =
                profile.user().get("exec").exists() && tls.certificate().isEmpty();
        if (authorization.isEmpty()
                && (hasPlugin || profile.user().get("auth-provider").exists())) {
            Issued given = issue(profile, hasPlugin, terminal);
            authorization = given.token().isEmpty() ? "" : "Bearer " + given.token();
            tls = given.key().isEmpty()
                    ? tls
                    : new Access.Tls(tls.authorities(), tls.insecure(), given.certificate(), given.key());
            expires = given.expires();
        }
        // The HTTP client would refuse it too, but with a message that quotes it.
        if (authorization.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw new BadInputException("the token holds a line break or a character that is not ASCII");
        }
        if (!authorization.isEmpty()) {
            headers.add(Map.entry("Authorization", authorization));
        }
        return new Access(tls, List.copyOf(headers), !profile.cluster().flag("disable-compression"), expires);
    }

    /** What was issued is kept until it expires, is refused, or its configuration changes. */
    private Issued issue(Profile profile, boolean hasPlugin, boolean terminal) {
        Instant now = clock.instant();
        if (issued == null || !now.isBefore(issued.expires()) || !profile.equals(issuedFor)) {
            issued = hasPlugin
                    ? new ExecPlugin(profile).run(pluginLimit, terminal)
                    : new AuthProvider(profile).token(now, pluginLimit);
            issuedFor = profile;
        }
        return issued;
    }

    /** On a thread of its own, not a pool's, so that one cluster's slow plugin holds up no other. */
    static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "credentials");
        thread.setDaemon(true);
        thread.start();
    }
}
