package kraftlet.exporter.differential;

import static kraftlet.exporter.differential.Case.expressions;
import static kraftlet.exporter.differential.Case.labels;
import static kraftlet.exporter.differential.Case.object;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Node selectors and node affinity. */
final class NodeSelection {
    private static final Map<Feature, String> OPERATORS = Map.of(
            Feature.IN, "In",
            Feature.NOT_IN, "NotIn",
            Feature.EXISTS, "Exists",
            Feature.DOES_NOT_EXIST, "DoesNotExist",
            Feature.GT, "Gt",
            Feature.LT, "Lt");

    private NodeSelection() {}

    static void add(Case c) {
        Dice dice = c.dice;
        for (ObjectNode node : c.nodes) {
            labels(node)
                    .setAll(object(
                            "disk", dice.oneOf("ssd", "ssd", "hdd", "", null),
                            "cores", dice.oneOf("4", "8", "08", "16", "many", null)));
        }
        if (c.uses(Feature.NODE_SELECTOR, 30)) {
            c.subject.withObject("/spec/nodeSelector").put("disk", dice.oneOf("ssd", "ssd", "hdd", ""));
        }
        ObjectNode affinity = c.subject.withObject("/spec/affinity/nodeAffinity");
        affinity.set(
                "requiredDuringSchedulingIgnoredDuringExecution",
                object("nodeSelectorTerms", dice.list(1, 2, () -> term(c))));
        if (dice.chance(20)) {
            affinity.withArray("/preferredDuringSchedulingIgnoredDuringExecution")
                    .add(object("weight", 1, "preference", expressions(requirement(c))));
        }
    }

    private static ObjectNode term(Case c) {
        Dice dice = c.dice;
        if (dice.chance(5)) {
            // An empty term matches no node.
            return object();
        }
        if (c.uses(Feature.MATCH_FIELDS, 25)) {
            ObjectNode field = object(
                    "key", "metadata.name",
                    "operator", dice.oneOf("In", "NotIn"),
                    "values", List.of(dice.chance(85) ? c.anyNodeName() : "gone"));
            return object("matchFields", List.of(field), "matchExpressions", dice.list(0, 1, () -> requirement(c)));
        }
        return object("matchExpressions", dice.list(1, 2, () -> requirement(c)));
    }

    private static ObjectNode requirement(Case c) {
        Dice dice = c.dice;
        Feature feature = dice.among(OPERATORS.keySet().stream().sorted().toList());
        c.features.add(feature);
        String operator = OPERATORS.get(feature);
        return switch (feature) {
            case IN, NOT_IN -> object("key", "disk", "operator", operator, "values", dice.few("ssd", "hdd", ""));
            case GT, LT ->
                object(
                        "key",
                        "cores",
                        "operator",
                        operator,
                        "values",
                        dice.list(1, 1, () -> dice.oneOf("4", "8", "10")));
            default -> object("key", dice.oneOf("disk", "cores", "gpu"), "operator", operator);
        };
    }
}
