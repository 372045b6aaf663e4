package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Vertx;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.metrics.Catalogue;
import kraftlet.exporter.metrics.otlp.OtlpPush;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.Source;
import kraftlet.exporter.web.WebServer;
import kraftlet.exporter.web.security.WebSecurity;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The exporter itself, wired by hand. */
@Command(
        name = "serve",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Serve metrics, the JSON API and the status page.",
        footer = "")
final class Serve implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(Serve.class);
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([^\\]]+)]|([^:]*)):([0-9]{1,5})");

    private final Console console;

    @Mixin
    private SourceOptions sourceOptions = new SourceOptions();

    @Option(
            names = "--web.listen-address",
            paramLabel = "[HOST]:PORT",
            description = "Where to listen (default: :8080; with --demo, 127.0.0.1:8080).")
    private @Nullable String listenAddress;

    @Option(
            names = "--web.config.file",
            paramLabel = "FILE",
            description = "TLS and basic auth, in the Prometheus exporter-toolkit's format.")
    private @Nullable Path webConfig;

    @Option(
            names = "--max-series",
            paramLabel = "N",
            description = "How many instances, and how many workloads, get series of their own (default: 5000).")
    private int maxSeries = 5000;

    @Mixin
    private CommonOptions options = new CommonOptions();

    Serve(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException {
        options.startLogging(Logging.Threshold.INFO, console);
        if (maxSeries < 0) {
            throw new BadInputException("--max-series must not be negative");
        }
        InetSocketAddress address = address();
        Diagnosis diagnosis = options.diagnosis();
        WebSecurity security = webConfig == null ? WebSecurity.none() : WebSecurity.load(webConfig);
        Clock clock = sourceOptions.clock();
        Optional<Source> offline = sourceOptions.offline(console, clock);
        Catalogue catalogue = new Catalogue(maxSeries);
        Shutdown shutdown = new Shutdown();
        try (shutdown;
                EventLoops loops = new EventLoops();
                Source source = offline.orElseGet(() -> sourceOptions.live(loops.vertx(), clock));
                Reporter reporter = new Reporter(source, diagnosis, clock)) {
            WebServer server = new WebServer(address, security, catalogue, reporter);
            listen(loops.vertx(), server, address);
            Optional<OtlpPush> push = OtlpPush.start(System.getenv(), catalogue, reporter);
            shutdown.arm();
            announce(address, server.port(), security.tls());
            source.follow();
            reporter.start();
            shutdown.await();
            push.ifPresent(OtlpPush::close);
        }
        return 0;
    }

    private InetSocketAddress address() {
        String text = requireNonNullElse(listenAddress, ":8080");
        Matcher parts = ADDRESS.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(3)) > 65_535) {
            throw new BadInputException(
                    "--web.listen-address: '" + text + "' is not [HOST]:PORT, such as :8080 or 127.0.0.1:8080");
        }
        String host = requireNonNullElse(parts.group(1), requireNonNullElse(parts.group(2), ""));
        int port = Integer.parseInt(parts.group(3));
        if (host.isEmpty() && !sourceOptions.isDemo()) {
            return new InetSocketAddress(port);
        }
        InetSocketAddress address = new InetSocketAddress(host.isEmpty() ? "127.0.0.1" : host, port);
        if (address.isUnresolved()) {
            throw new BadInputException("--web.listen-address: unknown host '" + host + "'");
        }
        return address;
    }

    private static void listen(Vertx vertx, WebServer server, InetSocketAddress address) throws InterruptedException {
        try {
            vertx.deployVerticle(server)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get();
        } catch (ExecutionException e) {
            throw new BadInputException(
                    "cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private void announce(InetSocketAddress address, int port, boolean tls) {
        String host = address.getAddress().isAnyLocalAddress() ? "localhost" : address.getHostString();
        String url = (tls ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        LOG.info(
                "{} {} is listening on {}{}",
                Main.NAME,
                Build.VERSION,
                url,
                address.getAddress().isAnyLocalAddress() ? " and all other addresses" : "");
        if (sourceOptions.isDemo()) {
            console.out()
                    .printf(
                            "Serving the incident: three instances have waited four days in a cluster with no kraftlet node.%n"
                                    + "  Status page  %1$s/%n  Metrics      %1$s/metrics%n  JSON         %1$s/api/v1/report%nCtrl-C stops it.%n",
                            url);
        }
    }
}
