package kraftlet.exporter.bench;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import kraftlet.exporter.bench.Pod.Stage;

/** Takes running subjects through two rounds of updates together, so that all see the same events. */
final class Workout {
    private final Cluster cluster;
    private final Blueprint blueprint;
    private final Updates updates;
    private final List<Run> runs;

    Workout(Cluster cluster, int updatesPerSecond, List<Run> runs) {
        this.cluster = cluster;
        this.blueprint = new Blueprint(cluster.shape());
        this.updates = new Updates(cluster, updatesPerSecond);
        this.runs = runs;
    }

    /** The first round warms up; the second is counted. Both are scraped as Prometheus would. */
    void measureUpdates() {
        Runnable scrapeAll = () -> runs.forEach(Run::timeScrape);
        round(Duration.ofSeconds(15), scrapeAll);
        runs.forEach(run -> run.figures().put(Figure.UPDATE_CPU, -run.cpuSeconds()));
        round(Duration.ofSeconds(15), scrapeAll);
        for (Run run : runs) {
            run.figures().merge(Figure.UPDATE_CPU, run.cpuSeconds(), Double::sum);
            run.figures().put(Figure.STEADY_RSS, run.residentMegabytes());
        }
    }

    /** A third round, in which one more instance is rejected every second or so. */
    void measureChanges() {
        round(Duration.ofSeconds(1), () -> {
            long start = System.nanoTime();
            Pod marker = showMarker();
            for (Run run : runs) {
                run.figures().merge(Figure.CHANGE_TIME, Run.secondsSince(start), Math::max);
                run.figures().merge(Figure.SLOWEST_SCRAPE, run.timeScrape() * 1000, Math::max);
            }
            removeMarker(marker);
        });
    }

    private void round(Duration interval, Runnable meanwhile) {
        long start = System.nanoTime();
        CompletableFuture<Boolean> done =
                CompletableFuture.runAsync(updates::round).thenApply(unused -> true);
        while (!done.copy()
                .completeOnTimeout(false, interval.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            meanwhile.run();
        }
        // A watch is in order: whoever shows the marker has read the whole round.
        removeMarker(showMarker());
        System.err.printf("%,d updates took %.0f s%n", Updates.ROUND, Run.secondsSince(start));
    }

    private Pod showMarker() {
        Pod marker = new Pod(cluster.shape().pods(), Stage.CREATED, 0, 0);
        cluster.create(marker);
        cluster.writeStatus(marker.at(Stage.REJECTED));
        // In a project of its own, so that --max-series keeps it.
        String name = '"' + blueprint.nameOf(marker) + '"';
        runs.forEach(run -> run.await("shows a new stuck pod", scrape -> scrape.contains(name)));
        return marker;
    }

    private void removeMarker(Pod marker) {
        cluster.delete(marker);
        runs.forEach(Run::awaitComplete);
    }
}
