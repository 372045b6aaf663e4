package kraftlet.exporter.diagnosis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import kraftlet.exporter.diagnosis.PlacedPods.Placed;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Selector;

/** Keeps the nodes that satisfy the pod's required affinity to other pods. */
final class PodAffinityStep implements Step {
    @Override
    public String name() {
        return "pod affinity";
    }

    @Override
    public Cause cause() {
        return Cause.POD_AFFINITY;
    }

    @Override
    public Outcome apply(Pod pod, List<Host> nodes, Cluster cluster) {
        List<AffinityTerm> terms = pod.constraints().affinity().stream()
                .map(AffinityTerm::whileScheduling)
                .toList();
        if (terms.isEmpty()) {
            return Outcome.all(nodes);
        }
        PlacedPods placed = cluster.placed();
        // The scheduler counts a partner only if it matches every term, not each term's own.
        Predicate<Pod> matchesAll = other -> terms.stream().allMatch(term -> placed.selects(term, other));
        List<Placed> partners = placed.matching(terms.get(0)).stream()
                .filter(other -> matchesAll.test(other.pod()))
                .toList();
        Map<String, Set<String>> domains = new LinkedHashMap<>();
        for (AffinityTerm term : terms) {
            domains.put(
                    term.topologyKey(),
                    partners.stream()
                            .map(partner -> partner.host().label(term.topologyKey()))
                            .filter(Objects::nonNull)
                            .collect(Collectors.toCollection(TreeSet::new)));
        }
        // The first of a group that keeps together has nobody to join, and may go anywhere.
        boolean first = domains.values().stream().allMatch(Set::isEmpty) && matchesAll.test(pod);
        BiPredicate<String, Host> unmet = (key, host) -> {
            String value = host.label(key);
            return value == null
                    || !(first || domains.getOrDefault(key, Set.of()).contains(value));
        };
        String wanted = Words.some(terms, term -> "a pod with " + term + " (by " + term.topologyKey() + ")");
        return Outcome.keeping(nodes, host -> domains.keySet().stream().noneMatch(key -> unmet.test(key, host)), () -> {
                    if (partners.isEmpty() && !first) {
                        return noPartner(terms, wanted, cluster);
                    }
                    String key = Step.commonest(nodes, domains.keySet(), unmet).getKey();
                    Set<String> values = domains.getOrDefault(key, Set.of());
                    String where = first
                            ? "It is the first of its group, but needs a node with the label " + key
                            : "Its partners (" + PlacedPods.names(partners) + ") are "
                                    + (values.isEmpty()
                                            ? "on nodes without the label " + key
                                            : "at " + key + " " + Words.some(values));
                    return new Words(
                            key,
                            "The pod must run beside " + wanted + ". " + where + ", which rules out "
                                    + Words.suitable(nodes) + " (" + Words.some(nodes) + ").",
                            "Add a suitable node in the partner's " + key
                                    + ", move the partner, or correct the term's topologyKey.");
                })
                .narrowedBy(() -> first
                        ? "Pod affinity narrows the choice to nodes with the label " + Words.some(domains.keySet())
                                + "."
                        : "Pod affinity narrows the choice to the nodes beside " + PlacedPods.names(partners) + " ("
                                + Words.some(terms) + ").");
    }

    private static Words noPartner(List<AffinityTerm> terms, String wanted, Cluster cluster) {
        String lead = "The pod must run beside " + wanted;
        for (AffinityTerm term : terms) {
            if (cluster.placed().matching(term).isEmpty()) {
                List<Placed> elsewhere = cluster.placed()
                        .matching(new AffinityTerm(term.selector(), List.of(), Selector.EVERYTHING, ""));
                return new Words(
                        term.selector().isEmpty()
                                ? term.topologyKey()
                                : term.selector().toString(),
                        lead + ", and no such pod is on any node."
                                + (elsewhere.isEmpty()
                                        ? ""
                                        : " Pods outside those namespaces do match: " + PlacedPods.names(elsewhere)
                                                + "."),
                        elsewhere.isEmpty()
                                ? "Start the pod that it depends on, or correct the term's labelSelector."
                                : "If one of those is the partner, add its namespace to the term's namespaces.");
            }
        }
        return new Words(
                terms.get(0).selector().toString(),
                lead + ". Each term matches some pod, but the scheduler needs one pod that matches them all.",
                "Reduce the required terms to those that a single pod meets.");
    }
}
