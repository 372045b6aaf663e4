package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Namespace;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.scheduling.nodes.Placed;
import kraftlet.exporter.scheduling.nodes.Postings;
import org.jspecify.annotations.Nullable;

/** The pods that hold a place on a node: the snapshot's, less those that a fork removed, plus those that it assumed. */
public final class PlacedPods {
    private final PodIndex index;
    private final Assumptions assumptions;

    public PlacedPods(PodIndex index, Assumptions assumptions) {
        this.index = index;
        this.assumptions = assumptions;
    }

    /** The snapshot's pods in that namespace, whatever a fork has changed. */
    public Stream<Pod> in(String namespace) {
        return Stream.of(index.in(namespace).pods);
    }

    public boolean selects(AffinityTerm term, String namespace, Map<String, String> labels) {
        return term.selector().matches(labels) && term.covers(index.namespace(namespace));
    }

    public boolean selectAll(List<AffinityTerm> terms, Pod pod) {
        for (int i = 0; i < terms.size(); i++) {
            if (!selects(terms.get(i), pod.namespace(), pod.labels())) {
                return false;
            }
        }
        return true;
    }

    public PodMatches matching(AffinityTerm term) {
        return matchingAll(List.of(term));
    }

    /** The pods that every one of the terms selects. */
    public PodMatches matchingAll(List<AffinityTerm> terms) {
        AffinityTerm first = terms.get(0);
        PodTable table = first.namespaceSelector() == null && first.namespaces().size() == 1
                ? index.in(first.namespaces().get(0))
                : index.all();
        BitSet found = select(first, table);
        for (int i = 1; i < terms.size() && !found.isEmpty(); i++) {
            found.and(select(terms.get(i), table));
        }
        if (assumptions.hasRemovals()) {
            for (int i = found.nextSetBit(0); i >= 0; i = found.nextSetBit(i + 1)) {
                found.set(i, !assumptions.isRemoved(table.pods[i], table.nodes[i]));
            }
        }
        List<Placed> assumed = new ArrayList<>();
        for (Placed one : assumptions.candidates(first.selector())) {
            if (selectAll(terms, one.pod())) {
                assumed.add(one);
            }
        }
        return new PodMatches(table, found, assumed);
    }

    private BitSet select(AffinityTerm term, PodTable table) {
        BitSet found = table.labels.matching(term.selector());
        Selector scope = term.namespaceSelector();
        if (found.isEmpty() || (scope != null && scope.isEmpty())) {
            return found;
        }
        BitSet covered = new BitSet();
        Map<String, Postings> namespaces = table.byNamespace();
        for (String name : term.namespaces()) {
            namespaces.getOrDefault(name, Postings.NONE).setIn(covered);
        }
        if (scope != null) {
            namespaces.forEach((name, pods) -> {
                if (scope.matches(index.namespace(name).labels())) {
                    pods.setIn(covered);
                }
            });
        }
        found.and(covered);
        return found;
    }

    /** Tells of the namespace, labels and node of each pod in place, without reading the pods themselves. */
    public void forEach(PodsByNode.Visitor visitor) {
        index.pods().visit(visitor, assumptions);
        assumptions
                .pods()
                .forEach(one -> visitor.visit(one.pod().namespace(), one.pod().labels(), one.node()));
    }

    /** The pods in place that have anti-affinity terms. */
    public Stream<Placed> withAntiAffinity() {
        return Stream.concat(
                index.withAntiAffinity().stream().filter(one -> !assumptions.isRemoved(one.pod(), one.node())),
                assumptions.pods().stream()
                        .filter(one -> !one.pod().constraints().antiAffinity().isEmpty()));
    }

    /** Whether the anti-affinity of any of the snapshot's pods looks at this label. */
    public boolean isWatchedLabel(String key) {
        return index.watches(key);
    }

    /** The anti-affinity terms of pods in place that select a pod with these labels. */
    public Objections objectingTo(String namespace, Map<String, String> labels) {
        Namespace home = index.namespace(namespace);
        return new Objections(index.antiAffinityFor(home, labels), home, labels, assumptions);
    }

    /** The first pod that mounts the claim by name; the scheduler does not count ephemeral volumes. */
    public @Nullable Key userOf(Key claim) {
        return Stream.concat(
                        index.usersOf(claim).stream().filter(one -> !assumptions.isRemoved(one.pod(), one.node())),
                        assumptions.pods().stream())
                .map(Placed::pod)
                .filter(pod -> pod.namespace().equals(claim.namespace())
                        && pod.claims().contains(claim.name())
                        && !pod.ephemeralClaims().contains(claim.name()))
                .map(Pod::key)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }
}
