package kraftlet.exporter.wording;

import java.util.stream.Collectors;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Node;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.scheduling.nodes.NearMiss;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Culprit.TermMiss;
import kraftlet.exporter.wording.CulpritWording.Sentences;

/** Sentences for a node selector that matches nothing, and for what a node says of itself. */
public final class NodeWording {
    private static final String REMEDY =
            "Correct the pod's nodeSelector or node affinity (a RuntimeClass or a webhook may have added to it), or add"
                    + " or label a node to match.";

    private NodeWording() {}

    static Sentences noNodes() {
        return new Sentences("The cluster has no node at all.", "Add a node to the cluster.");
    }

    static Sentences notSelected(Culprit.NotSelected culprit) {
        return new Sentences("Node " + culprit.node() + " does not match " + culprit.unmet() + ".", REMEDY);
    }

    static String unmatched(Culprit.NoMatchingNode culprit) {
        if (culprit.terms().isEmpty()) {
            return "nodeSelectorTerms";
        }
        TermMiss miss = culprit.terms().first().get(0);
        if (miss instanceof TermMiss.Labels labels) {
            return labels.unmet().get(0).toString();
        }
        return miss instanceof TermMiss.Fields fields
                ? fields.fields().toString()
                : ((TermMiss.Combination) miss).term().toString();
    }

    static Sentences noMatchingNode(Culprit.NoMatchingNode culprit) {
        int terms = culprit.terms().total();
        if (terms == 0) {
            return new Sentences("The pod's required node affinity has only empty terms, which match no node.", REMEDY);
        }
        String lead = terms == 1 ? "" : "None of the pod's " + terms + " node affinity terms matches. ";
        return new Sentences(
                lead
                        + culprit.terms().first().stream()
                                .map(miss -> explain(miss, culprit.nearMiss()))
                                .distinct()
                                .collect(Collectors.joining(" ")),
                REMEDY);
    }

    private static String explain(TermMiss miss, NearMiss nearMiss) {
        if (miss instanceof TermMiss.Labels labels) {
            return labels.unmet().stream()
                    .map(requirement -> "No node matches " + requirement + "." + nearMiss(nearMiss, requirement))
                    .collect(Collectors.joining(" "));
        }
        return miss instanceof TermMiss.Fields fields
                ? "No node matches " + fields.fields() + "."
                : "Each of " + ((TermMiss.Combination) miss).term()
                        + " is matched by some node, but no node matches them all.";
    }

    static String nearMiss(NearMiss nearMiss, Requirement wanted) {
        NearMiss.Hint hint = nearMiss.of(wanted).orElse(null);
        if (hint instanceof NearMiss.Values values) {
            return " Nodes carry " + wanted.key() + " with " + Phrases.some(values.values()) + ".";
        }
        if (hint instanceof NearMiss.NearestValue nearest) {
            return " The nearest value that nodes carry is " + wanted.key() + "=" + nearest.value() + ".";
        }
        if (hint instanceof NearMiss.NearestKey nearest) {
            return " The nearest key that nodes carry is " + nearest.key() + " ("
                    + Phrases.some(nearest.values(), value -> "\"" + value + "\"") + ").";
        }
        return "";
    }

    /** What its Ready condition says, as a sentence after a space; empty if that is True or says nothing. */
    public static String readyMessage(Node node) {
        Condition ready = node.condition(Condition.READY);
        return ready == null || (ready.reason().isEmpty() && ready.message().isEmpty())
                ? ""
                : Phrases.sentence("On " + node.name() + ", " + ready.quoted());
    }
}
