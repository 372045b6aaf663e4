package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.app.Application;
import kraftlet.exporter.diagnosis.Diagnosis;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.publish.EventPublisher;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.Source;
import kraftlet.exporter.web.security.WebSecurity;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the exporter until it is told to stop. */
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
    private int maxSeries = Application.DEFAULT_MAX_SERIES;

    @Option(names = "--publish-events", description = "Write a Warning Event on each stuck instance, for its owner.")
    private boolean publishEvents;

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
        Optional<Source> offline = sourceOptions.offline(console, LOG::warn);
        Clock clock = sourceOptions.clock();
        Application.Builder settings = Application.reading(vertx -> offline.orElseGet(
                        () -> new ApiSource(vertx, sourceOptions.live(), Application.USER_AGENT, clock)))
                .provenance(sourceOptions.provenance())
                .clock(clock)
                .diagnosis(diagnosis)
                .address(address)
                .security(security)
                .maxSeries(maxSeries)
                .environment(console.environment());
        if (publishEvents) {
            settings.publishEvents(EventPublisher.Rates.DEFAULT);
        }
        try (Shutdown shutdown = new Shutdown();
                Application application = settings.listen()) {
            shutdown.arm();
            announce(address, application.url());
            application.follow();
            shutdown.await();
        }
        return Status.YES;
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

    private void announce(InetSocketAddress address, String url) {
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
