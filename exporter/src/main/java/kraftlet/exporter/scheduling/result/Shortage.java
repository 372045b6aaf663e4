package kraftlet.exporter.scheduling.result;

import java.util.List;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Sample;

/**
 * What nodes lack, of which none has room for a pod.
 *
 * @param lacks the resource that most of the nodes lack, then what most of the rest lack; three at most
 * @param alsoShort the other resources that every node lacks
 */
public record Shortage(Resources asked, NodeSet nodes, List<Lack> lacks, Sample<String> alsoShort) {
    /** How many nodes lack a resource, and which of them come nearest. */
    public record Lack(String resource, int nodes, List<Room> roomiest) {}

    public record Room(String node, long amount) {}

    /** The resource that most of the nodes lack. */
    public String resource() {
        return lacks.get(0).resource();
    }

    /** Whether any of the nodes has some of that resource, free or not. */
    public boolean advertised() {
        return nodes.stream().anyMatch(node -> node.node().allocatable().get(resource()) > 0);
    }
}
