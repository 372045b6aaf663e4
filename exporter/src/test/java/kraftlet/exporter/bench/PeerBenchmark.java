package kraftlet.exporter.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The exporter on a real API server, beside kube-state-metrics if there is one. */
final class PeerBenchmark {
    /** About what an API server on two cores sustains. */
    private static final int UPDATES_PER_SECOND = 200;

    private static final Map<Figure, Double> RATIO_TARGETS = Map.of(
            Figure.PEAK_RSS, 0.35,
            Figure.STEADY_RSS, 2.7,
            Figure.UPDATE_CPU, 1.3,
            Figure.START_TIME, 2.5,
            Figure.SCRAPE_TIME, 0.3,
            Figure.SCRAPE_SIZE, 0.07);

    private static final Map<Figure, Double> TARGETS_WITHOUT_PEER = Map.of(
            Figure.PEAK_RSS, 170.0,
            Figure.STEADY_RSS, 165.0,
            Figure.UPDATE_CPU, 4.0,
            Figure.START_CPU, 7.0,
            Figure.SCRAPE_TIME, 8.0,
            Figure.SCRAPE_SIZE, 200.0);

    private PeerBenchmark() {}

    static void run(Cluster cluster, List<String> launchers, Optional<Path> peer) {
        List<Subject> subjects = new ArrayList<>();
        launchers.forEach(launcher -> subjects.add(Subject.exporter(launcher, cluster)));
        peer.ifPresent(binary -> subjects.add(Subject.peer(binary, cluster)));
        List<Run> runs = new ArrayList<>();
        try {
            // One at a time, so that each start has the API server to itself.
            for (Subject subject : subjects) {
                Run run = new Run(subject);
                runs.add(run);
                run.measureStart();
            }
            new Workout(cluster, UPDATES_PER_SECOND, runs).measureUpdates();
            for (Run run : runs) {
                run.measureScrapes();
                run.figures().put(Figure.PEAK_RSS, run.peakMegabytes());
            }
        } finally {
            runs.forEach(Run::close);
        }
        Optional<Run> peerRun = peer.map(unused -> runs.get(launchers.size()));
        for (Run run : runs.subList(0, launchers.size())) {
            System.out.printf("%n%s%n%n%s", run.name(), table(run, peerRun));
        }
    }

    private static Table table(Run exporter, Optional<Run> peer) {
        Table table = new Table("Figure", "Exporter", "Peer", "Ratio", "Target ratio", "Target with no peer");
        exporter.figures().forEach((figure, value) -> {
            Optional<Double> other = peer.map(run -> run.figures().get(figure));
            Optional<Double> ratio = other.map(theirs -> value / theirs);
            table.row(
                    figure.title(),
                    Table.number(value),
                    other.map(Table::number).orElse(""),
                    ratio.map(Table::number).orElse(""),
                    ratio.map(r -> Table.verdict(r, RATIO_TARGETS.get(figure))).orElse(""),
                    Table.verdict(value, TARGETS_WITHOUT_PEER.get(figure)));
        });
        return table;
    }
}
