package kraftlet.tools.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import kraftlet.exporter.testkit.Command;
import kraftlet.exporter.testkit.Loopback;
import kraftlet.exporter.testkit.Scrape;

/**
 * A program to measure.
 *
 * @param isComplete whether a scrape shows the whole of the cluster
 */
record Subject(String name, Command command, String url, Predicate<String> isComplete) {
    /** The least from which PromQL can tell kraftlet nodes, instances, their projects and how long they have waited. */
    private static final List<String> PEER_METRICS = List.of(
            "kube_namespace_labels",
            "kube_node_labels",
            "kube_node_status_condition",
            "kube_pod_labels",
            "kube_pod_status_unscheduled_time");

    /** The launcher is scripts/run, or any shell words that take the same arguments and end in exec. */
    static Subject exporter(String launcher, Cluster cluster) {
        String address = Loopback.freeAddress();
        Command command = Command.of("sh", "-c", "exec env " + launcher + " \"$@\"", "sh")
                .args("--kubeconfig", cluster.kubeconfig(), "--web.listen-address", address);
        Map<String, Integer> expected = expectedPods(cluster.shape());
        return new Subject(
                launcher,
                command,
                "http://" + address,
                scrape -> stuckPods(scrape).equals(expected));
    }

    static Subject peer(Path binary, Cluster cluster) {
        int port = Loopback.freePort();
        Command command = Command.of(
                binary,
                "--kubeconfig=" + cluster.kubeconfig(),
                "--host=" + Loopback.HOST,
                "--port=" + port,
                "--telemetry-host=" + Loopback.HOST,
                "--telemetry-port=" + Loopback.freePort(),
                "--resources=namespaces,nodes,pods",
                "--metric-allowlist=" + String.join(",", PEER_METRICS),
                "--metric-labels-allowlist=namespaces=[resourcemanager.miloapis.com/project-name],"
                        + "nodes=[unikraft.com/virtual-kubelet],pods=[managed-by]");
        Shape shape = cluster.shape();
        return new Subject(
                "peer",
                command,
                "http://" + Loopback.HOST + ":" + port,
                scrape -> series(scrape, "kube_pod_labels").size() >= shape.pods()
                        && series(scrape, "kube_node_labels").size() == shape.nodes()
                        && series(scrape, "kube_namespace_labels").size() >= shape.namespaces());
    }

    /** A fast exporter with the wrong answer has not finished: each cause must have all its pods. */
    private static Map<String, Integer> expectedPods(Shape shape) {
        int each = shape.stuckWorkloads() * shape.stuckPerWorkload() / Blueprint.WORKLOAD_CAUSES.size();
        Map<String, Integer> pods =
                Blueprint.WORKLOAD_CAUSES.stream().collect(Collectors.toMap(cause -> cause, cause -> each));
        pods.merge("insufficient_capacity", shape.stuckInstances(), Integer::sum);
        return pods;
    }

    private static Map<String, Integer> stuckPods(String scrape) {
        return scrape.lines()
                .filter(line -> line.startsWith("kraftlet_workload_stuck_pods{")
                        || line.startsWith("kraftlet_stuck_instances{"))
                .map(line -> Scrape.parse(line).samples().get(0))
                .collect(Collectors.toMap(
                        sample -> sample.label("cause"), sample -> (int) sample.value(), Integer::sum));
    }

    private static List<String> series(String scrape, String name) {
        return scrape.lines().filter(line -> line.startsWith(name + "{")).toList();
    }
}
