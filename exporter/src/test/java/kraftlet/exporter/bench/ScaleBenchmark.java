package kraftlet.exporter.bench;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Wait;

/** The exporter at Kubernetes' largest size and at a tenth of it, with the heap of a 512 MB container. */
final class ScaleBenchmark {
    private static final int UPDATES_PER_SECOND = 500;
    private static final long LIMIT_BYTES = 512_000_000;
    private static final double GROWTH_TARGET = 10;
    private static final Map<Figure, Double> TARGETS =
            Map.of(Figure.PEAK_RSS, LIMIT_BYTES / 1e6, Figure.SLOWEST_SCRAPE, 1000.0, Figure.CHANGE_TIME, 5.0);

    private ScaleBenchmark() {}

    static void run(String launcher) {
        Map<Figure, Double> tenth = measure(launcher, Shape.LARGEST.tenth());
        Map<Figure, Double> whole = measure(launcher, Shape.LARGEST);
        Table table = new Table("Figure", "A tenth", "Largest", "Target", "Growth", "Target growth");
        whole.forEach((figure, value) -> {
            double growth = value / tenth.get(figure);
            table.row(
                    figure.title(),
                    Table.number(tenth.get(figure)),
                    Table.number(value),
                    Table.verdict(value, TARGETS.get(figure)),
                    Table.number(growth),
                    Table.verdict(growth, GROWTH_TARGET));
        });
        System.out.printf("%n%s%n%n%s", launcher, table);
    }

    private static Map<Figure, Double> measure(String launcher, Shape shape) {
        System.out.println("Generated stream: " + shape);
        try (GeneratedCluster cluster = new GeneratedCluster(shape)) {
            Subject subject = Subject.exporter(launcher, cluster);
            // The JVM sizes itself as it would from a cgroup. Nothing enforces the limit: peak RSS is held against it.
            subject.command().env("JDK_JAVA_OPTIONS", "-XX:MaxRAM=" + LIMIT_BYTES);
            try (Run run = new Run(subject)) {
                run.measureStart();
                Workout workout = new Workout(cluster, UPDATES_PER_SECOND, List.of(run));
                workout.measureUpdates();
                workout.measureChanges();
                run.measureScrapes();
                measureRelist(cluster, run);
                run.figures().put(Figure.PEAK_RSS, run.peakMegabytes());
                return run.figures();
            }
        }
    }

    /** The worst moment for memory: the old pods are served until the new list is whole. */
    private static void measureRelist(GeneratedCluster cluster, Run run) {
        Wait.patiently().until(cluster::isWatched);
        long start = System.nanoTime();
        cluster.expireWatches();
        Wait.atMost(Duration.ofMinutes(10)).until(() -> {
            run.requireAlive();
            return cluster.isWatched();
        });
        run.figures().put(Figure.RELIST_TIME, Run.secondsSince(start));
        run.awaitComplete();
    }
}
