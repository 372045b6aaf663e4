package kraftlet.exporter.scheduling.steps;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.ResourceColumns;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Shortage;

/** Compares a pod's requests with the room that nodes have. A resource that it does not ask for is never short. */
final class Demand implements Filter {
    private final Resources asked;
    private final List<String> served;
    private final ResourceColumns room;
    private final Map<Integer, Resources> held;
    private final BitSet holding = new BitSet();
    private final ClusterIndex index;
    private final Function<Shortage, Culprit> culprit;

    /**
     * @param served resources that a DeviceClass serves; where a node does not advertise one, the device steps judge it
     * @param held by node index, room that is kept for other pods
     */
    Demand(
            Resources asked,
            List<String> served,
            ResourceColumns room,
            Map<Integer, Resources> held,
            ClusterIndex index,
            Function<Shortage, Culprit> culprit) {
        this.asked = asked;
        this.served = served;
        this.room = room;
        this.held = held;
        held.keySet().forEach(holding::set);
        this.index = index;
        this.culprit = culprit;
    }

    private long roomFor(String resource, NodeInfo node) {
        if (served.contains(resource) && node.node().allocatable().get(resource) == 0) {
            return Long.MAX_VALUE;
        }
        return Math.max(
                0,
                room.on(node).get(resource)
                        - held.getOrDefault(node.index(), Resources.NONE).get(resource));
    }

    /** Those of the nodes for which the index's shared column does not hold. */
    private NodeSet exceptions(String resource, NodeSet nodes) {
        if (served.contains(resource)) {
            return nodes;
        }
        NodeSet changed = index.changedAmong(nodes);
        return held.isEmpty() ? changed : changed.plus(nodes.within(holding));
    }

    /** By node index; right for these nodes at least. */
    private long[] column(String resource, NodeSet nodes) {
        NodeSet exceptions = exceptions(resource, nodes);
        long[] column =
                exceptions.isEmpty() ? room.of(resource) : room.of(resource).clone();
        exceptions.forEach(node -> column[node.index()] = roomFor(resource, node));
        return column;
    }

    @Override
    public boolean allows(NodeInfo node) {
        return (served.isEmpty() && (held.isEmpty() || !held.containsKey(node.index())))
                ? asked.fitsIn(room.on(node))
                : asked.names().stream().allMatch(resource -> asked.get(resource) <= roomFor(resource, node));
    }

    @Override
    public NodeSet keep(NodeSet nodes) {
        NodeSet left = nodes;
        for (Iterator<String> resources = asked.names().iterator(); resources.hasNext() && !left.isEmpty(); ) {
            left = withRoomFor(resources.next(), left);
        }
        return left;
    }

    private NodeSet withRoomFor(String resource, NodeSet nodes) {
        long amount = asked.get(resource);
        NodeSet roomy = nodes.atLeast(room.of(resource), amount);
        NodeSet exceptions = exceptions(resource, nodes);
        return exceptions.isEmpty()
                ? roomy
                : roomy.without(exceptions).plus(exceptions.where(node -> roomFor(resource, node) >= amount));
    }

    @Override
    public Culprit blame(NodeSet nodes) {
        List<String> resources = asked.names();
        List<Shortage.Lack> lacks = new ArrayList<>();
        NodeSet left = nodes;
        int named = 0;
        while (!left.isEmpty() && lacks.size() < Sample.SIZE) {
            NodeSet among = left;
            Map.Entry<String, NodeSet> worst =
                    left.commonestOf(resources, resource -> among.without(withRoomFor(resource, among)));
            NodeSet lacking = worst.getValue();
            long[] column = column(worst.getKey(), lacking);
            List<Shortage.Room> roomiest =
                    lacking.highest(column, lacking.size() == left.size() ? Sample.SIZE - named : 1).stream()
                            .map(node -> new Shortage.Room(node.name(), column[node.index()]))
                            .toList();
            named += roomiest.size();
            lacks.add(new Shortage.Lack(worst.getKey(), lacking.size(), roomiest));
            left = left.without(lacking);
        }
        List<String> alsoShort = resources.stream()
                .filter(resource -> !resource.equals(lacks.get(0).resource())
                        && withRoomFor(resource, nodes).isEmpty())
                .toList();
        return culprit.apply(new Shortage(asked, nodes, List.copyOf(lacks), Sample.of(alsoShort)));
    }
}
