package kraftlet.exporter.history;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.history.NodeChanges.OfNode;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Fault;
import kraftlet.exporter.report.Finding;
import kraftlet.exporter.report.InstanceState;
import kraftlet.exporter.report.Problem;
import org.jspecify.annotations.Nullable;

/** The nodes that a problem is about: those that its pods are on, or those that they could have gone to. */
final class CulpritNodes {
    /** The causes of a wait that a node's change can bring about. */
    private static final Set<Cause> OF_PLACEMENT = EnumSet.of(
            Cause.RUNTIME_MISSING,
            Cause.NO_MATCHING_NODE,
            Cause.EXCEEDS_NODE_SIZE,
            Cause.UNTOLERATED_TAINT,
            Cause.NODES_NOT_READY,
            Cause.NODES_CORDONED,
            Cause.INSUFFICIENT_CAPACITY,
            Cause.HOST_PORT_CONFLICT,
            Cause.TOPOLOGY_SPREAD,
            Cause.POD_AFFINITY,
            Cause.POD_ANTI_AFFINITY,
            Cause.VOLUME,
            Cause.DEVICE_CLAIM,
            Cause.UNKNOWN);

    private final Cause cause;

    /** Nodes that the findings name, and the hosts of those. */
    private final Set<String> named = new HashSet<>();

    /** Null where the pods have their nodes, or where nothing says which they want. */
    private final @Nullable NodeAffinity wanted;

    private final List<Toleration> tolerations;

    /** @param waiting one of its pods that has no node, if there is one */
    CulpritNodes(Problem problem, List<Finding> findings, @Nullable RuntimeSpec runtime, @Nullable Pod waiting) {
        cause = problem.cause();
        for (Finding finding : findings) {
            named.addAll(finding.replicas().nodes());
            ObjectRef causedBy = finding.grounds().causedBy();
            if (causedBy != null && causedBy.is(ApiResource.NODES)) {
                named.add(causedBy.name());
            }
        }
        String prefix = runtime == null ? "" : runtime.nodePrefix();
        named.addAll(named.stream()
                .filter(node -> node.startsWith(prefix))
                .map(node -> node.substring(prefix.length()))
                .toList());
        if (waiting != null) {
            wanted = waiting.constraints().nodeAffinity();
            tolerations = waiting.constraints().tolerations();
        } else {
            boolean placing = runtime != null && problem.state() == InstanceState.UNSCHEDULABLE;
            wanted = placing && runtime != null ? NodeAffinity.ANY.and(runtime.nodeSelector()) : null;
            tolerations = runtime == null ? List.of() : runtime.tolerations();
        }
    }

    /** A tenant's own mistake on a node that works is about no node. */
    static boolean mayHave(Problem problem) {
        return problem.state() == InstanceState.STRANDED
                ? problem.fault() != Fault.TENANT
                : OF_PLACEMENT.contains(problem.cause());
    }

    /** Whether its pods have yet to get a node, so that any node may matter. */
    boolean isChoosing() {
        return wanted != null;
    }

    boolean mayInclude(Node node) {
        return isChoosing() || named.contains(node.name());
    }

    /** @param undone whether the same thing has changed again since, which frees a node for a pod that waits */
    boolean isTouchedBy(OfNode one, boolean undone) {
        Change change = one.change();
        if (named.contains(change.object().name())) {
            // What was not watched may be no more than how the node has always been.
            return change.exact()
                    || (change.type() == Change.Type.TAINT ? repels(one.taint()) : change.type() != Change.Type.LABEL);
        }
        if (wanted == null || undone) {
            return false;
        }
        if (change.type() == Change.Type.LABEL) {
            return !wanted.matches(one.after())
                    && (wanted.matches(one.before()) || !change.exact())
                    && selects(wanted, change.name());
        }
        return takesNodeAway(one) && wanted.matches(one.after());
    }

    private boolean takesNodeAway(OfNode one) {
        return switch (one.change().type()) {
            case NODE_REMOVED, REBOOT -> true;
            case TAINT -> !one.change().after().isEmpty() && repels(one.taint());
            case CORDON -> one.after().cordoned();
            case READINESS -> !one.after().ready();
            case NODE_ADDED -> !one.after().ready() && cause == Cause.NODES_NOT_READY;
            case LABEL, IMAGE, AGENT_IMAGE -> false;
        };
    }

    /** Whether it made the very state that the cause names, and so matters however old it is. */
    boolean isStillBlockedBy(OfNode one) {
        return switch (one.change().type()) {
            case TAINT -> cause == Cause.UNTOLERATED_TAINT;
            case CORDON -> cause == Cause.NODES_CORDONED;
            case READINESS -> cause == Cause.NODES_NOT_READY || cause == Cause.NODE_LOST;
            default -> false;
        };
    }

    private boolean repels(@Nullable Taint taint) {
        return taint != null
                && !taint.marksControlPlane()
                && tolerations.stream().noneMatch(toleration -> toleration.tolerates(taint));
    }

    private static boolean selects(NodeAffinity affinity, String label) {
        return Stream.concat(
                        Stream.of(affinity.common()),
                        affinity.alternatives().stream().map(NodeAffinity.Term::labels))
                .map(Selector::requirements)
                .anyMatch(requirements ->
                        requirements.stream().anyMatch(one -> one.key().equals(label)));
    }
}
