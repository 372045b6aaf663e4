package kraftlet.exporter.scheduling.steps;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.NodeInfo;
import kraftlet.exporter.scheduling.NodeSet;
import kraftlet.exporter.scheduling.Sample;
import kraftlet.exporter.scheduling.Shortage;

/** Compares a pod's requests with the room that nodes have. A resource that it does not ask for is never short. */
record Demand(Resources asked, Function<NodeInfo, Resources> room) {
    /** Where a node does not advertise a resource that a DeviceClass serves, the device steps judge it instead. */
    static Demand of(Resources asked, List<String> served, Function<NodeInfo, Resources> room) {
        if (served.isEmpty()) {
            return new Demand(asked, room);
        }
        return new Demand(asked, node -> {
            Map<String, Long> lent = new HashMap<>();
            served.stream()
                    .filter(resource -> node.node().allocatable().get(resource) == 0)
                    .forEach(resource -> lent.put(resource, asked.get(resource)));
            return room.apply(node).plus(new Resources(0, 0, 0, lent));
        });
    }

    boolean fits(NodeInfo node) {
        return asked.fitsIn(room.apply(node));
    }

    /** One resource. Its name is looked up once, and not for each node. */
    private record Need(String resource, long amount, ToLongFunction<Resources> of) {}

    private Need need(String resource) {
        ToLongFunction<Resources> of = switch (resource) {
            case Resources.CPU -> Resources::cpu;
            case Resources.MEMORY -> Resources::memory;
            default -> room -> room.get(resource);
        };
        return new Need(resource, asked.get(resource), of);
    }

    private boolean isShort(Need need, NodeInfo node) {
        return need.amount > need.of.applyAsLong(room.apply(node));
    }

    /** For nodes of which none fits. */
    Shortage shortage(NodeSet nodes) {
        List<Need> needs = asked.names().stream().map(this::need).toList();
        List<Shortage.Lack> lacks = new ArrayList<>();
        NodeSet left = nodes;
        int named = 0;
        while (!left.isEmpty() && lacks.size() < Sample.SIZE) {
            Map.Entry<Need, NodeSet> worst = left.commonest(needs, this::isShort);
            NodeSet lacking = worst.getValue();
            List<Shortage.Room> roomiest =
                    roomiest(worst.getKey(), lacking, lacking.size() == left.size() ? Sample.SIZE - named : 1);
            named += roomiest.size();
            lacks.add(new Shortage.Lack(worst.getKey().resource, lacking.size(), roomiest));
            left = left.without(lacking);
        }
        List<String> alsoShort = needs.stream()
                .filter(need -> !need.resource.equals(lacks.get(0).resource())
                        && nodes.stream().allMatch(node -> isShort(need, node)))
                .map(Need::resource)
                .toList();
        return new Shortage(asked, nodes, List.copyOf(lacks), Sample.of(alsoShort));
    }

    private List<Shortage.Room> roomiest(Need need, NodeSet nodes, int most) {
        List<Shortage.Room> best = new ArrayList<>();
        for (NodeInfo node : nodes) {
            long amount = need.of.applyAsLong(room.apply(node));
            int rank = best.size();
            while (rank > 0 && best.get(rank - 1).amount() < amount) {
                rank--;
            }
            if (rank < most) {
                best.add(rank, new Shortage.Room(node.name(), amount));
                best.subList(Math.min(most, best.size()), best.size()).clear();
            }
        }
        return List.copyOf(best);
    }
}
