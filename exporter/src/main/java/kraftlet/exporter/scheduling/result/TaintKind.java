package kraftlet.exporter.scheduling.result;

import java.util.Map;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Taint;

/** What a taint says of its node, which decides the step that it belongs to and the advice about it. */
public enum TaintKind {
    CONTROL_PLANE,

    /** It keeps ordinary pods off a virtual node, which cannot run them. */
    PROVIDER,

    /** Not ready, unreachable, shut down or out of service. */
    DOWN,

    CORDON,

    /** An autoscaler is about to remove the node. */
    REMOVAL,

    /** A node condition sets it, and lifts it. */
    CONDITION,

    /** A new node has it until a cloud controller or an agent has set the node up. */
    STARTUP,

    OTHER;

    private static final Map<String, String> CONDITIONS = Map.of(
            "node.kubernetes.io/disk-pressure", "DiskPressure",
            "node.kubernetes.io/memory-pressure", "MemoryPressure",
            "node.kubernetes.io/pid-pressure", "PIDPressure",
            "node.kubernetes.io/network-unavailable", "NetworkUnavailable");

    public static final String SHUTDOWN = "node.cloudprovider.kubernetes.io/shutdown";
    public static final String OUT_OF_SERVICE = "node.kubernetes.io/out-of-service";

    public static TaintKind of(Taint taint) {
        if (taint.marksControlPlane()) {
            return CONTROL_PLANE;
        }
        if (taint.marksNotReady()) {
            return DOWN;
        }
        if (taint.marksCordon()) {
            return CORDON;
        }
        return switch (taint.key()) {
            case Node.PROVIDER -> PROVIDER;
            case SHUTDOWN, OUT_OF_SERVICE -> DOWN;
            case "ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption" -> REMOVAL;
            case "node.cloudprovider.kubernetes.io/uninitialized", "karpenter.sh/unregistered" -> STARTUP;
            default -> {
                if (CONDITIONS.containsKey(taint.key())) {
                    yield CONDITION;
                }
                yield taint.key().endsWith("/agent-not-ready") ? STARTUP : OTHER;
            }
        };
    }

    /** The type of the node condition that sets the taint, or empty. */
    public static String conditionOf(Taint taint) {
        return CONDITIONS.getOrDefault(taint.key(), "");
    }
}
