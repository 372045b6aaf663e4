package kraftlet.exporter.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kraftlet.exporter.app.query.DemoFleet;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.Provenance.Origin;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.source.Demo;
import kraftlet.exporter.source.Dump;
import kraftlet.exporter.source.Source;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where one cluster's objects come from. */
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
            description =
                    "Read a dump (the output of kubectl get -A -o yaml), a directory or an archive of them, or - for standard input. Several make one cluster.")
    private List<String> dumps = new ArrayList<>();

    @Option(names = "--at", paramLabel = "TIME", description = DumpFiles.AT)
    private @Nullable String at;

    @Option(
            names = "--demo",
            description = "Read the built-in incident: three instances that have waited four days for a kraftlet node.")
    private boolean demo;

    @Option(
            names = "--cluster.name",
            paramLabel = "NAME",
            description = "What to call the cluster (default: the context, or the dump's name).")
    private String name = "";

    private @Nullable Dump dump;

    boolean isDemo() {
        return demo;
    }

    boolean readsStandardInput() {
        return dumps.contains(DumpFiles.STANDARD_INPUT);
    }

    /** A shell expands {@code --from-file *.yaml} to one dump and some arguments, which would pass for names. */
    void refuseStrayDumps(List<String> arguments) {
        for (String argument : arguments) {
            if (!dumps.isEmpty() && argument.contains(".") && new File(argument).isFile()) {
                throw new BadInputException(
                        "'" + argument + "' is a file; give each dump its own --from-file, or name their directory");
            }
        }
    }

    /** Whether any of these options is given. */
    boolean isGiven() {
        return sources() > 0 || at != null || !name.isEmpty();
    }

    private long sources() {
        return Stream.of(demo, !dumps.isEmpty(), kubeconfig != null || context != null)
                .filter(given -> given)
                .count();
    }

    /** The time to judge by. A dump may have its own, so ask after {@link #offline}. */
    Clock clock() {
        return dump == null ? DumpFiles.clock(at, !dumps.isEmpty()) : DumpFiles.clock(at, dump);
    }

    /** The dump or the demo, or empty if the source is a live cluster. */
    Optional<Source> offline(Console console, Consumer<String> warnings) {
        Clock clock = clock();
        if (sources() > 1) {
            throw new BadInputException("give only one source: --demo, --from-file, or --kubeconfig and --context");
        }
        if (dumps.isEmpty()) {
            return demo ? Optional.of(Demo.at(clock.instant())) : Optional.empty();
        }
        dump = DumpFiles.read(dumps, console, warnings);
        return Optional.of(dump);
    }

    /** The current context is looked up once, so that the name that is shown is that of the cluster that is read. */
    ClusterConfig live() {
        if (context == null) {
            context = new ClusterConfig(kubeconfig, null).contextName().orElse(null);
        }
        return new ClusterConfig(kubeconfig, context);
    }

    Provenance provenance() {
        if (demo) {
            return new Provenance(name.isEmpty() ? DemoFleet.INCIDENT : name, Origin.DEMO);
        }
        if (!dumps.isEmpty()) {
            return new Provenance(name.isEmpty() ? DumpFiles.name(dumps.get(0)) : name, Origin.FILE);
        }
        return new Provenance(name.isEmpty() ? requireNonNullElse(live().context(), "") : name, Origin.LIVE);
    }
}
