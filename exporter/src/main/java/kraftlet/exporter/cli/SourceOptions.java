package kraftlet.exporter.cli;

import io.vertx.core.Vertx;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.metrics.Build;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.source.ApiSource;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.source.Demo;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.source.Source;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the cluster's objects come from. */
final class SourceOptions {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "The cluster to read (default: KUBECONFIG, ~/.kube/config, or the pod's own cluster).")
    private @Nullable Path kubeconfig;

    @Option(
            names = "--context",
            paramLabel = "NAME",
            description = "The kubeconfig's context (default: its current one).")
    private @Nullable String context;

    @Option(
            names = "--from-file",
            paramLabel = "FILE",
            description = "Read a dump, or - for standard input: kubectl get nodes,namespaces,pods -A -o yaml")
    private @Nullable String dump;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "The time at which the dump is judged, such as 2026-09-14T19:00:00Z (default: now).")
    private @Nullable String at;

    @Option(
            names = "--demo",
            description = "Read the built-in incident: three instances that have waited four days for a kraftlet node.")
    private boolean demo;

    boolean isDemo() {
        return demo;
    }

    Clock clock() {
        if (at == null) {
            return Clock.systemUTC();
        }
        if (dump == null) {
            throw new BadInputException("--at goes with --from-file");
        }
        try {
            return Clock.fixed(Times.parse(at), ZoneOffset.UTC);
        } catch (BadInputException e) {
            throw new BadInputException("--at: " + e.getMessage(), e);
        }
    }

    /** The dump or the demo, or empty if the source is a live cluster. */
    Optional<Source> offline(Console console, Clock clock) {
        if (Stream.of(demo, dump != null, kubeconfig != null || context != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new BadInputException("give only one source: --demo, --from-file, or --kubeconfig and --context");
        }
        if (dump == null) {
            return demo ? Optional.of(Demo.at(clock.instant())) : Optional.empty();
        }
        return Optional.of(
                dump.equals("-") ? DumpReader.read(console.in(), "standard input") : DumpReader.read(Path.of(dump)));
    }

    ApiSource live(Vertx vertx, Clock clock) {
        return new ApiSource(vertx, new ClusterConfig(kubeconfig, context), Main.NAME + "/" + Build.VERSION, clock);
    }
}
