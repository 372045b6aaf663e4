package kraftlet.exporter.scheduling.placement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Taint;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeSet;

/** Pods that do not exist, made to ask the filters about. */
public final class Pods {
    private Pods() {}

    /** A pod as a runtime's provider would make it. One that is sized by limits requests nothing. */
    public static Pod instance(RuntimeRoom room, RuntimeSpec.Size size) {
        RuntimeSpec runtime = room.runtime();
        Resources amounts = new Resources(size.cpu(), size.memory(), 1, Map.of());
        Map<String, String> labels = new HashMap<>();
        for (Requirement requirement : runtime.podSelector().requirements()) {
            if (requirement.operator() == Requirement.Operator.IN
                    && !requirement.values().isEmpty()) {
                labels.put(requirement.key(), requirement.values().get(0));
            }
        }
        Constraints constraints = new Constraints(
                NodeAffinity.ANY.and(runtime.nodeSelector()),
                runtime.tolerations(),
                room.byLimits() ? new Resources(0, 0, 1, Map.of()) : amounts,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Constraints.DEFAULT_SCHEDULER);
        return Pod.unborn(new Key("default", "instance"), labels, constraints)
                .with(labels, PodSpec.DEFAULT.committing(amounts));
    }

    /** The pod, kept to these nodes and with these tolerations. */
    public static Pod steered(Pod pod, NodeAffinity nodes, List<Toleration> tolerations) {
        return pod.with(
                pod.constraints().with(nodes, tolerations, pod.constraints().requests()), pod.claims());
    }

    /** One pod that takes the room of that many. */
    static Pod merged(Pod pod, int count) {
        if (count == 1) {
            return pod;
        }
        Constraints asked = pod.constraints();
        return pod.with(
                        asked.with(
                                asked.nodeAffinity(), asked.tolerations(), Slots.multiplied(asked.requests(), count)),
                        pod.claims())
                .with(
                        pod.labels(),
                        pod.spec().committing(Slots.multiplied(pod.spec().committed(), count)));
    }

    /** With the tolerations that the DaemonSet controller adds. */
    public static Pod ofDaemonSet(Pod pod) {
        List<Toleration> more =
                new ArrayList<>(List.of(exists(Taint.NOT_READY, "NoExecute"), exists(Taint.UNREACHABLE, "NoExecute")));
        for (String condition : List.of("disk-pressure", "memory-pressure", "pid-pressure", "unschedulable")) {
            more.add(exists("node.kubernetes.io/" + condition, "NoSchedule"));
        }
        return tolerating(pod, pod.constraints().nodeAffinity(), more);
    }

    /** A pod with a nodeName bypasses the scheduler, and its kubelet heeds only NoExecute taints. */
    public static Pod onItsNode(Pod pod) {
        Selector named = new Selector(List.of(Requirement.equal(NodeAffinity.NAME_FIELD, pod.nodeName())));
        NodeAffinity own = pod.constraints().nodeAffinity();
        NodeAffinity pinned = new NodeAffinity(
                own.alternatives().stream()
                        .map(term -> new NodeAffinity.Term(
                                term.labels(), term.fields().and(named)))
                        .toList(),
                own.common());
        return tolerating(pod, pinned, List.of(exists("", "NoSchedule")));
    }

    private static Pod tolerating(Pod pod, NodeAffinity nodes, List<Toleration> more) {
        return steered(
                pod,
                nodes,
                Stream.concat(pod.constraints().tolerations().stream(), more.stream())
                        .toList());
    }

    private static Toleration exists(String key, String effect) {
        return new Toleration(key, "Exists", "", effect);
    }

    /** The nodes that the pod selects and tolerates, which are those on which a DaemonSet wants it. */
    public static NodeSet meantFor(ClusterIndex index, Pod pod) {
        return index.matching(pod.constraints().nodeAffinity())
                .where(node -> pod.constraints().repellent(node.node(), taint -> true) == null);
    }
}
