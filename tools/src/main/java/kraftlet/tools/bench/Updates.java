package kraftlet.tools.bench;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import kraftlet.tools.bench.Pod.Stage;

/**
 * A busy cluster's writes. Of every ten, four report a container's restart, two change an annotation, and four replace
 * a pod: deleted, created, bound, running. Two Events come with them. They leave the cluster with the same findings.
 */
final class Updates {
    static final int ROUND = 10_000;
    private static final int BATCH = 10;
    private static final int PODS_PER_BATCH = 7;

    private final Cluster cluster;
    private final Duration batchInterval;
    private final AtomicInteger batches = new AtomicInteger();

    /** Random, so that a second benchmark on a kept cluster does not write what is already there. */
    private final int firstRevision = ThreadLocalRandom.current().nextInt(1, 1_000_000);

    Updates(Cluster cluster, int perSecond) {
        this.cluster = cluster;
        this.batchInterval = Duration.ofSeconds(BATCH).dividedBy(perSecond);
    }

    /** Writes one round at the set rate, or as near to it as the cluster allows. */
    void round() {
        paced(this::write);
    }

    /** As many writes at the same rate, all of them new Events. */
    void roundOfEvents() {
        roundOf(i ->
                cluster.record(Event.stored(cluster.shape(), cluster.shape().events() + i)));
    }

    /** As many writes at the same rate, each to the next pod, stuck or not. */
    void roundOfPods(Consumer<Pod> write) {
        // A prime stride, so that a round reaches the stuck pods too, which come last.
        roundOf(i ->
                write.accept(new Pod((int) (i * 7919L % cluster.shape().pods()), Stage.RUNNING, 0, firstRevision + i)));
    }

    private void roundOf(IntConsumer write) {
        paced(batch -> IntStream.range(batch * BATCH, (batch + 1) * BATCH).forEach(write));
    }

    private void paced(IntConsumer batch) {
        long start = System.nanoTime();
        AtomicInteger begun = new AtomicInteger();
        IntStream.range(0, ROUND / BATCH).parallel().forEach(unused -> {
            LockSupport.parkNanos(start + begun.getAndIncrement() * batchInterval.toNanos() - System.nanoTime());
            batch.accept(batches.getAndIncrement());
        });
    }

    private void write(int batch) {
        int revision = firstRevision + batch;
        int[] pods = IntStream.range(0, PODS_PER_BATCH)
                .map(i -> (batch * PODS_PER_BATCH + i) % cluster.shape().running())
                .toArray();
        for (int i = 0; i < 4; i++) {
            cluster.writeStatus(new Pod(pods[i], Stage.RUNNING, 0, revision));
        }
        for (int i = 4; i < 6; i++) {
            cluster.annotate(new Pod(pods[i], Stage.RUNNING, 0, revision));
        }
        cluster.delete(Pod.initial(cluster.shape(), pods[6]));
        Pod successor = new Pod(pods[6], Stage.CREATED, revision, 0);
        cluster.create(successor);
        cluster.bind(successor.at(Stage.BOUND));
        cluster.writeStatus(successor.at(Stage.RUNNING));
        cluster.record(new Event(successor, Event.Reason.STARTED, revision));
        cluster.record(new Event(new Pod(pods[0], Stage.RUNNING, 0, revision), Event.Reason.BACK_OFF, revision));
    }
}
