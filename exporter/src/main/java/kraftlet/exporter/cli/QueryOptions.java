package kraftlet.exporter.cli;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import kraftlet.exporter.app.query.Cluster;
import kraftlet.exporter.app.query.Clusters;
import kraftlet.exporter.app.query.ExporterAddress;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.Source;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that asks one cluster once. */
final class QueryOptions {
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);

    @Mixin
    private SourceOptions source = new SourceOptions();

    @Option(
            names = "--server",
            paramLabel = "URL",
            description = "Ask a running exporter, such as http://localhost:8080.")
    private @Nullable String server;

    @Mixin
    private ClientOptions client = new ClientOptions();

    @Mixin
    private CommonOptions common = new CommonOptions();

    private Instant progressShown = Instant.EPOCH;

    boolean readsStandardInput() {
        return source.readsStandardInput();
    }

    void refuseStrayDumps(List<String> arguments) {
        source.refuseStrayDumps(arguments);
    }

    /** Opens the cluster, asks it, and closes it. */
    <T> T ask(Console console, Function<Cluster, T> question) {
        common.startLogging(Logging.Threshold.ERROR, console);
        client.checkUse(server != null);
        if (server != null && (source.isGiven() || common.configuresDiagnosis())) {
            throw new BadInputException(
                    "--server asks an exporter, which has its own source, name, configuration and grace; give only one source");
        }
        try (Clusters clusters = new Clusters(common.diagnosis(), client.timeout())) {
            return question.apply(open(clusters, console));
        }
    }

    private Cluster open(Clusters clusters, Console console) {
        if (server != null) {
            return clusters.remote(ExporterAddress.parse(server), client.credentials(console));
        }
        Optional<Source> offline = source.offline(console, console::warn);
        Clock clock = source.clock();
        if (offline.isPresent()) {
            return clusters.offline(source.provenance(), offline.get(), clock.instant());
        }
        return clusters.live(source.provenance(), source.live(), (address, read) -> {
            if (clock.instant().isAfter(progressShown.plus(PROGRESS_EVERY))) {
                console.err()
                        .println("Listing " + Text.printable(address) + ": " + Text.count(read, "object") + " read");
                progressShown = clock.instant();
            }
        });
    }
}
