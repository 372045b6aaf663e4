package kraftlet.tools.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import kraftlet.tools.bench.Pod.Stage;

/** Takes running subjects through two rounds of updates together, so that all see the same events. */
final class Workout {
    private static final int WARM_UP_QUESTIONS = 20;
    private static final int TIMED_QUESTIONS = 7;
    private static final Duration TIME_TO_SHOW = Duration.ofSeconds(5);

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
        measureCpu(Figure.UPDATE_CPU, updates::round);
        measureCpu(Figure.UPDATE_CPU, updates::round);
        runs.forEach(run -> run.figures().put(Figure.STEADY_RSS, run.residentMegabytes()));
    }

    private void measureCpu(Figure figure, Runnable writes) {
        runs.forEach(run -> run.figures().put(figure, -run.cpuSeconds()));
        round(writes, Duration.ofSeconds(15), () -> runs.forEach(Run::timeScrape));
        // A watch is in order: whoever shows the marker has read the whole round.
        Pod marker = writeMarker();
        // Polling for it at once would charge the first subject for dozens of scrapes, and the others for one.
        new CompletableFuture<Boolean>()
                .completeOnTimeout(true, TIME_TO_SHOW.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        awaitMarker(marker);
        runs.forEach(run -> run.figures().merge(figure, run.cpuSeconds(), Double::sum));
        removeMarker(marker);
    }

    /** A third round, in which one more instance is rejected every second or so. */
    void measureChanges() {
        round(updates::round, Duration.ofSeconds(1), () -> {
            long start = System.nanoTime();
            Pod marker = showMarker();
            for (Run run : runs) {
                run.figures().merge(Figure.CHANGE_TIME, Run.secondsSince(start), Math::max);
                run.figures().merge(Figure.SLOWEST_SCRAPE, run.timeScrape() * 1000, Math::max);
            }
            removeMarker(marker);
        });
        removeMarker(showMarker());
    }

    /** A round in which nothing changes but what {@code write} writes to each pod's status. */
    void measureMessages(Consumer<Pod> write) {
        measureCpu(Figure.MESSAGE_CPU, () -> updates.roundOfPods(write));
    }

    void measureEvents() {
        measureCpu(Figure.EVENT_CPU, updates::roundOfEvents);
    }

    /** Each fit is the first question about a new view of the cluster, as nearly all are in a busy one. */
    void measureQuestions(Run run) {
        String fit = "/api/v1/fit?size=d1-standard-2";
        // A worker and a kraftlet.
        String drain = "/api/v1/drain-check?node=worker-1&node=kraftlet-9";
        if (!run.serves(fit)) {
            return;
        }
        IntStream.range(0, WARM_UP_QUESTIONS)
                .forEach(unused -> Stream.of(fit, drain).forEach(run::timeRequest));
        List<Double> fits = new ArrayList<>();
        List<Double> drains = new ArrayList<>();
        for (int i = 0; i < TIMED_QUESTIONS; i++) {
            Pod marker = showMarker();
            fits.add(run.timeRequest(fit) * 1000);
            drains.add(run.timeRequest(drain) * 1000);
            removeMarker(marker);
        }
        run.figures().put(Figure.FIT_TIME, Run.median(fits));
        run.figures().put(Figure.DRAIN_TIME, Run.median(drains));
    }

    /** How long a change takes to show from now. */
    double timeChange() {
        long start = System.nanoTime();
        Pod marker = showMarker();
        double seconds = Run.secondsSince(start);
        removeMarker(marker);
        return seconds;
    }

    private void round(Runnable writes, Duration interval, Runnable meanwhile) {
        long start = System.nanoTime();
        CompletableFuture<Boolean> done = CompletableFuture.runAsync(writes).thenApply(unused -> true);
        while (!done.copy()
                .completeOnTimeout(false, interval.toMillis(), TimeUnit.MILLISECONDS)
                .join()) {
            meanwhile.run();
        }
        System.err.printf("%,d writes took %.0f s%n", Updates.ROUND, Run.secondsSince(start));
    }

    private Pod showMarker() {
        Pod marker = writeMarker();
        awaitMarker(marker);
        return marker;
    }

    private Pod writeMarker() {

        Pod marker = new Pod(cluster.shape().pods(), Stage.CREATED, 0, 0);
        cluster.create(marker);
        cluster.writeStatus(marker.at(Stage.REJECTED));
        return marker;
    }

    private void awaitMarker(Pod marker) {
        // In a project of its own, so that --max-series keeps it.
        String name = '"' + blueprint.nameOf(marker) + '"';
        runs.forEach(run -> run.await("shows a new stuck pod", scrape -> scrape.contains(name)));
    }

    /** It runs before it goes: the finding of an instance whose pod is only deleted lasts for a grace period more. */
    private void removeMarker(Pod marker) {
        cluster.bind(marker.at(Stage.BOUND));
        cluster.writeStatus(marker.at(Stage.RUNNING));
        runs.forEach(Run::awaitComplete);
        cluster.delete(marker);
    }
}
