package kraftlet.exporter.scheduling.steps;

import java.util.Set;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.index.Assumptions;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;

/** Gives an assumed pod's claims their volumes. Mirrors the Reserve of VolumeBinding. */
public final class VolumeBinder {
    private VolumeBinder() {}

    public static void bind(Pod pod, NodeInfo node, ClusterIndex index) {
        Assumptions assumptions = index.assumptions();
        for (Mount mount : new Mounts(pod, index).inBindingOrder()) {
            Key key = new Key(pod.namespace(), mount.name());
            boolean shared = assumptions.template(key) == null;
            if (mount instanceof Mount.OnFirstUse unbound) {
                Volume volume = assumptions
                        .offer(unbound.claim(), index.storage())
                        .smallestOn(node.index(), assumptions, Set.of());
                if (volume != null) {
                    assumptions.take(volume);
                }
                if (shared) {
                    assumptions.bind(key, new Assumptions.Binding(node.name(), volume));
                }
            }
            Claim claim = index.claim(key);
            if (shared && claim != null && claim.wanted().accessModes().contains(Mounts.ONE_POD)) {
                assumptions.invalidate();
            }
        }
    }
}
