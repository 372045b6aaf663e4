package kraftlet.exporter.scheduling.placement;

import java.util.function.BooleanSupplier;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/** Counts the work of one question, and ends it when that passes a limit or nobody waits for the answer any more. */
public final class Effort {
    /** A step is about what it takes to try one rule of a pod on one node. */
    private static final long MOST_STEPS = 40_000_000;

    private final long limit;
    private final BooleanSupplier abandoned;
    private long spent;

    private Effort(long limit, BooleanSupplier abandoned) {
        this.limit = limit;
        this.abandoned = abandoned;
    }

    /** For whoever asks on their own machine, and for work that the cluster's size bounds. */
    public static Effort unlimited() {
        return new Effort(Long.MAX_VALUE, () -> false);
    }

    public static Effort bounded(BooleanSupplier abandoned) {
        return new Effort(MOST_STEPS, abandoned);
    }

    /** Throws a {@link BadInputException} past the limit, or once it is abandoned. */
    public void spend(long steps) {
        spent += steps;
        if (spent > limit) {
            throw new BadInputException(
                    "the manifest takes more work than the limit for one request; send fewer workloads, or ask with fit -f and no --server");
        }
        if (abandoned.getAsBoolean()) {
            throw new BadInputException("the client has gone");
        }
    }

    /** For setting up the pod's filters, each of which reads every node, and some of which read the cluster's pods. */
    public void prepare(Pod pod, ClusterIndex index) {
        Constraints asked = pod.constraints();
        int values = asked.nodeAffinity().alternatives().size()
                + asked.nodeAffinity().common().requirements().size();
        spend(weight(pod) * index.nodes().size()
                + values * (1L + index.nodes().size() / Long.SIZE)
                + (long) terms(pod)
                        * (index.snapshot().inventory().pods().size() / 8
                                + index.assumptions().pods().size()));
    }

    /** Its rules that read other pods. */
    public static int terms(Pod pod) {
        Constraints asked = pod.constraints();
        return asked.affinity().size()
                + asked.antiAffinity().size()
                + asked.spread().size();
    }

    /** What it takes to try the pod on one node. */
    static long weight(Pod pod) {
        Constraints asked = pod.constraints();
        return 4L
                + terms(pod)
                + asked.hostPorts().size()
                + asked.tolerations().size()
                + asked.requests().others().size()
                + pod.claims().size()
                + pod.spec().deviceClaims().size()
                + pod.spec().inlineVolumes().size();
    }

    public long spent() {
        return spent;
    }

    public boolean hasLeft(long steps) {
        return steps < limit - spent;
    }
}
