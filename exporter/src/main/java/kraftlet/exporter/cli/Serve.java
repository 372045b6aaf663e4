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
@Command(name = "serve", description = "Serve metrics, the JSON API and the status page.", footer = "")
final class Serve implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(Serve.class);
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[([^\\]]+)]|([^:]*)):([0-9]{1,5})");

    private static final String DEFAULT_ADDRESS = "127.0.0.1:8080";

    enum Auth {
        NONE,
        KUBERNETES
    }

    private final Console console;

    @Mixin
    private SourceOptions sourceOptions = new SourceOptions();

    @Option(
            names = "--web.listen-address",
            paramLabel = "[HOST]:PORT",
            description = "Where to listen (default: " + DEFAULT_ADDRESS + "). With no HOST, on every address.")
    private String listenAddress = DEFAULT_ADDRESS;

    @Option(
            names = "--web.auth",
            paramLabel = "MODE",
            description = "kubernetes serves TLS, to tokens that may get /metrics (default: none).")
    private Auth auth = Auth.NONE;

    @Option(
            names = "--web.local-address",
            paramLabel = "[HOST]:PORT",
            description = "A second address, on loopback and with no guard, for kubectl port-forward.")
    private String localAddress = "";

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
        InetSocketAddress address = address("--web.listen-address", listenAddress, sourceOptions.isDemo());
        Optional<InetSocketAddress> local = localAddress();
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
        local.ifPresent(settings::localAddress);
        if (auth == Auth.KUBERNETES) {
            settings.kubernetesAuth();
        }
        if (publishEvents) {
            settings.publishEvents(EventPublisher.Rates.DEFAULT);
        }
        try (Shutdown shutdown = new Shutdown();
                Application application = settings.listen()) {
            shutdown.arm();
            announce(address, application.url());
            application.localUrl().ifPresent(url -> LOG.info("It also answers on {}, with no guard", url));
            if (auth == Auth.NONE && security.isOpen() && !address.getAddress().isLoopbackAddress()) {
                LOG.warn(
                        "{} is open: whoever reaches it can read every tenant's names. Guard it with"
                                + " --web.auth=kubernetes or --web.config.file",
                        listenAddress);
            }
            application.follow();
            shutdown.await();
        }
        return Status.YES;
    }

    private Optional<InetSocketAddress> localAddress() {
        if (localAddress.isEmpty()) {
            return Optional.empty();
        }
        InetSocketAddress address = address("--web.local-address", localAddress, true);
        if (!address.getAddress().isLoopbackAddress()) {
            throw new BadInputException(
                    "--web.local-address has no guard, so it must be on loopback, such as 127.0.0.1:8081");
        }
        return Optional.of(address);
    }

    /** @param loopback whether no host means loopback, and not every address */
    private static InetSocketAddress address(String flag, String text, boolean loopback) {
        Matcher parts = ADDRESS.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(3)) > 65_535) {
            throw new BadInputException(flag + ": '" + text + "' is not [HOST]:PORT, such as :8080 or 127.0.0.1:8080");
        }
        String host = requireNonNullElse(parts.group(1), requireNonNullElse(parts.group(2), ""));
        int port = Integer.parseInt(parts.group(3));
        if (host.isEmpty() && !loopback) {
            return new InetSocketAddress(port);
        }
        InetSocketAddress address = new InetSocketAddress(host.isEmpty() ? "127.0.0.1" : host, port);
        if (address.isUnresolved()) {
            throw new BadInputException(flag + ": unknown host '" + host + "'");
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
