package kraftlet.exporter.diagnosis;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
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
        List<Tally> tallies = pod.constraints().spread().stream()
                .map(spread -> new Tally(spread, pod, cluster))
                .toList();
        if (tallies.isEmpty()) {
            return Outcome.all(nodes);
        }
        return Outcome.keeping(nodes, host -> allow(tallies, host), () -> {
            Map.Entry<Tally, List<Host>> commonest = Step.commonest(
                    nodes,
                    host -> tallies.stream()
                            .filter(tally -> !tally.allows(host))
                            .toList());
            Words words = commonest.getKey().explain(commonest.getValue());
            return commonest.getValue().size() == nodes.size()
                    ? words
                    : words.plus("Its other spread constraints rule out the other suitable nodes.");
        });
    }

    private static boolean allow(List<Tally> tallies, Host host) {
        for (Tally tally : tallies) {
            if (!tally.allows(host)) {
                return false;
            }
        }
        return true;
    }

    /** The matching pods in each domain of one constraint. */
    private static final class Tally {
        private final Spread spread;
        private final Pod pod;
        private final Map<String, Integer> counts = new HashMap<>();
        private final int self;
        private final int least;

        Tally(Spread spread, Pod pod, Cluster cluster) {
            this.spread = spread;
            this.pod = pod;
            for (Host host : cluster.hosts()) {
                if (isCounted(host)) {
                    counts.put(host.label(spread.topologyKey()), 0);
                }
            }
            // The scheduler counts no pod for an empty selector, though the pod itself matches it.
            if (!spread.selector().isEmpty()) {
                for (Placed other : cluster.placed().matching(pod.namespace(), spread.selector())) {
                    if (other.pod().deletion() == null && isCounted(other.host())) {
                        counts.merge(other.host().label(spread.topologyKey()), 1, Integer::sum);
                    }
                }
            }
            self = spread.selector().matches(pod.labels()) ? 1 : 0;
            least = counts.isEmpty() || counts.size() < spread.minDomains() ? 0 : Collections.min(counts.values());
        }

        private boolean isCounted(Host host) {
            Constraints constraints = pod.constraints();
            for (Spread any : constraints.spread()) {
                if (host.label(any.topologyKey()) == null) {
                    return false;
                }
            }
            return (!spread.honorsAffinity() || constraints.nodeAffinity().matches(host.node()))
                    && (!spread.honorsTaints() || constraints.repellent(host.node(), taint -> true) == null);
        }

        boolean allows(Host host) {
            String domain = host.label(spread.topologyKey());
            return domain != null && counts.getOrDefault(domain, 0) + self - least <= spread.maxSkew();
        }

        Words explain(List<Host> refused) {
            String key = spread.topologyKey();
            Set<String> full = refused.stream()
                    .map(host -> host.label(key))
                    .filter(Objects::nonNull)
                    .collect(Collectors.toCollection(TreeSet::new));
            if (full.isEmpty()) {
                return new Words(
                        key,
                        "The pod must be spread over " + key + ", and that label is missing on " + Words.some(refused)
                                + ".",
                        "Label the nodes with " + key + ", or correct the constraint's topologyKey.");
            }
            String lead = "Pods with " + spread.selector() + " may differ by at most " + spread.maxSkew() + " across "
                    + key + ", and "
                    + Words.domains(key, full, domain -> domain + " already has " + counts.getOrDefault(domain, 0))
                    + ". ";
            if (counts.size() < spread.minDomains()) {
                return new Words(
                        key,
                        lead + "With " + Text.count(counts.size(), "domain") + ", fewer than minDomains "
                                + spread.minDomains() + ", the emptiest counts as 0.",
                        "Add a suitable node in a new " + key + ", or lower minDomains.");
            }
            List<String> emptiest = counts.entrySet().stream()
                    .filter(count -> count.getValue() == least)
                    .map(Map.Entry::getKey)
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
