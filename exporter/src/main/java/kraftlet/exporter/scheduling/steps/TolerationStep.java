package kraftlet.exporter.scheduling.steps;

import java.util.List;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.ClusterIndex;

/** A step that needs nothing of a pod but its tolerations. */
abstract class TolerationStep implements Step<List<Toleration>> {
    @Override
    public final List<Toleration> read(Pod pod, ClusterIndex index) {
        return pod.constraints().tolerations();
    }
}
