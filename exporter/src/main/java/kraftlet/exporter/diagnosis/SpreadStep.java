package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import kraftlet.exporter.diagnosis.PlacedPods.Placed;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.Text;

/** Keeps the nodes that satisfy the pod's hard topology spread constraints. */
final class SpreadStep implements Step {
    @Override
    public String name() {
        return "topology spread";
    }

    @Override
    public Cause cause() {
        return Cause.TOPOLOGY_SPREAD;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        List<Spread> spreads = pod.constraints().spread();
        if (spreads.isEmpty()) {
            return Outcome.all(nodes);
        }
        List<Tally> tallies =
                spreads.stream().map(spread -> new Tally(spread, pod, cluster)).toList();
        return Outcome.keeping(nodes, host -> allow(tallies, host), () -> {
            Map.Entry<Tally, List<Host>> commonest =
                    Step.commonest(nodes, tallies, (tally, host) -> !tally.allows(host));
            Words words = commonest.getKey().explain(commonest.getValue());
            return commonest.getValue().size() == nodes.size()
                    ? words
                    : words.plus("Its other spread constraints rule out the other suitable nodes.");
        });
    }

    private static boolean allow(List<Tally> tallies, Host host) {
        for (int i = 0; i < tallies.size(); i++) {
            if (!tallies.get(i).allows(host)) {
                return false;
            }
        }
        return true;
    }

    /** The matching pods in each domain of one constraint. */
    private static final class Tally {
        private final Spread spread;
        private final Topology topology;
        private final BitSet eligible = new BitSet();
        private final int[] counts;
        private final int self;
        private final int least;

        Tally(Spread spread, Pod pod, Cluster cluster) {
            this.spread = spread;
            this.topology = cluster.topology(spread.topologyKey());
            this.counts = new int[topology.size()];
            BitSet counted = countedNodes(spread, pod.constraints(), cluster);
            counted.stream()
                    .forEach(index -> eligible.set(topology.of(cluster.hosts().get(index))));
            // The scheduler counts no pod for an empty selector, though the pod itself matches it.
            if (!spread.selector().isEmpty()) {
                for (Placed other : cluster.placed().matching(pod.namespace(), spread.selector())) {
                    if (other.pod().deletion() == null
                            && counted.get(other.host().index())) {
                        counts[topology.of(other.host())]++;
                    }
                }
            }
            self = spread.selector().matches(pod.labels()) ? 1 : 0;
            least = eligible.cardinality() < spread.minDomains()
                    ? 0
                    : eligible.stream().map(domain -> counts[domain]).min().orElse(0);
        }

        /** The nodes that have the keys of all the pod's constraints, and pass this one's policies. */
        private static BitSet countedNodes(Spread spread, Constraints pod, Cluster cluster) {
            BitSet counted = new BitSet(cluster.hosts().size());
            Topology[] topologies = pod.spread().stream()
                    .map(any -> cluster.topology(any.topologyKey()))
                    .toArray(Topology[]::new);
            for (Host host : spread.honorsAffinity() ? cluster.matching(pod.nodeAffinity()) : cluster.hosts()) {
                boolean counts = !(spread.honorsTaints() && host.repels(pod, taint -> true));
                for (Topology topology : topologies) {
                    counts &= topology.of(host) != Topology.NONE;
                }
                counted.set(host.index(), counts);
            }
            return counted;
        }

        boolean allows(Host host) {
            int domain = topology.of(host);
            return domain != Topology.NONE && counts[domain] + self - least <= spread.maxSkew();
        }

        Words explain(List<Host> refused) {
            String key = spread.topologyKey();
            SortedMap<String, Integer> full = topology.domainsOf(refused);
            if (full.isEmpty()) {
                return new Words(
                        key,
                        "The pod must be spread over " + key + ", and that label is missing on " + Words.some(refused)
                                + ".",
                        "Label the nodes with " + key + ", or correct the constraint's topologyKey.");
            }
            String lead = "Pods with " + spread.selector() + " may differ by at most " + spread.maxSkew() + " across "
                    + key + ", and "
                    + Words.domains(
                            key, full.keySet(), name -> name + " already has " + counts[requireNonNull(full.get(name))])
                    + ". ";
            if (eligible.cardinality() < spread.minDomains()) {
                return new Words(
                        key,
                        lead + "With " + Text.count(eligible.cardinality(), "domain") + ", fewer than minDomains "
                                + spread.minDomains() + ", the emptiest counts as 0.",
                        "Add a suitable node in a new " + key + ", or lower minDomains.");
            }
            List<String> emptiest = eligible.stream()
                    .filter(domain -> counts[domain] == least)
                    .mapToObj(topology::name)
                    .sorted()
                    .toList();
            return new Words(
                    key,
                    lead + "The emptiest domain counts " + least + " (" + Words.some(emptiest)
                            + "), but has no node that can take the pod.",
                    "Make room in the emptiest domain, or relax the constraint: "
                            + (spread.honorsTaints()
                                    ? ""
                                    : "nodeTaintsPolicy: Honor leaves tainted nodes out of the count, and ")
                            + "whenUnsatisfiable: ScheduleAnyway makes it a preference.");
        }
    }
}
