package kraftlet.exporter.wording;

import java.util.List;
import kraftlet.exporter.model.AffinityTerm;
import kraftlet.exporter.model.Spread;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.wording.CulpritWording.Sentences;

/** Sentences for the rules between pods: affinity, anti-affinity and topology spread. */
final class InterPodWording {
    private InterPodWording() {}

    private static String mustRunBeside(List<AffinityTerm> terms) {
        return "The pod must run beside "
                + Phrases.some(terms, term -> "a pod with " + term + " (by " + term.topologyKey() + ")");
    }

    static String unmatched(Culprit.NoPartner culprit) {
        AffinityTerm term = culprit.unmatched();
        return term.selector().isEmpty() ? term.topologyKey() : term.selector().toString();
    }

    static Sentences noPartner(Culprit.NoPartner culprit) {
        String lead = mustRunBeside(culprit.terms()) + ", and no such pod is on any node.";
        return culprit.elsewhere().isEmpty()
                ? new Sentences(lead, "Start the pod that it depends on, or correct the term's labelSelector.")
                : new Sentences(
                        lead + " Pods outside those namespaces do match: " + Phrases.some(culprit.elsewhere()) + ".",
                        "If one of those is the partner, add its namespace to the term's namespaces.");
    }

    static Sentences noCommonPartner(Culprit.NoCommonPartner culprit) {
        return new Sentences(
                mustRunBeside(culprit.terms())
                        + ". Each term matches some pod, but the scheduler needs one pod that matches them all.",
                "Reduce the required terms to those that a single pod meets.");
    }

    static Sentences partnersElsewhere(Culprit.PartnersElsewhere culprit) {
        String key = culprit.topologyKey();
        String where = culprit.first()
                ? "It is the first of its group, but needs a node with the label " + key
                : "Its partners (" + Phrases.some(culprit.partners()) + ") are "
                        + (culprit.domains().isEmpty()
                                ? "on nodes without the label " + key
                                : "at " + key + " " + Phrases.some(culprit.domains()));
        return new Sentences(
                mustRunBeside(culprit.terms()) + ". " + where + ", which rules out " + Phrases.suitable(culprit.nodes())
                        + " (" + Phrases.some(culprit.nodes()) + ").",
                "Add a suitable node in the partner's " + key
                        + ", move the partner, or correct the term's topologyKey.");
    }

    static String needsLabels(Remark.NeedsLabels remark) {
        return "Pod affinity narrows the choice to nodes with the label " + Phrases.some(remark.keys()) + ".";
    }

    static String besidePartners(Remark.BesidePartners remark) {
        return "Pod affinity narrows the choice to the nodes beside " + Phrases.some(remark.partners()) + " ("
                + Phrases.some(remark.terms()) + ").";
    }

    static Sentences keptApart(Culprit.KeptApart culprit) {
        String key = culprit.term().topologyKey();
        boolean everywhere = culprit.refused().size() == culprit.nodes().size();
        String rule = culprit.own()
                ? "The pod must not share a " + key + " with a pod with " + culprit.term() + "."
                : "Pods in place refuse to share a " + key + " with a pod with " + culprit.term() + ", as this one is.";
        return new Sentences(
                rule + (everywhere ? " Every value on suitable nodes is taken: " : " Taken: ")
                        + Phrases.some(culprit.taken()) + ", by " + Phrases.some(culprit.holders()) + "."
                        + (everywhere ? "" : " Other anti-affinity terms rule out the other suitable nodes."),
                "Add a suitable node with another " + key + ", run fewer replicas, or make "
                        + (culprit.own() ? "the" : "those pods'") + " anti-affinity preferred instead of required.");
    }

    static Sentences keyMissing(Culprit.TopologyKeyMissing culprit) {
        String key = culprit.spread().topologyKey();
        return new Sentences(
                "The pod must be spread over " + key + ", and that label is missing on "
                        + Phrases.some(culprit.refused()) + "." + otherConstraints(culprit.refused(), culprit.nodes()),
                "Label the nodes with " + key + ", or correct the constraint's topologyKey.");
    }

    static Sentences skewed(Culprit.Skewed culprit) {
        Spread spread = culprit.spread();
        String key = spread.topologyKey();
        String lead = "Pods with " + spread.selector() + " may differ by at most " + spread.maxSkew() + " across " + key
                + ", and " + Phrases.some(culprit.full(), one -> one.domain() + " already has " + one.pods()) + ". ";
        String others = otherConstraints(culprit.refused(), culprit.nodes());
        if (culprit.domains() < spread.minDomains()) {
            return new Sentences(
                    lead + "With " + Text.count(culprit.domains(), "domain") + ", fewer than minDomains "
                            + spread.minDomains() + ", the emptiest counts as 0." + others,
                    "Add a suitable node in a new " + key + ", or lower minDomains.");
        }
        return new Sentences(
                lead + "The emptiest domain counts " + culprit.least() + " (" + Phrases.some(culprit.emptiest())
                        + "), but has no node that can take the pod." + others,
                "Make room in the emptiest domain, or relax the constraint: "
                        + (spread.honorsTaints()
                                ? ""
                                : "nodeTaintsPolicy: Honor leaves tainted nodes out of the count, and ")
                        + "whenUnsatisfiable: ScheduleAnyway makes it a preference.");
    }

    private static String otherConstraints(NodeSet refused, NodeSet nodes) {
        return refused.size() == nodes.size() ? "" : " Its other spread constraints rule out the other suitable nodes.";
    }
}
