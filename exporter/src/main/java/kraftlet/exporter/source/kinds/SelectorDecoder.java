package kraftlet.exporter.source.kinds;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Requirement.Operator;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Schema;

/** Decodes label selectors and node selectors. */
public final class SelectorDecoder {
    static final Schema REQUIREMENT =
            Schema.EMPTY.text(1, "key").text(2, "operator").texts(3, "values");
    static final Schema LABEL_SELECTOR =
            Schema.EMPTY.textMap(1, "matchLabels").objects(2, "matchExpressions", REQUIREMENT);
    static final Schema NODE_SELECTOR = Schema.EMPTY.objects(
            1,
            "nodeSelectorTerms",
            Schema.EMPTY.objects(1, "matchExpressions", REQUIREMENT).objects(2, "matchFields", REQUIREMENT));

    private SelectorDecoder() {}

    /** A selector that is left out matches nothing, unlike an empty one. */
    public static Selector labelSelector(Fields parent, String field) {
        if (!parent.has(field)) {
            return Selector.NOTHING;
        }
        Fields selector = parent.object(field);
        return equalities(selector, "matchLabels").and(expressions(selector, "matchExpressions"));
    }

    static Selector equalities(Fields parent, String field) {
        if (!parent.has(field)) {
            return Selector.EVERYTHING;
        }
        List<Requirement> requirements = new ArrayList<>();
        new TreeMap<>(parent.textMap(field)).forEach((key, value) -> requirements.add(Requirement.equal(key, value)));
        return new Selector(List.copyOf(requirements));
    }

    /** The scheduler reads a volume's affinity without its matchFields, and a pod's with them. */
    static NodeAffinity nodeAffinity(Fields parent, String field, boolean withFields) {
        if (!parent.has(field)) {
            return NodeAffinity.ANY;
        }
        List<NodeAffinity.Term> terms = new ArrayList<>();
        for (Fields term : parent.object(field).objects("nodeSelectorTerms")) {
            Selector labels = expressions(term, "matchExpressions");
            Selector fields = expressions(term, "matchFields");
            // An empty term matches no node.
            if (!labels.isEmpty() || !fields.isEmpty()) {
                terms.add(new NodeAffinity.Term(labels, withFields ? fields : Selector.EVERYTHING));
            }
        }
        return new NodeAffinity(List.copyOf(terms));
    }

    private static Selector expressions(Fields parent, String field) {
        List<Requirement> requirements = parent.each(
                field,
                expression ->
                        new Requirement(expression.text("key"), operator(expression), expression.texts("values")));
        return requirements.isEmpty() ? Selector.EVERYTHING : new Selector(requirements);
    }

    static Operator operator(Fields expression) {
        String operator = expression.text("operator");
        return switch (operator) {
            case "In" -> Operator.IN;
            case "NotIn" -> Operator.NOT_IN;
            case "Exists" -> Operator.EXISTS;
            case "DoesNotExist" -> Operator.DOES_NOT_EXIST;
            case "Gt" -> Operator.GT;
            case "Lt" -> Operator.LT;
            default -> throw expression.bad("operator", "'" + Text.clip(operator, 32) + "' is not a selector operator");
        };
    }
}
