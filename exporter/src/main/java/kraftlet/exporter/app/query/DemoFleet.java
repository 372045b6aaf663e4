package kraftlet.exporter.app.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kraftlet.exporter.source.Demo;
import kraftlet.exporter.source.DumpReader;
import kraftlet.exporter.source.Source;

/**
 * The incident's fleet, with invented figures: of 17 clusters one has kraftlet nodes, and instances were placed in two
 * that have none. Each cluster is a dump that goes through the same reader as any other.
 */
public final class DemoFleet {
    /** The cluster that {@code --demo} stands for in the other commands. */
    public static final String INCIDENT = "us-west-1-alice";

    private static final List<String> IDLE = List.of(
            "ap-east-1-alice",
            "ap-east-1-bob",
            "ap-south-1-alice",
            "ap-south-1-bob",
            "ca-east-1-alice",
            "ca-east-1-bob",
            "eu-north-1-alice",
            "eu-north-1-bob",
            "eu-south-1-alice",
            "eu-south-1-bob",
            "eu-west-1-alice",
            "eu-west-1-bob",
            "us-central-1-alice",
            "us-west-1-bob");

    private static final String NAMESPACE = """
            {kind: Namespace, metadata: {name: ns-b2, labels: {meta.datumapis.com/upstream-cluster-name: cluster-harbor}}}
            """;
    private static final String NODE = """
            {kind: Node, metadata: {name: %1$s, labels: {kubernetes.io/hostname: %1$s, %2$s}}, spec: {taints: [%3$s]},
             status: {allocatable: {cpu: "8", memory: 32Gi, pods: "110"}, conditions: [{type: Ready, status: "True"}]}}
            """;
    private static final String PROVIDER = "{key: virtual-kubelet.io/provider, value: ukc, effect: NoSchedule}";
    private static final String DNS = """
            {kind: Pod, metadata: {name: coredns, namespace: kube-system, creationTimestamp: "%s"},
             spec: {nodeName: worker-1, containers: [{name: coredns}]}, status: {phase: Running}}
            """;
    private static final String INSTANCE = """
            {kind: Pod, metadata: {name: api-%d, namespace: ns-b2, creationTimestamp: "%s", labels: {managed-by: infra-provider-unikraft}},
             spec: {nodeName: "%s", nodeSelector: {unikraft.com/virtual-kubelet: "true"}, tolerations: [%s],
                    containers: [{name: app, resources: {requests: {cpu: "1", memory: 2Gi}}}]}, status: %s}
            """;
    private static final String UNSCHEDULABLE = """
            {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, lastTransitionTime: "%s",
             message: "0/2 nodes are available: 2 node(s) didn't match Pod's node affinity/selector."}]}""";

    private DemoFleet() {}

    /** The clusters by name, on the incident's fourth day. */
    public static Map<String, Supplier<Source>> at(Instant now) {
        Instant placed = now.truncatedTo(ChronoUnit.SECONDS).minus(Duration.ofDays(4));
        Map<String, Supplier<Source>> fleet = new LinkedHashMap<>();
        fleet.put(INCIDENT, () -> Demo.at(now));
        fleet.put("us-east-1-alice", () -> cluster(placed, 0, 2));
        fleet.put("us-central-1-lab", () -> cluster(placed, 2, 5));
        IDLE.forEach(name -> fleet.put(name, () -> cluster(placed, 0, 0)));
        return fleet;
    }

    private static Source cluster(Instant placed, int kraftlets, int instances) {
        StringBuilder dump = new StringBuilder("---\n" + NAMESPACE + "---\n" + DNS.formatted(placed));
        for (int i = 1; i <= 2; i++) {
            dump.append("---\n").append(NODE.formatted("worker-" + i, "", ""));
        }
        for (int i = 1; i <= kraftlets; i++) {
            dump.append("---\n")
                    .append(NODE.formatted("kraftlet-worker-" + i, "unikraft.com/virtual-kubelet: 'true'", PROVIDER));
        }
        for (int i = 0; i < instances; i++) {
            String node = kraftlets == 0 ? "" : "kraftlet-worker-" + (1 + i % kraftlets);
            String status = kraftlets == 0 ? UNSCHEDULABLE.formatted(placed) : "{phase: Running}";
            dump.append("---\n").append(INSTANCE.formatted(i, placed, node, PROVIDER, status));
        }
        return DumpReader.read(new ByteArrayInputStream(dump.toString().getBytes(UTF_8)), "the demo");
    }
}
