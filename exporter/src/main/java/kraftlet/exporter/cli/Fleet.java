package kraftlet.exporter.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import kraftlet.exporter.app.query.Clusters;
import kraftlet.exporter.app.query.DemoFleet;
import kraftlet.exporter.app.query.ExporterAddress;
import kraftlet.exporter.app.query.ExporterCredentials;
import kraftlet.exporter.app.query.FitRequest;
import kraftlet.exporter.app.query.FleetSurvey;
import kraftlet.exporter.app.query.FleetSurvey.Unread;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.render.Filter;
import kraftlet.exporter.render.FleetView;
import kraftlet.exporter.render.FleetView.Member;
import kraftlet.exporter.render.FleetView.State;
import kraftlet.exporter.render.Provenance;
import kraftlet.exporter.render.Provenance.Origin;
import kraftlet.exporter.render.lookup.Match;
import kraftlet.exporter.render.text.FleetText;
import kraftlet.exporter.source.ClusterConfig;
import kraftlet.exporter.source.Dump;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows several clusters in one table. */
@Command(
        name = "fleet",
        description = "Show several clusters in one table; with fit's options, which can take something.",
        footer =
                "%nExits 0 when all are ok, or with fit's options when any fits; 1 for the opposite; 2 on an error or when it is not known.")
final class Fleet implements Callable<Integer> {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int PROGRESS_WIDTH = 79;

    private final Console console;

    @Option(names = "--all-contexts", description = "Every context of the kubeconfig.")
    private boolean allContexts;

