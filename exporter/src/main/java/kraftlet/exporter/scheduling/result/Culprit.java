package kraftlet.exporter.scheduling.result;

import java.util.List;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.HostPort;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.scheduling.nodes.NearMiss;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;

/** Why a step left no node. In each, {@code nodes} are the suitable ones: those that had passed the steps before. */
public sealed interface Culprit {
    record NoNodes() implements Culprit {}

    /**
     * No node matches the nodeSelector and the node affinity.
     *
     * @param terms why each term of the node affinity matches no node
     * @param nearMiss finds, on request, the label that comes closest
     */
    record NoMatchingNode(Sample<TermMiss> terms, NearMiss nearMiss) implements Culprit {}

    sealed interface TermMiss {
        /** Requirements that no node meets. */
        record Labels(List<Requirement> unmet) implements TermMiss {}

        record Fields(Selector fields) implements TermMiss {}

        /** Each requirement is met by some node, and all of them by none. */
        record Combination(NodeAffinity.Term term) implements TermMiss {}
    }

    /** Of the nodes, only some of the control plane match, which are closed to the pod and which it does not ask for. */
    record OnlyControlPlane(NodeAffinity affinity, NodeSet nodes) implements Culprit {}

    /** The nodes match, and each lacks a feature that the pod needs. Most lack this one. */
    record FeatureMissing(String feature, NodeSet nodes) implements Culprit {}

    /** For a verdict on one node: other nodes match the pod's node affinity, and this one fails the requirement. */
    record NotSelected(String node, Requirement unmet) implements Culprit {}

    /** The pod would not fit even on an empty node. */
    record TooLarge(Shortage shortage) implements Culprit {}

    /** Without the nominated pods that room is {@code heldFor}, it would fit. */
    record NoRoom(Shortage shortage, Sample<Key> heldFor) implements Culprit {}

    /**
     * A claim rules out the last of the nodes.
     *
     * @param lastingName the claim's name, less the pod's if it was made for this pod
     * @param nodes those that the pod's earlier claims left
     * @param earlier the claims that ruled the others out
     * @param misses why the volumes that exist do not serve it, if it needs one of those
     */
    record ClaimUnusable(
            String claim,
            String lastingName,
            ClaimLimit limit,
            NodeSet nodes,
            List<Remark.ClaimNarrows> earlier,
            Sample<VolumeMiss> misses)
            implements Culprit {}

    /** A term matches no pod. Those {@code elsewhere} match its selector, outside its namespaces. */
    record NoPartner(List<AffinityTerm> terms, AffinityTerm unmatched, Sample<Key> elsewhere) implements Culprit {}

    /** Each term matches some pod, and no pod matches them all. */
    record NoCommonPartner(List<AffinityTerm> terms) implements Culprit {}

    /**
     * The partners are in no domain that has a suitable node.
     *
     * @param first whether the pod is the first of its group, and so needs only a node with the key
     * @param domains where the partners are
     */
    record PartnersElsewhere(
            List<AffinityTerm> terms,
            String topologyKey,
            boolean first,
            Sample<Key> partners,
            Sample<String> domains,
            NodeSet nodes)
            implements Culprit {}

    /** The commonest untolerated taint, and the {@code others} on suitable nodes. */
    record Tainted(Taint taint, NodeSet tainted, NodeSet nodes, Sample<Taint> others) implements Culprit {}

    record NodeTaint(String node, Taint taint) {}

    /** The node that has been down the {@code longest} stays the same when another fails. */
    record NotReady(NodeSet nodes, NodeInfo longest, Sample<NodeTaint> taints) implements Culprit {}

    /**
     * The nodes are closed to new pods.
     *
     * @param longest the one that has been cordoned the longest, among those that are not leaving if there are any
     * @param leaving those that an autoscaler is removing
     */
    record Cordoned(NodeSet nodes, NodeInfo longest, Sample<NodeTaint> leaving) implements Culprit {}

    /** A CSI driver that must be on the pod's node has not registered there. It is the one that the first node lacks. */
    record DriverMissing(String driver, NodeSet nodes) implements Culprit {}

    record NodeAtLimit(String node, int attached, int limit) {}

    /** The driver cannot attach the pod's {@code volumes} on the {@code full} nodes. Other drivers rule out the rest. */
    record AttachLimit(String driver, int volumes, Sample<NodeAtLimit> full, NodeSet nodes) implements Culprit {}

    /**
     * Only the scheduler says that the nodes are at their attach limit.
     *
     * @param limitsSeen whether their limits can be seen, and the pods' volumes are below them
     */
    record AttachLimitReported(Sample<String> drivers, NodeSet nodes, boolean limitsSeen) implements Culprit {}

    record DeviceClaimUnmade(String template) implements Culprit {}

    /** The template is empty if the pod names the claim itself. */
    record DeviceClaimMissing(Key claim, String template) implements Culprit {}

    record DeviceClaimDeleting(String claim) implements Culprit {}

    record DeviceClassMissing(String className, String request) implements Culprit {}

    /** The claim is allocated already, in a place with no suitable node. */
    record DevicesElsewhere(String claim, NodeAffinity place, NodeSet nodes) implements Culprit {}

    /**
     * No node has the devices.
     *
     * @param extendedResource what the pod asked for, if not a claim; else empty
     * @param free whether the nodes have them, but in use
     * @param roomiest the nodes on which this request fails even alone, with the devices that they have for it
     */
    record NoDevices(
            ResourceClaim.Option option,
            String extendedResource,
            boolean free,
            Sample<Shortage.Room> roomiest,
            NodeSet nodes)
            implements Culprit {}

    /** Only the scheduler says that the devices cannot be had. See {@link Remark.DevicesUnjudged}. */
    record DevicesRefused(Sample<String> classes, NodeSet nodes, List<ApiResource> unseen) implements Culprit {}

    record PortHolder(String node, Key pod) {}

    record PortTaken(HostPort port, Sample<PortHolder> holders, NodeSet nodes) implements Culprit {}

    /** The refused nodes lack the constraint's key. Other constraints rule out the rest. */
    record TopologyKeyMissing(Spread spread, NodeSet refused, NodeSet nodes) implements Culprit {}

    record DomainCount(String domain, int pods) {}

    /**
     * One more pod on a refused node would exceed maxSkew.
     *
     * @param full the domains of the refused nodes
     * @param domains how many domains count
     * @param least the count in the emptiest of them
     */
    record Skewed(
            Spread spread,
            Sample<DomainCount> full,
            int domains,
            int least,
            Sample<String> emptiest,
            NodeSet refused,
            NodeSet nodes)
            implements Culprit {}

    /**
     * An anti-affinity term closes the refused nodes.
     *
     * @param own whether the term is the pod's own, and not one of the pods in place
     * @param taken the domains of the refused nodes
     */
    record KeptApart(
            AffinityTerm term, boolean own, Sample<String> taken, Sample<Key> holders, NodeSet refused, NodeSet nodes)
            implements Culprit {}
}
