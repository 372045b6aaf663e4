package kraftlet.exporter.web;

import static kraftlet.exporter.fixtures.Dumps.*;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Snapshot;

/** 300 instances in three projects: 240 find the kraftlets full, and 60 are on one that is lost. */
final class LargeIncident {
    private static final List<String> PROJECTS = List.of("orchard", "orchard-staging", "harbor");

    private static final String REFUSAL =
            "0/4 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, 1 node(s) had untolerated taint(s), 2 Insufficient memory.";

    private LargeIncident() {}

    static Snapshot with(Object... more) {
        List<Object> items = new ArrayList<>(List.of(more));
        items.add(node("worker-1"));
        items.add(node("kraftlet-host-a").labels(KRAFTLET));
        items.add(node("kraftlet-host-b").labels(KRAFTLET));
        items.add(lostNode("kraftlet-host-c", 2700)
                .labels(KRAFTLET)
                .spec("taints: [{key: node.kubernetes.io/unreachable, effect: NoSchedule}]"));
        for (int i = 0; i < PROJECTS.size(); i++) {
            items.add(object("Namespace", "ns-a" + (i + 1))
                    .labels("resourcemanager.miloapis.com/project-name: " + PROJECTS.get(i)));
        }
        items.add(instanceOf("ns-a1", running("db-0", "kraftlet-host-a")).requests("cpu: 2, memory: 7Gi"));
        items.add(instanceOf("ns-a1", running("db-1", "kraftlet-host-b")).requests("cpu: 1, memory: 6500Mi"));
        for (int i = 0; i < 240; i++) {
            items.add(instanceOf(i < 160 ? "ns-a1" : i < 210 ? "ns-a2" : "ns-a3", waiting("web-" + i, 2600 - 5L * i))
                    .requests("cpu: 1, memory: 2Gi"));
        }
        for (int i = 0; i < 60; i++) {
            items.add(instanceOf(i < 40 ? "ns-a3" : "ns-a1", running("api-" + i, "kraftlet-host-c")));
        }
        return snapshot(items.toArray());
    }

    /** With an instance that crashes, and two workloads that are stuck each for a cause of its own. */
    static Snapshot withFiveProblems() {
        return with(
                instanceOf("ns-a2", running("worker-0", "kraftlet-host-a"))
                        .status("conditions: [{type: Ready, status: 'False', lastTransitionTime: " + ago(900) + "}]")
                        .status(
                                "containerStatuses: [{name: app, restartCount: 9, state: {waiting: {reason: CrashLoopBackOff}},"
                                        + " lastState: {terminated: {exitCode: 1, reason: Error, finishedAt: " + ago(30)
                                        + "}}}]"),
                rejected("render", 1200).requests("cpu: 64"),
                pod("batch").spec("schedulerName: volcano"));
    }

    private static Item waiting(String name, long seconds) {
        return pod(name)
                .status("conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: \""
                        + REFUSAL + "\", lastTransitionTime: " + ago(seconds) + "}]");
    }

    static Item instanceOf(String namespace, Item pod) {
        return pod.labels(MANAGED).metadata("namespace: " + namespace).spec("nodeSelector: {" + KRAFTLET + "}");
    }
}
