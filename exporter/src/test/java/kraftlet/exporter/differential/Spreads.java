package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.labels;
import static kraftlet.exporter.differential.Case.object;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Topology spread. It only ever refuses a pod when the emptiest domain is closed to it, or domains are too few. */
final class Spreads {
    private Spreads() {}

    static void add(Case c) {
        if (!c.firstTime("spread")) {
            return;
        }
        Dice dice = c.dice;
        for (ObjectNode node : c.nodes) {
            labels(node).put("pool", "open");
            dice.list(2, 4, () -> c.resident(node));
        }
        if (dice.chance(75)) {
            c.addNode();
            close(c, c.nodes.get(c.nodes.size() - 1));
        }
        for (String key : dice.few(c.zoneKey(), c.hostKey())) {
            c.subject.withArray("/spec/topologySpreadConstraints").add(constraint(c, key));
        }
    }

    private static void close(Case c, ObjectNode node) {
        labels(node).put(c.zoneKey(), c.dice.oneOf("a", "empty", "empty"));
        switch (c.dice.between(0, 4)) {
            case 0, 1 -> c.subject.withObject("/spec/nodeSelector").put("pool", "open");
            case 2, 3 ->
                node.withArray("/spec/taints")
                        .add(object("key", "closed", "effect", c.dice.oneOf("NoSchedule", "NoExecute")));
            default -> node.withObject("/spec").put("unschedulable", true);
        }
    }

    private static ObjectNode constraint(Case c, String key) {
        Dice dice = c.dice;
        boolean hard = dice.chance(92);
        ObjectNode selector = dice.maybe(95, c::podSelector);
        return object(
                "topologyKey",
                key,
                "maxSkew",
                dice.oneOf(1, 1, 1, 2),
                "whenUnsatisfiable",
                hard ? "DoNotSchedule" : "ScheduleAnyway",
                "labelSelector",
                selector,
                "matchLabelKeys",
                selector == null ? null : c.maybe(Feature.SPREAD_MATCH_LABEL_KEYS, 25, () -> List.of("rev")),
                "minDomains",
                hard ? c.maybe(Feature.MIN_DOMAINS, 35, () -> dice.between(1, 4)) : null,
                "nodeAffinityPolicy",
                c.maybe(Feature.NODE_AFFINITY_POLICY, 50, () -> dice.oneOf("Honor", "Ignore", "Ignore")),
                "nodeTaintsPolicy",
                c.maybe(Feature.NODE_TAINTS_POLICY, 50, () -> dice.oneOf("Honor", "Honor", "Ignore")));
    }
}
