package kraftlet.exporter.scheduling.placement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Toleration;

/** Pods that do not exist, made to ask the filters about. */
public final class Pods {
    private Pods() {}

    /** A pod as a runtime's provider would make it. */
    public static Pod instance(RuntimeSpec runtime, long cpu, long memory) {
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
                new Resources(cpu, memory, 1, Map.of()),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Constraints.DEFAULT_SCHEDULER);
        return Pod.unborn(new Key("default", "instance"), labels, constraints);
    }

    /** The pod, kept to these nodes and with these tolerations. */
    public static Pod steered(Pod pod, NodeAffinity nodes, List<Toleration> tolerations) {
        return with(pod, nodes, tolerations, pod.constraints().requests(), pod.claims());
    }

    static Pod requesting(Pod pod, Resources requests) {
        return with(pod, pod.constraints().nodeAffinity(), pod.constraints().tolerations(), requests, pod.claims());
    }

    static Pod mounting(Pod pod, List<String> claims) {
        Constraints constraints = pod.constraints();
        return with(pod, constraints.nodeAffinity(), constraints.tolerations(), constraints.requests(), claims);
    }

    private static Pod with(
            Pod pod, NodeAffinity nodes, List<Toleration> tolerations, Resources requests, List<String> claims) {
        Constraints old = pod.constraints();
        return pod.with(
                new Constraints(
                        nodes,
                        tolerations,
                        requests,
                        old.hostPorts(),
                        old.affinity(),
                        old.antiAffinity(),
                        old.spread(),
                        old.gates(),
                        old.schedulerName()),
                claims);
    }
}
