package kraftlet.exporter.admission;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Deletion;
import kraftlet.exporter.model.DrainRequest;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Obstacle;
import kraftlet.exporter.model.Obstacle.Reason;
import kraftlet.exporter.model.Pod;

/** The checks that kubectl drain makes itself. */
public final class KubectlDrain {
    /** How long after its grace period a pod may still be about to go. */
    private static final Duration OVERDUE = Duration.ofMinutes(1);

    private static final String OUT_OF_SERVICE = "node.kubernetes.io/out-of-service";

    private KubectlDrain() {}

    /** For a pod that is not left in place, which a DaemonSet's is for as long as the DaemonSet exists. */
    public static boolean needsForce(Pod pod) {
        return pod.owner() == null || pod.isDaemon();
    }

    /** Why kubectl would refuse the pod, or wait for it without end. One refusal keeps every pod on the node. */
    public static List<Obstacle> obstacles(DrainRequest drain, Pod pod, Node node, Instant now) {
        List<Obstacle> found = new ArrayList<>();
        if (!drain.force() && needsForce(pod)) {
            found.add(new Obstacle(
                    pod,
                    Reason.NO_CONTROLLER,
                    "",
                    "kubectl refuses a pod that has no controller. With --force it deletes the pod for good.",
                    true));
        }
        if (!drain.deleteEmptyDirData() && pod.spec().submission().emptyDir()) {
            found.add(new Obstacle(
                    pod,
                    Reason.EMPTY_DIR,
                    "",
                    "kubectl refuses a pod that has an emptyDir volume. With --delete-emptydir-data its data is lost.",
                    true));
        }
        Condition ready = node.condition(Condition.READY);
        Deletion deletion = pod.deletion();
        if (ready != null
                && node.taints().stream().noneMatch(taint -> taint.key().equals(OUT_OF_SERVICE))) {
            found.add(new Obstacle(
                    pod,
                    Reason.NEVER_TERMINATES,
                    node.name(),
                    "Node " + node.name()
                            + " is not Ready, and kubectl waits until its kubelet confirms that the pod has ended.",
                    ready.status() == Condition.Status.UNKNOWN));
        } else if (deletion != null && deletion.due().plus(OVERDUE).isBefore(now)) {
            found.add(new Obstacle(
                    pod,
                    Reason.NEVER_TERMINATES,
                    deletion.finalizers().stream().findFirst().orElse(""),
                    "It should have gone at " + deletion.due() + ", and kubectl waits until it has.",
                    false));
        }
        return found;
    }
}
