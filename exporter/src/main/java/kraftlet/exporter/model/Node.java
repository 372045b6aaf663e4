package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node.
 *
 * @param readyChanged when Ready last changed; its creation if it has never reported
 * @param conditions those that show a fault: Ready unless it is True, and any other that is True and sets a taint
 * @param taintsAdded by key, for the taints that say when they were added
 */
public record Node(
        Key key,
        Map<String, String> labels,
        List<Taint> taints,
        boolean cordoned,
        Resources allocatable,
        boolean ready,
        @Nullable Instant readyChanged,
        Uid uid,
        @Nullable Instant created,
        @Nullable Instant deleted,
        List<Condition> conditions,
        Map<String, Instant> taintsAdded,
        List<String> declaredFeatures,
        Trace trace)
        implements ClusterObject {
    public static final String PROVIDER = "virtual-kubelet.io/provider";
    public static final Requirement KRAFTLET = Requirement.equal("unikraft.com/virtual-kubelet", "true");
    private static final List<Requirement> VIRTUAL_LABELS = List.of(
            new Requirement(PROVIDER, Requirement.Operator.EXISTS, List.of()),
            KRAFTLET,
            Requirement.equal("type", "virtual-kubelet"));

    /** What only the history reads: which boot this is, and who wrote the labels, the taints and the cordon. */
    public record Trace(String bootId, List<FieldOwner> owners) {
        public static final Trace NONE = new Trace("", List.of());
    }

    public @Nullable Condition condition(String type) {
        return Condition.find(conditions, type);
    }

    public NodeState state() {
        if (!ready) {
            return NodeState.NOT_READY;
        }
        if (cordoned) {
            return NodeState.CORDONED;
        }
        boolean empty = allocatable.pods() == 0 || allocatable.cpu() == 0 || allocatable.memory() == 0;
        return empty ? NodeState.NO_CAPACITY : NodeState.USABLE;
    }

    public boolean isVirtual() {
        return virtualLabel() != null
                || taints.stream().anyMatch(taint -> taint.key().equals(PROVIDER));
    }

    /** The label that marks this node as virtual, if a label does. */
    public @Nullable Requirement virtualLabel() {
        for (Requirement label : VIRTUAL_LABELS) {
            if (label.accepts(labels.get(label.key()))) {
                return label;
            }
        }
        return null;
    }
}
