package kraftlet.exporter.questions;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.placement.RuntimeRoom;
import kraftlet.exporter.scheduling.placement.Waiting;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/**
 * What an answer rests on, and how far that can be trusted.
 *
 * @param allNodes false if a node does not decode, and so may have room that cannot be seen
 * @param allowsYes false if the data is stale, or lacks pods that may take the room. The notes say why
 */
record Grounds(
        ClusterIndex index,
        List<RuntimeRoom> rooms,
        Instant now,
        boolean stale,
        boolean allNodes,
        boolean allowsYes,
        List<String> notes) {
    static Grounds of(Questions cluster, Report report) {
        Snapshot snapshot = cluster.snapshot();
        List<String> notes = new ArrayList<>(snapshot.coverage().answerGaps());
        if (notes.isEmpty()
                && !snapshot.coverage().summary().isEmpty()
                && snapshot.inventory().pods().isEmpty()) {
            notes.add("The dump holds no pod, so it cannot show what the nodes already run.");
        }
        if (report.isStale()) {
            notes.add(
                    report.ready()
                            ? "The data is stale, so the answer is not known. The figures are for the cluster as it was last seen."
                            : "The cluster has not been read yet, so the answer is not known.");
        }
        boolean current = notes.isEmpty();
        boolean allNodes = allDecode(snapshot, ApiResource.NODES, notes);
        boolean allPods = allDecode(snapshot, ApiResource.PODS, notes);
        List<RuntimeRoom> rooms = cluster.runtimes().stream()
                .map(runtime -> new RuntimeRoom(
                        runtime,
                        report.runtimes().stream()
                                .anyMatch(status -> status.name().equals(runtime.name()) && status.sizedByLimits())))
                .toList();
        return new Grounds(
                cluster.index(), rooms, report.time(), report.isStale(), allNodes, allPods && current, notes);
    }

    private static boolean allDecode(Snapshot snapshot, ApiResource resource, List<String> notes) {
        Set<Key> unreadable = snapshot.inventory().unreadable().getOrDefault(resource, Set.of());
        if (!unreadable.isEmpty()) {
            notes.add("Some " + resource.plural() + " do not decode and are left out: "
                    + Phrases.some(new TreeSet<>(unreadable)) + ".");
        }
        return unreadable.isEmpty();
    }

    /** The nodes that were named, and the virtual nodes that go down with them. A host need not be a node of the cluster. */
    List<NodeInfo> nodes(List<String> names) {
        Map<String, NodeInfo> nodes = new LinkedHashMap<>();
        for (String typed : names) {
            String name = typed.replaceFirst("^(no|nodes?)/", "");
            Stream<NodeInfo> hosted = rooms.stream()
                    .map(RuntimeRoom::runtime)
                    .flatMap(runtime -> Stream.ofNullable(index.node(runtime.nodePrefix() + name))
                            .filter(node ->
                                    runtime.nodeSelector().matches(node.node().labels())));
            List<NodeInfo> meant =
                    Stream.concat(Stream.ofNullable(index.node(name)), hosted).toList();
            // Stale data cannot show that a node does not exist.
            if (meant.isEmpty() && !stale) {
                throw new BadInputException("the cluster has no node " + SizedInstance.echo(typed));
            }
            meant.forEach(node -> nodes.put(node.name(), node));
        }
        return List.copyOf(nodes.values());
    }

    /**
     * The pods without a node that are no instances, and that the scheduler is about to try.
     *
     * @param roomAppears whether it will try those again that it has rejected
     */
    List<Pod> queued(boolean roomAppears) {
        return index.unbound().stream()
                .filter(pod -> pod.isRejected()
                        ? roomAppears
                        : pod.constraints().gates().isEmpty()
                                && pod.constraints().schedulerName().equals(Constraints.DEFAULT_SCHEDULER))
                .filter(pod -> Waiting.isWaiting(pod) && roomOf(pod) == null)
                .toList();
    }

    /** The bounds of the runtime that the pod is an instance of, or null. */
    @Nullable
    RuntimeRoom roomOf(Pod pod) {
        return rooms.stream()
                .filter(room -> Waiting.isInstance(room.runtime(), pod))
                .findFirst()
                .orElse(null);
    }

    Inventory inventory() {
        return index.snapshot().inventory();
    }
}
