package kraftlet.tools.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The exporter on a real API server, beside kube-state-metrics if there is one. */
final class PeerBenchmark {
    /** About what an API server on two cores sustains. */
    private static final int UPDATES_PER_SECOND = 200;

    private static final Map<Figure, Double> RATIO_TARGETS = Map.of(
            Figure.PEAK_RSS,
            0.20,
            Figure.STEADY_RSS,
            1.4,
            Figure.UPDATE_CPU,
            0.8,
            Figure.MESSAGE_CPU,
            0.5,
            Figure.START_TIME,
            0.9,
            Figure.SCRAPE_TIME,
            0.25,
            Figure.SCRAPE_SIZE,
            0.07);

    private PeerBenchmark() {}

    /** Prints the median of each figure over that many runs. */
    static void run(RealCluster cluster, List<String> launchers, Optional<Path> peer, int times) {
        List<List<Run>> rounds = Stream.generate(() -> measure(cluster, launchers, peer))
                .limit(times)
                .toList();
        Optional<Map<Figure, Double>> peers = peer.map(unused -> medians(rounds, launchers.size()));
        for (int i = 0; i < launchers.size(); i++) {
            System.out.printf("%n%s%n%n%s", launchers.get(i), table(medians(rounds, i), peers));
        }
    }

    private static List<Run> measure(RealCluster cluster, List<String> launchers, Optional<Path> peer) {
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
            Workout workout = new Workout(cluster, UPDATES_PER_SECOND, runs);
            workout.measureUpdates();
            workout.measureMessages(cluster::writeMessage);
            for (Run run : runs) {
                run.measureScrapes();
                run.figures().put(Figure.PEAK_RSS, run.peakMegabytes());
                System.err.println(run.name() + ": " + run.figures());
            }
            return runs;
        } finally {
            runs.forEach(Run::close);
        }
    }

    private static Map<Figure, Double> medians(List<List<Run>> rounds, int subject) {
        Map<Figure, Double> medians = new EnumMap<>(rounds.get(0).get(subject).figures());
        medians.replaceAll((figure, first) -> Run.median(rounds.stream()
                .map(runs -> runs.get(subject).figures().get(figure))
                .toList()));
        return medians;
    }

    private static Table table(Map<Figure, Double> exporter, Optional<Map<Figure, Double>> peer) {
        Table table = new Table("Figure", "Exporter", "Peer", "Ratio", "Target ratio");
        exporter.forEach((figure, value) -> {
            Optional<Double> other = peer.map(figures -> figures.get(figure));
            Optional<Double> ratio = other.map(theirs -> value / theirs);
            table.row(
                    figure.title(),
                    Table.number(value),
                    other.map(Table::number).orElse(""),
                    ratio.map(Table::number).orElse(""),
                    ratio.map(r -> Table.verdict(r, RATIO_TARGETS.get(figure))).orElse(""));
        });
        return table;
    }
}
