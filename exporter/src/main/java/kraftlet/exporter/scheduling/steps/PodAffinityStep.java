package kraftlet.exporter.scheduling.steps;

import java.util.BitSet;
import java.util.List;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.index.PlacedPods;
import kraftlet.exporter.scheduling.index.PodMatches;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.nodes.Topology;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import org.jspecify.annotations.Nullable;

/** Keeps the nodes that satisfy the pod's required affinity to other pods. Mirrors InterPodAffinity. */
public final class PodAffinityStep implements Step<PodAffinityStep.Input> {
    /** A pod that matches itself would be a partner of its own copies. */
    public record Input(List<AffinityTerm> terms, boolean matchesItself) {}

    @Override
    public Check check() {
        return Check.POD_AFFINITY;
    }

    @Override
    public @Nullable Input read(Pod pod, ClusterIndex index) {
        if (pod.constraints().affinity().isEmpty()) {
            return null;
        }
        List<AffinityTerm> terms = pod.constraints().affinity().stream()
                .map(AffinityTerm::whileScheduling)
                .toList();
        return new Input(terms, index.placed().selectAll(terms, pod));
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        return new Partners(input, index);
    }

    /** The domains of one topology key that hold a partner. */
    private record Domains(String key, Topology topology, BitSet held) {}

    private static final class Partners implements Filter {
        private final List<AffinityTerm> terms;
        private final boolean matchesItself;
        private final PlacedPods placed;
        private final List<Domains> domains;

        /** The first of a group that keeps together has nobody to join, and may go anywhere. */
        private boolean first;

        Partners(Input input, ClusterIndex index) {
            terms = input.terms;
            matchesItself = input.matchesItself;
            placed = index.placed();
            domains = terms.stream()
                    .map(AffinityTerm::topologyKey)
                    .distinct()
                    .map(key -> new Domains(key, index.topology(key), new BitSet()))
                    .toList();
            PodMatches partners = partners();
            domains.forEach(one -> partners.markDomains(one.topology, one.held));
            first = matchesItself && domains.stream().allMatch(one -> one.held.isEmpty());
        }

        /** The scheduler counts a partner only if it matches every term, not each term's own. */
        private PodMatches partners() {
            return placed.matchingAll(terms);
        }

        private boolean isUnmet(Domains one, NodeInfo node) {
            return first ? one.topology.of(node.index()) == Topology.NONE : !one.topology.isIn(node.index(), one.held);
        }

        @Override
        public boolean allows(NodeInfo node) {
            for (int i = 0; i < domains.size(); i++) {
                if (isUnmet(domains.get(i), node)) {
                    return false;
                }
            }
            return true;
        }

        private NodeSet meeting(Domains one, NodeSet nodes) {
            return first ? one.topology.labelled(nodes) : one.topology.in(nodes, one.held);
        }

        @Override
        public NodeSet keep(NodeSet nodes) {
            NodeSet left = nodes;
            for (Domains one : domains) {
                left = meeting(one, left);
            }
            return left;
        }

        @Override
        public void assumed(Placed pod) {
            if (placed.selectAll(terms, pod.pod())) {
                for (Domains one : domains) {
                    one.topology.mark(pod.node(), one.held);
                    first &= one.held.isEmpty();
                }
            }
        }

        @Override
        public boolean orderMatters() {
            return first;
        }

        @Override
        public List<Remark> remarks(NodeSet before, NodeSet after) {
            if (after.size() == before.size()) {
                return List.of();
            }
            return List.of(
                    first
                            ? new Remark.NeedsLabels(Sample.of(domains, Sample.SIZE, Domains::key))
                            : new Remark.BesidePartners(partners().names(), terms));
        }

        @Override
        public Culprit blame(NodeSet nodes) {
            PodMatches partners = partners();
            if (partners.isEmpty() && !first) {
                return noPartner();
            }
            Domains unmet = nodes.commonestOf(domains, one -> nodes.without(meeting(one, nodes)))
                    .getKey();
            return new Culprit.PartnersElsewhere(
                    terms,
                    unmet.key,
                    first,
                    partners.names(),
                    Sample.of(unmet.held, Sample.SIZE, unmet.topology::name),
                    nodes);
        }

        private Culprit noPartner() {
            for (AffinityTerm term : terms) {
                if (placed.matching(term).isEmpty()) {
                    AffinityTerm anywhere = new AffinityTerm(term.selector(), List.of(), Selector.EVERYTHING, "");
                    return new Culprit.NoPartner(
                            terms, term, placed.matching(anywhere).names());
                }
            }
            return new Culprit.NoCommonPartner(terms);
        }
    }
}
