package kraftlet.exporter.diagnosis;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Snapshot;
import org.jspecify.annotations.Nullable;

/** A snapshot, indexed for one diagnosis. Nodes are in the order of their names, so that replicas use the same words. */
final class Cluster {
    private static final Comparator<Host> BY_NAME = Comparator.comparingInt(Host::index);

    private final Snapshot snapshot;
    private final List<Host> hosts;
    private final Map<String, Host> hostsByName = new HashMap<>();
    private final LabelIndex<Host> hostIndex;
    private final Map<String, Namespace> namespaces = new HashMap<>();
    private final PlacedPods placed = new PlacedPods(this::namespace);
    private final Map<String, Topology> topologies = new HashMap<>();
    private @Nullable NearMiss nearMiss;
    private @Nullable StorageView storage;

    Cluster(Snapshot snapshot) {
        this.snapshot = snapshot;
        Inventory inventory = snapshot.inventory();
        List<Node> nodes = inventory.nodes().stream()
                .sorted(Comparator.comparing(Node::name))
                .toList();
        hosts = IntStream.range(0, nodes.size())
                .mapToObj(i -> new Host(nodes.get(i), i))
                .toList();
        hosts.forEach(host -> hostsByName.put(host.name(), host));
        hostIndex = new LabelIndex<>(hosts, host -> host.node().labels());
        inventory.namespaces().forEach(namespace -> namespaces.put(namespace.name(), namespace));
        for (Pod pod : inventory.pods()) {
            Host host = hostsByName.get(pod.nodeName());
            if (host != null && !pod.isFinished()) {
                host.add(pod);
                placed.add(pod, host);
            }
        }
    }

    Snapshot snapshot() {
        return snapshot;
    }

    List<Host> hosts() {
        return hosts;
    }

    @Nullable
    Host host(String name) {
        return hostsByName.get(name);
    }

    LabelIndex<Host> hostIndex() {
        return hostIndex;
    }

    List<Host> matching(NodeAffinity affinity) {
        if (affinity.equals(NodeAffinity.ANY)) {
            return hosts;
        }
        return affinity.terms().stream()
                .flatMap(term -> shortlist(term).stream().filter(host -> term.matches(host.node())))
                .distinct()
                .sorted(BY_NAME)
                .toList();
    }

    // Each pod of a DaemonSet names its own node; a search of all nodes for each would be quadratic.
    private List<Host> shortlist(NodeAffinity.Term term) {
        for (Requirement field : term.fields().requirements()) {
            if (field.operator() == Requirement.Operator.IN) {
                return field.values().stream()
                        .map(hostsByName::get)
                        .filter(Objects::nonNull)
                        .toList();
            }
        }
        return hostIndex.matching(term.labels());
    }

    Topology topology(String key) {
        return topologies.computeIfAbsent(key, unused -> new Topology(key, hosts));
    }

    Namespace namespace(String name) {
        Namespace namespace = namespaces.get(name);
        return namespace != null ? namespace : Namespace.named(name);
    }

    PlacedPods placed() {
        return placed;
    }

    NearMiss nearMiss() {
        if (nearMiss == null) {
            nearMiss = new NearMiss(hosts);
        }
        return nearMiss;
    }

    StorageView storage() {
        if (storage == null) {
            storage = new StorageView(snapshot);
        }
        return storage;
    }
}
