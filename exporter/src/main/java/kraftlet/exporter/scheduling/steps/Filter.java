package kraftlet.exporter.scheduling.steps;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;

/** A step, prepared for one input. It is a scheduler plugin's state after PreFilter, with its Filter and AddPod. */
public interface Filter {
    boolean allows(NodeInfo node);

    /** Those of the nodes that it allows. Override it where sets are faster than asking for each node. */
    default NodeSet keep(NodeSet nodes) {
        return nodes.where(this::allows);
    }

    /** Why it allows none of these nodes. */
    Culprit blame(NodeSet nodes);

    /** Takes account of a pod that was assumed after the filter was prepared. */
    default void assumed(Placed pod) {}

    /** Those of the allowed nodes on which later steps should look for the culprit. The rest must fail a later step. */
    default NodeSet suitable(NodeSet allowed) {
        return allowed;
    }

    /** What it has to add, having left some nodes. */
    default List<Remark> remarks(NodeSet before, NodeSet after) {
        return List.of();
    }

    /** Whether a copy placed on one node can change the verdict on another. */
    default boolean orderMatters() {
        return false;
    }

    static Filter of(Predicate<NodeInfo> allows, Function<NodeSet, Culprit> blame) {
        return new Filter() {
            @Override
            public boolean allows(NodeInfo node) {
                return allows.test(node);
            }

            @Override
            public Culprit blame(NodeSet nodes) {
                return blame.apply(nodes);
            }
        };
    }
}
