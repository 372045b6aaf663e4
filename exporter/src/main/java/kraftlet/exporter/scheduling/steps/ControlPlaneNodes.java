package kraftlet.exporter.scheduling.steps;

import java.util.List;
import java.util.stream.Stream;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeSet;

/** Tells the nodes of the control plane, and the pods that are meant for them. */
final class ControlPlaneNodes {
    private static final List<Requirement> ROLES = List.of(
            new Requirement("node-role.kubernetes.io/control-plane", Requirement.Operator.EXISTS, List.of()),
            new Requirement("node-role.kubernetes.io/master", Requirement.Operator.EXISTS, List.of()),
            new Requirement("kubernetes.io/role", Requirement.Operator.IN, List.of("master", "control-plane")));

    private ControlPlaneNodes() {}

    /** Those that carry its label. */
    static NodeSet labelled(ClusterIndex index) {
        return ROLES.stream()
                .map(role -> index.matching(new Selector(List.of(role))))
                .reduce(NodeSet::plus)
                .orElseThrow();
    }

    /** Whether the affinity asks for a node by its role or by its name. */
    static boolean mayBeAskedForBy(NodeAffinity affinity) {
        return Stream.concat(
                        Stream.of(affinity.common()),
                        affinity.terms().stream().flatMap(term -> Stream.of(term.labels(), term.fields())))
                .flatMap(selector -> selector.requirements().stream())
                .filter(Requirement::needsLabel)
                .map(Requirement::key)
                .anyMatch(key -> key.equals(NodeAffinity.NAME_FIELD)
                        || key.equals("kubernetes.io/hostname")
                        || ROLES.stream().anyMatch(role -> role.key().equals(key)));
    }

    /** Whether one of the pod's volumes can be reached from the control plane alone. */
    static boolean holdsVolumeOf(Pod pod, ClusterIndex index) {
        for (String name : pod.claims()) {
            Claim claim = index.claim(new Key(pod.namespace(), name));
            Volume volume = claim == null ? null : index.storage().volume(claim.volumeName());
            if (volume != null && !volume.nodeAffinity().equals(NodeAffinity.ANY)) {
                NodeSet reaching = index.matching(volume.nodeAffinity());
                if (!reaching.isEmpty() && reaching.without(labelled(index)).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }
}
