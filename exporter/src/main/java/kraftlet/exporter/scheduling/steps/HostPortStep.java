package kraftlet.exporter.scheduling.steps;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kraftlet.exporter.model.HostPort;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes on which the pod's host ports are free. Mirrors NodePorts. */
public final class HostPortStep implements Step<List<HostPort>> {
    @Override
    public Check check() {
        return Check.HOST_PORTS;
    }

    @Override
    public @Nullable List<HostPort> read(Pod pod, ClusterIndex index) {
        return pod.constraints().hostPorts().isEmpty()
                ? null
                : pod.constraints().hostPorts();
    }

    @Override
    public Filter prepare(List<HostPort> ports, ClusterIndex index) {
        Map<Integer, List<HostPort>> byNumber = ports.stream().collect(Collectors.groupingBy(HostPort::port));
        return Filter.of(node -> conflicts(node, byNumber).isEmpty(), nodes -> blame(ports, byNumber, nodes));
    }

    /** Those of the wanted ports that are taken on the node, each with the first pod that holds it. */
    private static Map<HostPort, Key> conflicts(NodeInfo node, Map<Integer, List<HostPort>> wanted) {
        Map<HostPort, Key> holders = new HashMap<>();
        for (Pod other : node.podsWithHostPorts()) {
            for (HostPort held : other.constraints().hostPorts()) {
                for (HostPort port : wanted.getOrDefault(held.port(), List.of())) {
                    if (port.conflictsWith(held)) {
                        holders.putIfAbsent(port, other.key());
                    }
                }
            }
        }
        return holders;
    }

    private static Culprit blame(List<HostPort> ports, Map<Integer, List<HostPort>> byNumber, NodeSet nodes) {
        Map<HostPort, BitSet> takenOn = new HashMap<>();
        for (NodeInfo node : nodes) {
            conflicts(node, byNumber)
                    .keySet()
                    .forEach(port -> takenOn.computeIfAbsent(port, unused -> new BitSet())
                            .set(node.index()));
        }
        HostPort commonest = Collections.max(
                ports,
                Comparator.comparingInt(
                        port -> takenOn.getOrDefault(port, new BitSet()).cardinality()));
        Sample<Culprit.PortHolder> holders = Sample.of(
                nodes.within(requireNonNull(takenOn.get(commonest))),
                Sample.SIZE,
                node -> new Culprit.PortHolder(
                        node.name(), requireNonNull(conflicts(node, byNumber).get(commonest))));
        return new Culprit.PortTaken(commonest, holders, nodes);
    }
}
