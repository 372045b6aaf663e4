package kraftlet.tools.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import kraftlet.exporter.testkit.Command;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of scripts/bench. Figures go to standard output, progress to standard error. */
@CommandLine.Command(
        name = "scripts/bench",
        sortOptions = false,
        description = "Measures the exporter on a real API server with 500 nodes and 20,000 pods.")
final class Bench implements Callable<Integer> {
    @Option(names = "--peer", paramLabel = "PATH", description = "Measure this kube-state-metrics in the same run.")
    private Optional<Path> peer = Optional.empty();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Give the median of N runs, by default or with --backlog.")
    private int runs = 1;

    @Option(
            names = "--scale",
            description = "Instead, use generated streams of 20,000 and 150,000 pods, with 100,000 Events.")
    private boolean scale;

    @Option(names = "--backlog", description = "Instead, explain dumps of 10,000 pending pods that all differ.")
    private boolean backlog;

    @Option(names = "--flood", description = "Instead, evaluate the alert rules on 10,000 findings in Prometheus.")
    private boolean flood;

    @Option(names = "--decoding", description = "Instead, time the ways of decoding one page of pods.")
    private boolean decoding;

    @Option(
            names = "--exporter",
            paramLabel = "COMMAND",
            defaultValue = "scripts/run",
            description = "How to start the exporter, such as 'JAVA_OPTS=-Xmn32m scripts/run'. Repeat it to compare.")
    private List<String> launchers;

    @Option(
            names = "--keep",
            description = "Fill the cluster and keep it until standard input ends. "
                    + "Each line read starts a run: of the COMMANDs on it, between semicolons, or of the usual one.")
    private boolean keep;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    @Spec
    private CommandSpec spec;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        peer = peer.map(Path.of(System.getProperty("caller.dir"))::resolve);
        if (runs < 1) {
            throw new ParameterException(spec.commandLine(), "--runs must be at least 1");
        }
        if (Stream.of(scale, backlog, flood, decoding, keep || peer.isPresent())
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--scale, --backlog, --flood and --decoding each run alone, without --peer or --keep");
        }
        if (peer.isPresent() && !(Files.isRegularFile(peer.get()) && Files.isExecutable(peer.get()))) {
            throw new ParameterException(spec.commandLine(), "--peer " + peer.get() + " is not a program");
        }

        System.out.printf("%d cores, Java %s%n", Runtime.getRuntime().availableProcessors(), Runtime.version());
        peer.ifPresent(binary ->
                Command.of(binary, "version").run().output().lines().findFirst().ifPresent(System.out::println));
        if (scale) {
            launchers.forEach(ScaleBenchmark::run);
        } else if (backlog) {
            launchers.forEach(launcher -> BacklogBenchmark.run(launcher, runs));
        } else if (flood) {
            System.out.print(FloodBenchmark.run());
        } else if (decoding) {
            DecodingBenchmark.run();
        } else {
            runOnRealCluster();
        }
        return 0;
    }

    private void runOnRealCluster() {
        try (RealCluster cluster = new RealCluster(Shape.STANDARD)) {
            System.err.println("Filling the API server, which takes some minutes");
            cluster.fill();
            System.out.printf(
                    "Kubernetes %s: %s. A pod is %,d bytes.%n", cluster.version(), cluster.shape(), cluster.podBytes());
            if (keep) {
                System.err.println("Press Enter for a run. The kubeconfig is " + cluster.kubeconfig());
                new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        .lines()
                        .forEach(line -> runKept(cluster, line));
            } else {
                PeerBenchmark.run(cluster, launchers, peer, runs);
            }
        }
    }

    /** A mistyped flag must not cost the cluster. */
    private void runKept(RealCluster cluster, String line) {
        try {
            PeerBenchmark.run(cluster, line.isBlank() ? launchers : List.of(line.split("\\s*;\\s*")), peer, runs);
        } catch (RuntimeException | AssertionError e) {
            System.err.println("The run failed: " + e.getMessage());
        }
        System.err.println("Ready for the next run");
    }
}
