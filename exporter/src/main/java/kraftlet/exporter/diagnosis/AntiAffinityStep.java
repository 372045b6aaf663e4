package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kraftlet.exporter.diagnosis.PlacedPods.Placed;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Pod;

/** Keeps the nodes that satisfy required anti-affinity: the pod's own, and that of the pods in place. */
final class AntiAffinityStep implements Step {
    @Override
    public String name() {
        return "pod anti-affinity";
    }

    @Override
    public Cause cause() {
        return Cause.POD_ANTI_AFFINITY;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        PlacedPods placed = cluster.placed();
        List<Ban> bans = new ArrayList<>();
        pod.constraints().antiAffinity().stream()
                .map(AffinityTerm::whileScheduling)
                .forEach(term -> bans.add(new Ban(cluster, term, true, placed.matching(term))));
        placed.byAntiAffinity().entrySet().stream()
                .filter(held -> placed.selects(held.getKey(), pod))
                .sorted(Comparator.comparing(
                        held -> held.getKey() + held.getKey().topologyKey()))
                .forEach(held -> bans.add(new Ban(cluster, held.getKey(), false, held.getValue())));
        if (bans.isEmpty()) {
            return Outcome.all(nodes);
        }
        return Outcome.keeping(nodes, host -> isFree(host, bans), () -> {
            Map.Entry<Ban, List<Host>> commonest = Step.commonest(nodes, bans, Ban::covers);
            return commonest.getKey().explain(commonest.getValue(), nodes);
        });
    }

    private static boolean isFree(Host host, List<Ban> bans) {
        for (int i = 0; i < bans.size(); i++) {
            if (bans.get(i).covers(host)) {
                return false;
            }
        }
        return true;
    }

    /** The domains that one term closes to the pod. */
    private static final class Ban {
        private final AffinityTerm term;
        private final boolean own;
        private final List<Placed> others;
        private final Topology topology;
        private final BitSet domains = new BitSet();

        Ban(Cluster cluster, AffinityTerm term, boolean own, List<Placed> others) {
            this.term = term;
            this.own = own;
            this.others = others;
            this.topology = cluster.topology(term.topologyKey());
            others.stream()
                    .mapToInt(other -> topology.of(other.host()))
                    .filter(domain -> domain != Topology.NONE)
                    .forEach(domains::set);
        }

        boolean covers(Host host) {
            int domain = topology.of(host);
            return domain != Topology.NONE && domains.get(domain);
        }

        Words explain(List<Host> covered, List<Host> nodes) {
            String key = term.topologyKey();
            Set<String> taken = topology.domainsOf(covered).keySet();
            String holders = PlacedPods.names(others.stream()
                    .filter(other -> covers(other.host()) && taken.contains(topology.name(topology.of(other.host()))))
                    .toList());
            String rule = own
                    ? "The pod must not share a " + key + " with a pod with " + term + "."
                    : "Pods in place refuse to share a " + key + " with a pod with " + term + ", as this one is.";
            return new Words(
                    key,
                    rule + " "
                            + (covered.size() == nodes.size() ? "Every value on suitable nodes is taken: " : "Taken: ")
                            + Words.domains(key, taken, value -> value) + ", by " + holders + "."
                            + (covered.size() == nodes.size()
                                    ? ""
                                    : " Other anti-affinity terms rule out the other suitable nodes."),
                    "Add a suitable node with another " + key + ", run fewer replicas, or make "
                            + (own ? "the" : "those pods'") + " anti-affinity preferred instead of required.");
        }
    }
}
