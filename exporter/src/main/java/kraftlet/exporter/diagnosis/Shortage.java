package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;

/** Compares a pod's requests with the room that nodes have. A resource that it does not ask for is never short. */
final class Shortage {
    private final Resources asked;
    private final List<String> resources;
    private final Function<Host, Resources> room;

    Shortage(Resources asked, Function<Host, Resources> room) {
        this.asked = asked;
        this.resources = asked.names();
        this.room = room;
    }

    boolean fits(Host host) {
        return asked.fitsIn(room.apply(host));
    }

    private boolean isShort(String resource, Host host) {
        return asked.get(resource) > room.apply(host).get(resource);
    }

    /**
     * Words for nodes of which none fits: the resource that most of them lack, and what the others lack.
     *
     * @param adjective what the room is, such as "free"
     */
    Words explain(List<Host> nodes, String adjective, Function<String, String> remedy) {
        Map.Entry<String, List<Host>> commonest = Step.commonest(nodes, resources, this::isShort);
        String first = commonest.getKey();
        List<String> sentences = new ArrayList<>();
        List<Host> left = nodes;
        int named = 0;
        while (!left.isEmpty() && sentences.size() < 3) {
            Map.Entry<String, List<Host>> worst =
                    sentences.isEmpty() ? commonest : Step.commonest(left, resources, this::isShort);
            String resource = worst.getKey();
            List<Host> lacking = worst.getValue();
            List<Host> roomiest = lacking.stream()
                    .sorted(Comparator.comparingLong(
                                    (Host host) -> room.apply(host).get(resource))
                            .reversed())
                    .limit(Math.max(0, lacking.size() == left.size() ? 3 - named : 1))
                    .toList();
            named += roomiest.size();
            String which = Words.suitable(lacking, nodes);
            sentences.add("The pod asks for " + amount(resource, asked.get(resource)) + ", more than is " + adjective
                    + " on " + which + ": "
                    + Words.some(
                            roomiest,
                            host -> host.name() + " has "
                                    + Quantity.format(resource, room.apply(host).get(resource)))
                    + ".");
            left = left.stream().filter(host -> !isShort(resource, host)).toList();
        }
        List<String> alsoShort = resources.stream()
                .filter(resource -> !resource.equals(first) && nodes.stream().allMatch(host -> isShort(resource, host)))
                .toList();
        if (!alsoShort.isEmpty()) {
            sentences.add("Nor is there room for "
                    + Words.some(alsoShort, resource -> amount(resource, asked.get(resource))) + ".");
        }
        return new Words(first, String.join(" ", sentences), remedy.apply(first));
    }

    private static String amount(String resource, long amount) {
        return resource.equals(Resources.PODS)
                ? "a place among the node's pods"
                : Quantity.format(resource, amount) + " " + resource;
    }
}
