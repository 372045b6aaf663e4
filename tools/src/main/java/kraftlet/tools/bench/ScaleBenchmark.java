package kraftlet.tools.bench;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.testkit.Wait;

/** The exporter at the chart's default size and at Kubernetes' largest, with the heap of a 512 MB container. */
final class ScaleBenchmark {
    private static final int UPDATES_PER_SECOND = 500;
    private static final long LIMIT_BYTES = 512_000_000;
    private static final Duration OUTAGE = Duration.ofSeconds(2);

    private ScaleBenchmark() {}

    static void run(String launcher) {
        Map<Figure, Double> small = measure(launcher, Shape.NOISY);
        Map<Figure, Double> large = measure(launcher, Shape.LARGEST);
        Table table = new Table("Figure", "20,000 pods", "Target", "150,000 pods", "Target");
        large.forEach((figure, value) -> table.row(
                figure.title(),
                Table.number(small.get(figure)),
                Table.verdict(small.get(figure), targets(20).get(figure)),
                Table.number(value),
                Table.verdict(value, targets(200).get(figure))));
        System.out.printf("%n%s%n%n%s", launcher, table);
    }

    private static Map<Figure, Double> targets(double questionMillis) {
        return Map.of(
                Figure.PEAK_RSS,
                300.0,
                Figure.SLOWEST_SCRAPE,
                1000.0,
                Figure.CHANGE_TIME,
                3.0,
                Figure.RECOVERY_TIME,
                5.0,
                Figure.FIT_TIME,
                questionMillis,
                Figure.DRAIN_TIME,
                questionMillis);
    }

    private static Map<Figure, Double> measure(String launcher, Shape shape) {
        System.out.println("Generated stream: " + shape);
        try (GeneratedCluster cluster = new GeneratedCluster(shape)) {
            // A first start has the stand-in render its pages, so that the second times the exporter alone.
            try (Run rehearsal = new Run(Subject.exporter(launcher, cluster))) {
                rehearsal.awaitComplete();
            }
            Subject subject = Subject.exporter(launcher, cluster);
            // The JVM sizes itself as it would from a cgroup. Nothing enforces the limit: peak RSS is held against it.
            subject.command().env("JDK_JAVA_OPTIONS", "-XX:MaxRAM=" + LIMIT_BYTES);
            try (Run run = new Run(subject)) {
                run.measureStart();
                Workout workout = new Workout(cluster, UPDATES_PER_SECOND, List.of(run));
                workout.measureUpdates();
                workout.measureChanges();
                workout.measureEvents();
                workout.measureQuestions(run);
                run.measureScrapes();
                cluster.refuseFor(OUTAGE);
                run.figures().put(Figure.RECOVERY_TIME, workout.timeChange());
                measureRelist(cluster, run);
                run.figures().put(Figure.PEAK_RSS, run.peakMegabytes());
                System.err.println(run.figures());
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
