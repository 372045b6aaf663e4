package kraftlet.exporter.app;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.otlp.OtlpPush;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.publish.EventPublisher;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.Source;
import kraftlet.exporter.source.dump.ManifestReader;
import kraftlet.exporter.source.live.ApiClient;
import kraftlet.exporter.web.WebServer;
import kraftlet.exporter.web.security.Reviews;
import kraftlet.exporter.web.security.WebSecurity;
import org.jspecify.annotations.Nullable;

/** One running exporter, wired by hand. It holds no global state, so several can run in one JVM. */
public final class Application implements AutoCloseable {
    public static final int DEFAULT_MAX_SERIES = 5000;
    public static final String USER_AGENT = "kraftlet-exporter/" + Build.VERSION;

    private static final Duration REVIEW_TIMEOUT = Duration.ofSeconds(5);

    /** How to start it. By default it listens on a free loopback port, and pushes nothing. */
    public static final class Builder {
        private final Function<Vertx, ? extends Source> source;
        private Provenance provenance = Provenance.UNNAMED;
        private Clock clock = Clock.systemUTC();
        private Diagnosis diagnosis = Diagnosis.DEFAULT;
        private InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        private WebSecurity security = WebSecurity.none();
        private boolean kubernetesAuth;
        private @Nullable InetSocketAddress localAddress;
        private int maxSeries = DEFAULT_MAX_SERIES;
        private Map<String, String> environment = Map.of();
        private EventPublisher.@Nullable Rates eventRates;
        private Duration minPause = Throttle.DEFAULT_MIN_PAUSE;

        private Builder(Function<Vertx, ? extends Source> source) {
            this.source = source;
        }

        public Builder provenance(Provenance value) {
            provenance = value;
            return this;
        }

        public Builder clock(Clock value) {
            clock = value;
            return this;
        }

        public Builder diagnosis(Diagnosis value) {
            diagnosis = value;
            return this;
        }

        public Builder address(InetSocketAddress value) {
            address = value;
            return this;
        }

        public Builder security(WebSecurity value) {
            security = value;
            return this;
        }

        /** Asks each client for a token that the API server accepts. The source must be a live cluster. */
        public Builder kubernetesAuth() {
            kubernetesAuth = true;
            return this;
        }

        /** A second address, with no guard. */
        public Builder localAddress(InetSocketAddress value) {
            localAddress = value;
            return this;
        }

        public Builder maxSeries(int value) {
            maxSeries = value;
            return this;
        }

        /** The variables that configure the OTLP push. */
        public Builder environment(Map<String, String> value) {
            environment = value;
            return this;
        }

        /** Writes an Event on each stuck instance. The source must be a live cluster. */
        public Builder publishEvents(EventPublisher.Rates rates) {
            eventRates = rates;
            return this;
        }

        /** The shortest time between two diagnoses. */
        public Builder minPause(Duration value) {
            minPause = value;
            return this;
        }

        /**
         * Opens the port, but reads nothing until {@link Application#follow}.
         *
         * @throws BadInputException if the source, the port or the OTLP settings cannot be used
         */
        public Application listen() {
            Deque<Runnable> closers = new ArrayDeque<>();
            try {
                return new Application(this, closers);
            } catch (RuntimeException e) {
                closers.forEach(Runnable::run);
                throw e;
            }
        }

        /** Returns once it serves, which may be before it is ready. */
        public Application start() {
            Application application = listen();
            application.follow();
            return application;
        }
    }

    private final Deque<Runnable> closers;
    private final Source source;
    private final DiagnosisLoop loop;
    private final @Nullable EventPublisher publisher;
    private final String url;
    private final Optional<String> localUrl;
    private final int port;

    private Application(Builder settings, Deque<Runnable> closers) {
        this.closers = closers;
        EventLoops loops = new EventLoops();
        closers.push(loops::close);
        source = settings.source.apply(loops.vertx());
        closers.push(source::close);
        loop = new DiagnosisLoop(
                settings.provenance, source, settings.diagnosis, settings.clock, new Throttle(settings.minPause));
        closers.push(loop::close);
        publisher = settings.eventRates == null ? null : publisher(settings.clock, settings.eventRates);
        Catalogue catalogue = new Catalogue(settings.maxSeries, loop::lastDuration, loop::history);
        WebSecurity security = settings.kubernetesAuth ? settings.security.withTokens(reviews()) : settings.security;
        WebServer server = new WebServer(
                loop::views,
                settings.address,
                security,
                catalogue,
                (body, namespace) -> ManifestReader.read(new ByteArrayInputStream(body), "the manifest", namespace));
        Optional<InetSocketAddress> local = Optional.ofNullable(settings.localAddress);
        local.ifPresent(server::alsoOpenAt);
        deploy(loops.vertx(), server);
        port = server.port();
        url = url(settings.address, port, security.tls());
        localUrl = local.map(address -> url(address, server.lastPort(), false));
        OtlpPush.start(settings.environment, catalogue, loop).ifPresent(push -> closers.push(push::close));
    }

    /** Takes what opens the source, which the application then owns. A live source shares the given Vertx. */
    public static Builder reading(Function<Vertx, ? extends Source> source) {
        return new Builder(source);
    }

    /** Starts to read the cluster and to diagnose it. */
    public void follow() {
        source.follow();
        loop.start();
        if (publisher != null) {
            publisher.start();
            closers.push(publisher::close);
        }
    }

    private EventPublisher publisher(Clock clock, EventPublisher.Rates rates) {
        return new EventPublisher(liveCluster("--publish-events"), loop::publisherInput, clock, rates);
    }

    /** The client lives on the source's event loop, and the guard on the server's. */
    private Reviews reviews() {
        ApiClient client = liveCluster("--web.auth=kubernetes").client();
        return new Reviews((path, json) -> {
            CompletableFuture<byte[]> answer = new CompletableFuture<>();
            client.context()
                    .runOnContext(unused -> client.review(path, json, REVIEW_TIMEOUT)
                            .onComplete(answer::complete, answer::completeExceptionally));
            return Future.fromCompletionStage(answer, client.context().owner().getOrCreateContext());
        });
    }

    private ApiSource liveCluster(String flag) {
        if (!(source instanceof ApiSource cluster)) {
            throw new BadInputException(flag + " needs a live cluster, and not a dump or the demo");
        }
        return cluster;
    }

    public int port() {
        return port;
    }

    /** Where a client on this machine reaches it, with no trailing slash. */
    public String url() {
        return url;
    }

    /** The same for the address that has no guard, if there is one. */
    public Optional<String> localUrl() {
        return localUrl;
    }

    /** What every output shows at this moment. */
    public Report report() {
        return loop.get();
    }

    private static void deploy(Vertx vertx, WebServer server) {
        try {
            vertx.deployVerticle(server)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof BadInputException refused ? refused : e;
        }
    }

    private static String url(InetSocketAddress address, int port, boolean tls) {
        String host = address.getAddress().isAnyLocalAddress() ? "localhost" : address.getHostString();
        return (tls ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** Stops the parts in the reverse order of their start. */
    @Override
    public void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
