package kraftlet.exporter.diagnosis.wording;

import kraftlet.exporter.diagnosis.wording.CulpritWording.Sentences;
import kraftlet.exporter.scheduling.Culprit;

/** Sentences for nodes that are tainted, down or cordoned. */
final class TaintWording {
    private TaintWording() {}

    static Sentences tainted(Culprit.Tainted culprit) {
        return new Sentences(
                "The pod does not tolerate the taint " + culprit.taint() + ", which is on "
                        + Phrases.suitable(culprit.tainted().size(), culprit.nodes()) + " ("
                        + Phrases.some(culprit.tainted()) + ")."
                        + (culprit.others().isEmpty()
                                ? ""
                                : " Nor does it tolerate " + Phrases.some(culprit.others()) + " on suitable nodes."),
                "If the pod belongs there, give it a toleration for "
                        + culprit.taint().key()
                        + ". If the taint should have been lifted, check the agent or condition that sets it.");
    }

    static Sentences notReady(Culprit.NotReady culprit) {
        return new Sentences(
                "The pod is kept off " + Phrases.suitable(culprit.nodes()) + " for not being ready: "
                        + Phrases.some(culprit.taints(), one -> one.node() + " (" + one.taint() + ")") + ".",
                "Bring one of these nodes back (check its kubelet, virtual or not, and its network), or add a suitable node.");
    }

    static Sentences cordoned(Culprit.Cordoned culprit) {
        return new Sentences(
                "Every suitable node that is ready is cordoned: " + Phrases.some(culprit.nodes()) + ".",
                "If its maintenance is over, run: kubectl uncordon "
                        + culprit.nodes().first().name());
    }
}