    @Option(names = "--context", arity = "1..*", paramLabel = "NAME", description = "These contexts.")
    private List<String> contexts = new ArrayList<>();

    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "Where the contexts are (default: KUBECONFIG, or ~/.kube/config).")
    private @Nullable Path kubeconfig;

    @Option(
            names = "--from-file",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Dumps: one file, directory or archive per cluster.")
    private List<String> dumps = new ArrayList<>();

    @Option(names = "--at", paramLabel = "TIME", description = DumpFiles.AT)
    private @Nullable String at;

    @Option(names = "--server", arity = "1..*", paramLabel = "URL", description = "Running exporters.")
    private List<String> servers = new ArrayList<>();

    @Option(names = "--demo", description = "The built-in incident's fleet of 17 clusters.")
    private boolean demo;

    @Mixin
    private FilterOptions filters = new FilterOptions();

    @Mixin
    private FitOptions what = new FitOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private ClientOptions client = new ClientOptions();

    @Mixin
    private CommonOptions common = new CommonOptions();

    Fleet(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws InterruptedException {
        common.startLogging(Logging.Threshold.ERROR, console);
        checkOptions();
        FitRequest question = what.isGiven() ? what.question(console, dumps.contains(DumpFiles.STANDARD_INPUT)) : null;
        Filter filter = filters.filter();
        FleetView fleet = survey(filter, question);
        if (question != null) {
            output.print(console, fleet, style -> FleetText.ofFit(fleet, style));
            boolean fits = fleet.clusters().stream().anyMatch(Member::fits);
            return Status.of(fits || fleet.clusters().stream().allMatch(Member::answered), fits);
        }
        if (filter.namesSomething()
                && fleet.clusters().stream().allMatch(member -> Boolean.FALSE.equals(member.exists()))) {
            output.print(console, fleet, style -> "");
            throw new BadInputException(Lookup.sentences(
                    "no cluster has " + Lookup.describe(filter.scope()) + Match.offer(fleet.nearest(filter)),
                    fleet.coverage()));
        }
        output.print(console, fleet, style -> FleetText.of(fleet, filter, style));
        boolean stuck = fleet.count(State.STUCK) > 0;
        boolean found = !filter.namesSomething()
                || fleet.clusters().stream().anyMatch(member -> Boolean.TRUE.equals(member.exists()));
        return Status.of(stuck || (found && fleet.count(State.UNKNOWN) == 0), !stuck);
    }

    private void checkOptions() {
        boolean live = allContexts || !contexts.isEmpty();
        if (demo == (live || !dumps.isEmpty() || !servers.isEmpty())) {
            throw new BadInputException("give --all-contexts, --context, --from-file or --server; or --demo alone");
        }
        if (kubeconfig != null && !live) {
            throw new BadInputException("--kubeconfig goes with --all-contexts or --context");
        }
        if (what.isGiven() && !filters.filter().isAll()) {
            throw new BadInputException(
                    "--project, --workload and --fault pick findings, and do not go with fit's options");
        }
        client.checkUse(!servers.isEmpty());
        if (!servers.isEmpty() && !live && dumps.isEmpty() && common.configuresDiagnosis()) {
            throw new BadInputException("--config.file and --grace do not apply to exporters, which have their own");
        }
    }

    private FleetView survey(Filter filter, @Nullable FitRequest question) throws InterruptedException {
        try (Clusters clusters = new Clusters(common.diagnosis(), client.timeout())) {
            List<Unread> targets = Stream.of(live(clusters), files(clusters), exporters(clusters), demo(clusters))
                    .flatMap(List::stream)
                    .toList();
            return FleetSurvey.of(targets, filter, question, waiting -> progress(targets.size(), waiting));
        } finally {
            redraw("");
        }
    }

    private List<Unread> live(Clusters clusters) {
        List<String> names = new ArrayList<>(contexts);
        if (allContexts) {
            names.addAll(new ClusterConfig(kubeconfig, null).contexts());
            if (names.isEmpty()) {
                throw new BadInputException("--all-contexts: the kubeconfig has no context");
            }
        }
        return names.stream()
                .distinct()
                .map(name -> new Unread(
                        name,
                        name,
                        () -> clusters.live(
                                new Provenance(name, Origin.LIVE),
                                new ClusterConfig(kubeconfig, name),
                                (server, read) -> {})))
                .toList();
    }

    private List<Unread> files(Clusters clusters) {
        // A bad --at is one error, and not an unknown cluster for each dump.
        var unused = DumpFiles.clock(at, !dumps.isEmpty());
        return dumps.stream()
                .distinct()
                .map(dump -> {
                    String name = DumpFiles.name(dump).isEmpty() ? dump : DumpFiles.name(dump);
                    return new Unread(dump, name, () -> {
                        Dump read = DumpFiles.read(List.of(dump), console, warning -> warn(name + ": " + warning));
                        return clusters.offline(
                                new Provenance(name, Origin.FILE),
                                read,
                                DumpFiles.clock(at, read).instant());
                    });
                })
                .toList();
    }

    private List<Unread> exporters(Clusters clusters) {
        ExporterCredentials credentials = client.credentials(console);
        return servers.stream()
                .map(ExporterAddress::parse)
                .distinct()
                .map(address ->
                        new Unread(address.toString(), address.toString(), () -> clusters.remote(address, credentials)))
                .toList();
    }

    private List<Unread> demo(Clusters clusters) {
        List<Unread> targets = new ArrayList<>();
        if (demo) {
            Instant now = Instant.now();
            DemoFleet.at(now)
                    .forEach((name, source) -> targets.add(new Unread(
                            name, name, () -> clusters.offline(new Provenance(name, Origin.DEMO), source.get(), now))));
        }
        return targets;
    }

    private void progress(int total, List<String> waiting) {
        String line = (total - waiting.size()) + " of " + Text.count(total, "cluster") + " read"
                + (waiting.isEmpty() ? "" : "; waiting for " + String.join(", ", waiting));
        redraw(Text.clip(Text.printable(line), PROGRESS_WIDTH));
    }

    private synchronized void warn(String message) {
        redraw("");
        console.warn(message);
    }

    private synchronized void redraw(String line) {
        if (console.ansi()) {
            console.err().print(CLEAR_LINE + line);
            console.err().flush();
        }
    }
}
