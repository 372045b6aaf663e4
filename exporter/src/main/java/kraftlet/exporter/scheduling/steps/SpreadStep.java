package kraftlet.exporter.scheduling.steps;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.Toleration;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.nodes.Topology;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.TaintKind;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes that satisfy the pod's hard topology spread constraints. Mirrors PodTopologySpread. */
public final class SpreadStep implements Step<SpreadStep.Input> {
    /** Of the pod's labels it needs only whether each constraint's selector matches them. */
    public record Input(
            List<Spread> spreads,
            List<Boolean> matchesItself,
            String namespace,
            NodeAffinity affinity,
            List<Toleration> tolerations) {
        /** A node counts if it has the keys of all the pod's constraints, and passes this constraint's own policies. */
        public NodeSet counted(Spread spread, ClusterIndex index) {
            NodeSet nodes = spread.honorsAffinity() ? index.matching(affinity) : index.nodes();
            for (Spread any : spreads) {
                nodes = index.topology(any.topologyKey()).labelled(nodes);
            }
            return spread.honorsTaints()
                    ? nodes.where(new Repellents(tolerations, EnumSet.allOf(TaintKind.class))::noneOn)
                    : nodes;
        }
    }

    @Override
    public Check check() {
        return Check.SPREAD;
    }

    @Override
    public @Nullable Input read(Pod pod, ClusterIndex index) {
        Constraints constraints = pod.constraints();
        if (constraints.spread().isEmpty()) {
            return null;
        }
        return new Input(
                constraints.spread(),
                constraints.spread().stream()
                        .map(spread -> spread.selector().matches(pod.labels()))
                        .toList(),
                pod.namespace(),
                constraints.nodeAffinity(),
                constraints.tolerations());
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        List<Tally> tallies = new ArrayList<>();
        for (Spread spread : input.spreads) {
            NodeSet counted = input.counted(spread, index);
            tallies.add(new Tally(spread, input.namespace, input.matchesItself.get(tallies.size()), counted, index));
        }
        return new Tallies(tallies);
    }

    private record Tallies(List<Tally> tallies) implements Filter {
        @Override
        public boolean allows(NodeInfo node) {
            for (int i = 0; i < tallies.size(); i++) {
                if (!tallies.get(i).allows(node)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public NodeSet keep(NodeSet nodes) {
            NodeSet left = nodes;
            for (Tally tally : tallies) {
                left = tally.keep(left);
            }
            return left;
        }

        @Override
        public void assumed(Placed pod) {
            tallies.forEach(tally -> tally.add(pod));
        }

        /** With one constraint, every order fills each domain to the same level. Two can steer each other. */
        @Override
        public boolean orderMatters() {
            return tallies.stream().filter(tally -> tally.self > 0).count() > 1;
        }

        @Override
        public Culprit blame(NodeSet nodes) {
            Map.Entry<Tally, NodeSet> commonest = nodes.commonestOf(tallies, tally -> nodes.without(tally.keep(nodes)));
            return commonest.getKey().blame(commonest.getValue(), nodes);
        }
    }

    /** The matching pods in each domain of one constraint. */
    private static final class Tally {
        private final Spread spread;
        private final String namespace;
        private final Topology topology;
        private final BitSet counted;
        private final BitSet eligible;
        private final boolean tooFewDomains;
        private final int[] counts;
        private final int self;
        private int least;
        private int domainsAtLeast;

        Tally(Spread spread, String namespace, boolean matchesItself, NodeSet nodes, ClusterIndex index) {
            this.spread = spread;
            this.namespace = namespace;
            topology = index.topology(spread.topologyKey());
            counted = nodes.bits();
            eligible = topology.domainsOf(nodes);
            tooFewDomains = eligible.isEmpty() || eligible.cardinality() < spread.minDomains();
            self = matchesItself ? 1 : 0;
            // The scheduler counts no pod for an empty selector, though the pod itself matches it.
            counts = spread.selector().isEmpty()
                    ? new int[topology.size()]
                    : index.placed()
                            .matching(new AffinityTerm(spread.selector(), List.of(namespace), null, ""))
                            .countStaying(topology, counted);
            findLeast();
        }

        private void findLeast() {
            least = tooFewDomains ? 0 : Integer.MAX_VALUE;
            domainsAtLeast = 0;
            for (int domain = eligible.nextSetBit(0); domain >= 0; domain = eligible.nextSetBit(domain + 1)) {
                if (counts[domain] < least) {
                    least = counts[domain];
                    domainsAtLeast = 0;
                }
                domainsAtLeast += counts[domain] == least ? 1 : 0;
            }
        }

        void add(Placed other) {
            Pod pod = other.pod();
            if (counted.get(other.node())
                    && pod.deletion() == null
                    && pod.namespace().equals(namespace)
                    && !spread.selector().isEmpty()
                    && spread.selector().matches(pod.labels())) {
                int before = counts[topology.of(other.node())]++;
                if (before == least && --domainsAtLeast == 0) {
                    findLeast();
                }
            }
        }

        boolean allows(NodeInfo node) {
            int domain = topology.of(node.index());
            return domain != Topology.NONE && counts[domain] + self - least <= spread.maxSkew();
        }

        NodeSet keep(NodeSet nodes) {
            return topology.in(nodes, domainsWithAtMost((long) spread.maxSkew() + least - self));
        }

        private BitSet domainsWithAtMost(long pods) {
            BitSet domains = new BitSet(counts.length);
            for (int domain = 0; domain < counts.length; domain++) {
                if (counts[domain] <= pods) {
                    domains.set(domain);
                }
            }
            return domains;
        }

        Culprit blame(NodeSet refused, NodeSet nodes) {
            BitSet full = topology.domainsOf(refused);
            if (full.isEmpty()) {
                return new Culprit.TopologyKeyMissing(spread, refused, nodes);
            }
            BitSet emptiest = domainsWithAtMost(least);
            emptiest.and(eligible);
            return new Culprit.Skewed(
                    spread,
                    topology.sample(full, domain -> new Culprit.DomainCount(topology.name(domain), counts[domain])),
                    eligible.cardinality(),
                    least,
                    Sample.of(emptiest, Sample.SIZE, topology::name),
                    refused,
                    nodes);
        }
    }
}
