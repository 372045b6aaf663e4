package kraftlet.exporter.scheduling.steps;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.index.Objections;
import kraftlet.exporter.scheduling.index.PodMatches;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Topology;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the nodes that satisfy required anti-affinity: the pod's own, and that of the pods in place. Mirrors
 * InterPodAffinity.
 */
public final class AntiAffinityStep implements Step<AntiAffinityStep.Input> {
    /** The labels are those that the terms of pods in place can look at. */
    public record Input(List<AffinityTerm> terms, String namespace, Map<String, String> labels) {}

    @Override
    public Check check() {
        return Check.ANTI_AFFINITY;
    }

    @Override
    public Input read(Pod pod, ClusterIndex index) {
        Map<String, String> labels = new HashMap<>(pod.labels());
        // Dropping labels lets the pods of a backlog share a filter, but costs an index of all terms. A pod that is
        // only
        // supposed is asked about alone. On a fork, a pod that is assumed later may look at any label.
        if (!index.isFork() && (pod.created() != null || pod.scheduled() != null)) {
            labels.keySet().removeIf(key -> !index.placed().isWatchedLabel(key));
        }
        return new Input(pod.constraints().antiAffinity(), pod.namespace(), labels);
    }

    @Override
    public Filter prepare(Input input, ClusterIndex index) {
        return new Bans(input, index);
    }

    private record Closed(Topology topology, BitSet domains) {
        boolean covers(NodeInfo node) {
            return topology.isIn(node.index(), domains);
        }
    }

    /** The domains that one term closes to the pod. */
    private record Ban(AffinityTerm term, boolean own, PodMatches others, Topology topology, NodeSet refused) {}

    private static final class Bans implements Filter {
        private final ClusterIndex index;
        private final List<AffinityTerm> own;
        private final Objections objections;
        private final List<Closed> closed = new ArrayList<>();

        Bans(Input input, ClusterIndex index) {
            this.index = index;
            own = input.terms.stream().map(AffinityTerm::whileScheduling).toList();
            objections = index.placed().objectingTo(input.namespace, input.labels);
            for (AffinityTerm term : own) {
                Topology topology = index.topology(term.topologyKey());
                index.placed().matching(term).markDomains(topology, closedIn(topology));
            }
            objections.markDomains(this::closedIn);
            index.assumptions().pods().forEach(this::heedTermsOf);
        }

        private BitSet closedIn(Topology topology) {
            for (Closed one : closed) {
                if (one.topology.equals(topology)) {
                    return one.domains;
                }
            }
            Closed added = new Closed(topology, new BitSet(topology.size()));
            closed.add(added);
            return added.domains;
        }

        private void close(AffinityTerm term, int node) {
            Topology topology = index.topology(term.topologyKey());
            topology.mark(node, closedIn(topology));
        }

        private void heedTermsOf(Placed other) {
            for (AffinityTerm term : other.pod().constraints().antiAffinity()) {
                if (objections.isSelectedBy(term)) {
                    close(term, other.node());
                }
            }
        }

        @Override
        public void assumed(Placed other) {
            heedTermsOf(other);
            for (AffinityTerm term : own) {
                if (index.placed()
                        .selects(term, other.pod().namespace(), other.pod().labels())) {
                    close(term, other.node());
                }
            }
        }

        @Override
        public boolean allows(NodeInfo node) {
            for (int i = 0; i < closed.size(); i++) {
                if (closed.get(i).covers(node)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public NodeSet keep(NodeSet nodes) {
            NodeSet left = nodes;
            for (Closed one : closed) {
                left = left.without(one.topology.in(left, one.domains));
            }
            return left;
        }

        /** With one key, each domain takes one copy whichever node is chosen. Two keys that cut across can differ. */
        @Override
        public boolean orderMatters() {
            return own.stream()
                            .filter(objections::isSelectedBy)
                            .map(term -> index.topology(term.topologyKey()))
                            .filter(topology -> !topology.isPerNode())
                            .distinct()
                            .count()
                    > 1;
        }

        @Override
        public Culprit blame(NodeSet nodes) {
            Ban strongest = null;
            for (AffinityTerm term : own) {
                strongest = stronger(strongest, ban(term, true, index.placed().matching(term), nodes));
                if (strongest.refused.size() == nodes.size()) {
                    return culprit(strongest, nodes);
                }
            }
            for (Objections.Objection one : objections.strongest(nodes)) {
                strongest = stronger(strongest, ban(one.term(), false, one.holders(), nodes));
            }
            return culprit(requireNonNull(strongest), nodes);
        }

        private static Ban stronger(@Nullable Ban earlier, Ban later) {
            return earlier == null || later.refused.size() > earlier.refused.size() ? later : earlier;
        }

        private Ban ban(AffinityTerm term, boolean isOwn, PodMatches others, NodeSet nodes) {
            Closed by = new Closed(index.topology(term.topologyKey()), new BitSet());
            others.markDomains(by.topology, by.domains);
            return new Ban(term, isOwn, others, by.topology, by.topology.in(nodes, by.domains));
        }

        private static Culprit culprit(Ban ban, NodeSet nodes) {
            BitSet taken = ban.topology.domainsOf(ban.refused);
            return new Culprit.KeptApart(
                    ban.term,
                    ban.own,
                    ban.topology.sample(taken, ban.topology::name),
                    ban.others.in(ban.topology, taken).names(),
                    ban.refused,
                    nodes);
        }
    }
}
