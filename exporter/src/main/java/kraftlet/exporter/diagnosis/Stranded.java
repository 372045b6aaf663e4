package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import org.jspecify.annotations.Nullable;

/** Why a pod that has a node is not running, or a pod is not leaving. */
record Stranded(Cluster cluster, Instant now) {

    /** The reasons that hold, in the order in which they count. */
    List<Trouble> of(Pod pod, @Nullable Instance instance) {
        Host host = cluster.host(pod.nodeName());
        if (host != null && host.node().ready() && pod.phase() == Pod.Phase.RUNNING && pod.deletion() == null) {
            return List.of();
        }
        Trouble lost = pod.isBound() && !pod.isDaemon() && !pod.isStatic() ? lost(pod, host) : null;
        if (lost != null) {
            return List.of(lost);
        }
        Instant bound = requireNonNullElse(pod.schedulingChanged(), now);
        if (host != null
                && pod.isDaemon()
                && pod.phase() != Pod.Phase.RUNNING
                && host.node().isVirtual()) {
            return List.of(
                    Trouble.afterGrace(new Verdict(Cause.STRAY_ON_VIRTUAL_NODE, () -> stray(host.node())), bound));
        }
        List<Trouble> troubles = new ArrayList<>();
        Pod.Deletion deletion = pod.deletion();
        if (deletion != null) {
            troubles.add(Trouble.afterGrace(
                    new Verdict(Cause.STUCK_TERMINATING, () -> terminating(pod, deletion)), deletion.due()));
        }
        if (pod.isBound()
                && pod.phase() == Pod.Phase.PENDING
                && (deletion == null || deletion.due().isAfter(now))) {
            Pod.Waiting waiting = pod.waiting();
            troubles.add(
                    waiting != null && waiting.isOwnersFault()
                            ? Trouble.afterGrace(
                                    new Verdict(Cause.BAD_IMAGE_OR_CONFIG, () -> badSpec(pod, waiting)), bound)
                            : Trouble.afterGrace(new Verdict(Cause.NOT_STARTING, () -> notStarting(pod, host)), bound)
                                    .countedWith(instance));
        }
        return troubles;
    }

    private @Nullable Trouble lost(Pod pod, @Nullable Host host) {
        String name = pod.nodeName();
        Instant since = host == null
                ? cluster.snapshot().inventory().firstMissed().get(Key.of(name))
                : requireNonNullElse(host.node().readyChanged(), now);
        if (since == null || (host != null && host.node().ready())) {
            return null;
        }
        return Trouble.atOnce(
                new Verdict(
                        Cause.NODE_LOST,
                        () -> new Words(
                                name,
                                "Node " + name + (host == null ? " no longer exists" : " is not Ready")
                                        + ", so the pod's status is only the last that was reported.",
                                (host == null
                                                ? "Make sure that the machine is off"
                                                : "Bring the node back: check its kubelet, virtual or not. If it is gone for good, make sure that it is off")
                                        + ", then force-delete the pod so that it can be replaced.")),
                since);
    }

    private static Words stray(Node node) {
        Requirement label = node.virtualLabel();
        String affinity;
        if (label == null) {
            affinity = "matchFields metadata.name NotIn [" + node.name() + "], as this node has the taint "
                    + Node.PROVIDER + " but no such label";
        } else {
            affinity = label.key() + (label.key().equals("type") ? " NotIn [virtual-kubelet]" : " DoesNotExist");
        }
        return new Words(
                node.name(),
                "The DaemonSet's pod was placed on the virtual node " + node.name() + ", and does not run there.",
                "Keep the DaemonSet off virtual nodes with a required node affinity: " + affinity
                        + ". Deleting the pod will not help.");
    }

    private static Words terminating(Pod pod, Pod.Deletion deletion) {
        String lead = "The pod should have been gone by " + deletion.due();
        if (deletion.finalizers().isEmpty()) {
            return new Words(
                    pod.nodeName(),
                    lead + ". It has no finalizer; node " + pod.nodeName() + " has not confirmed that it stopped.",
                    "Check the kubelet on " + pod.nodeName()
                            + ". Force-delete the pod only once it is sure to have stopped.");
        }
        return new Words(
                deletion.finalizers().get(0),
                lead + ", and still has the finalizer " + Words.some(deletion.finalizers()) + ".",
                "Check the controller that owns the finalizer. Remove it by hand only once its clean-up is done.");
    }

    private static Words badSpec(Pod pod, Pod.Waiting waiting) {
        return new Words(
                waiting.reason(),
                (waiting.initFailed()
                                ? "Init container " + waiting.container() + " is failing with "
                                : "Container " + waiting.container() + " is waiting on ")
                        + waiting.reason() + " on node " + pod.nodeName() + ".",
                waiting.initFailed()
                        ? "The owner must read the init container's log and fix what makes it fail."
                        : "The owner must correct the image, its pull secret or the configuration that it refers to; the pod's events say which.");
    }

    private static Words notStarting(Pod pod, @Nullable Host host) {
        Pod.Waiting waiting = pod.waiting();
        return new Words(
                waiting == null ? pod.nodeName() : waiting.reason(),
                "The pod is bound to node " + pod.nodeName()
                        + (host != null && !host.node().ready() ? ", which is not Ready," : "")
                        + " and is still Pending; "
                        + (waiting == null
                                ? "the node reports no reason."
                                : "container " + waiting.container() + " is waiting on " + waiting.reason() + "."),
                "Read the pod's events, and the log of the kubelet, virtual or not, on " + pod.nodeName() + ".");
    }
}
