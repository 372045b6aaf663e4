package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.nameOf;
import static kraftlet.exporter.differential.Case.object;

import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Taints, cordons and tolerations. */
final class Taints {
    private static final String CORDON = "node.kubernetes.io/unschedulable";
    private static final List<String> ORDINARY = List.of(
            "dedicated",
            "dedicated",
            "gpu",
            "node-role.kubernetes.io/control-plane",
            "node-role.kubernetes.io/master",
            "virtual-kubelet.io/provider",
            "ToBeDeletedByClusterAutoscaler");
    private static final List<String> DOWN = List.of(
            "node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable", "node.kubernetes.io/out-of-service");

    private Taints() {}

    static void ordinary(Case c) {
        Dice dice = c.dice;
        for (ObjectNode node : c.nodes) {
            for (int count = dice.between(1, 2); count > 0; count--) {
                taint(c, node, dice.among(ORDINARY), dice.oneOf("a", "b", null), effect(dice));
            }
        }
    }

    /** A node's conditions and its taints need not agree, and only the taints and the cordon count. */
    static void outOfService(Case c) {
        Dice dice = c.dice;
        for (ObjectNode node : c.nodes) {
            if (dice.chance(65)) {
                node.withObject("/status/conditions/0").put("status", dice.oneOf("False", "Unknown", "True"));
                if (dice.chance(85)) {
                    taint(c, node, dice.among(DOWN), null, dice.oneOf("NoSchedule", "NoSchedule", "NoExecute"));
                }
            } else {
                node.withObject("/spec").put("unschedulable", dice.chance(80));
                if (dice.chance(60)) {
                    taint(c, node, CORDON, null, "NoSchedule");
                } else if (dice.chance(40)) {
                    tolerate(c, CORDON, null, "NoSchedule");
                }
            }
        }
    }

    private static void taint(Case c, ObjectNode node, String key, String value, String effect) {
        if (c.firstTime(nameOf(node) + key + effect)) {
            node.withArray("/spec/taints").add(object("key", key, "value", value, "effect", effect));
            if (c.dice.chance(45)) {
                tolerate(c, key, value, effect);
            }
        }
    }

    /** A toleration for this taint, or one that misses it narrowly. */
    private static void tolerate(Case c, String key, String value, String effect) {
        Dice dice = c.dice;
        ObjectNode toleration = object("effect", dice.oneOf(effect, effect, null, effect(dice)));
        if (dice.chance(45)) {
            toleration.setAll(object("key", dice.oneOf(key, key, key, "other", null), "operator", "Exists"));
        } else {
            toleration.setAll(object(
                    "key", key, "operator", dice.oneOf("Equal", null), "value", dice.oneOf(value, value, "a", null)));
        }
        c.subject.withArray("/spec/tolerations").add(toleration);
    }

    private static String effect(Dice dice) {
        return dice.oneOf("NoSchedule", "NoSchedule", "NoExecute", "PreferNoSchedule");
    }
}
