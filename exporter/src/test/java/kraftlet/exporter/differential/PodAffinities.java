package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.expressions;
import static kraftlet.exporter.differential.Case.object;

import tools.jackson.databind.node.ObjectNode;

/** Pod affinity and anti-affinity, the pod's own and that of the pods in place. */
final class PodAffinities {
    private PodAffinities() {}

    static void attraction(Case c) {
        // With no resident at all, a pod that matches its own terms may go first.
        c.nodes.forEach(node -> c.dice.list(0, 2, () -> c.resident(node)));
        demand(c, c.subject, "podAffinity");
    }

    static void repulsion(Case c) {
        boolean others = c.uses(Feature.OTHERS_ANTI_AFFINITY, 50);
        if (!others || c.dice.chance(20)) {
            c.features.add(Feature.OWN_ANTI_AFFINITY);
            demand(c, c.subject, "podAntiAffinity");
        }
        for (ObjectNode node : c.nodes) {
            for (ObjectNode resident : c.dice.list(1, 2, () -> c.resident(node))) {
                if (others) {
                    // The affinity of a pod in place keeps nothing out.
                    demand(c, resident, c.dice.chance(85) ? "podAntiAffinity" : "podAffinity");
                }
            }
        }
    }

    private static void demand(Case c, ObjectNode pod, String kind) {
        ObjectNode affinity = pod.withObject("/spec/affinity/" + kind);
        for (int count = c.dice.oneOf(1, 1, 2); count > 0; count--) {
            if (c.dice.chance(92)) {
                affinity.withArray("/requiredDuringSchedulingIgnoredDuringExecution")
                        .add(term(c));
            } else {
                affinity.withArray("/preferredDuringSchedulingIgnoredDuringExecution")
                        .add(object("weight", 1, "podAffinityTerm", term(c)));
            }
        }
    }

    private static ObjectNode term(Case c) {
        Dice dice = c.dice;
        ObjectNode term = object(
                "topologyKey", dice.oneOf(c.zoneKey(), c.hostKey()),
                "namespaces", c.maybe(Feature.NAMESPACE_LIST, 25, () -> dice.few(c.name, c.otherNamespace())),
                "namespaceSelector", c.maybe(Feature.NAMESPACE_SELECTOR, 30, () -> namespaceSelector(c)));
        // A term with no selector matches no pod.
        if (dice.chance(95)) {
            term.set("labelSelector", c.podSelector());
            if (c.uses(Feature.AFFINITY_MATCH_LABEL_KEYS, 20)) {
                term.putArray("matchLabelKeys").add("rev");
            } else if (c.uses(Feature.AFFINITY_MISMATCH_LABEL_KEYS, 15)) {
                term.putArray("mismatchLabelKeys").add("rev");
            }
        }
        return term;
    }

    private static ObjectNode namespaceSelector(Case c) {
        Dice dice = c.dice;
        return switch (dice.between(0, 3)) {
            case 0 -> object();
            case 1 ->
                expressions(object(
                        "key", "kubernetes.io/metadata.name",
                        "operator", dice.oneOf("In", "NotIn"),
                        "values", dice.few(c.name, c.otherNamespace())));
            default -> object("matchLabels", object("team", dice.oneOf("red", "blue")));
        };
    }
}
