package kraftlet.exporter.wording;

import java.util.ArrayList;
import java.util.List;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Shortage;
import kraftlet.exporter.wording.CulpritWording.Sentences;

/** Sentences for what a pod takes up on a node: resources and host ports. */
final class ResourceWording {
    private ResourceWording() {}

    static Sentences tooLarge(Culprit.TooLarge culprit) {
        Shortage shortage = culprit.shortage();
        String remedy = shortage.advertised()
                ? "Lower the pod's " + shortage.resource()
                        + " request (init containers, sidecars and overhead count too), or add a larger node."
                : "No suitable node advertises any " + shortage.resource()
                        + ". Check what should report it there (the kubelet, virtual or"
                        + " not, or a device plugin), or add a node that has it.";
        return new Sentences(explain(shortage, "allocatable"), remedy + " Freeing room will not help.");
    }

    static Sentences noRoom(Culprit.NoRoom culprit) {
        return new Sentences(
                explain(culprit.shortage(), "free")
                        + (culprit.heldFor().isEmpty()
                                ? ""
                                : " The room that it would need is held for " + Phrases.some(culprit.heldFor())
                                        + ", nominated with no lower priority."),
                "Add a suitable node, or free " + culprit.shortage().resource()
                        + " on one. Pods that are bound there count whether or not they run.");
    }

    /** @param adjective what the room is, such as "free" */
    private static String explain(Shortage shortage, String adjective) {
        List<String> sentences = new ArrayList<>();
        for (Shortage.Lack lack : shortage.lacks()) {
            sentences.add("The pod asks for " + amount(shortage, lack.resource()) + ", more than is " + adjective
                    + " on " + Phrases.suitable(lack.nodes(), shortage.nodes()) + ": "
                    + Phrases.some(
                            lack.roomiest(),
                            room -> room.node() + " has " + Quantity.format(lack.resource(), room.amount()))
                    + ".");
        }
        if (!shortage.alsoShort().isEmpty()) {
            sentences.add("Nor is there room for "
                    + Phrases.some(shortage.alsoShort(), resource -> amount(shortage, resource)) + ".");
        }
        return String.join(" ", sentences);
    }

    private static String amount(Shortage shortage, String resource) {
        return resource.equals(Resources.PODS)
                ? "a place among the node's pods"
                : Quantity.format(resource, shortage.asked().get(resource)) + " " + resource;
    }

    static Sentences portTaken(Culprit.PortTaken culprit) {
        int taken = culprit.holders().total();
        return new Sentences(
                "Host port " + culprit.port() + " is taken on " + Phrases.suitable(taken, culprit.nodes())
                        + (taken == culprit.nodes().size() ? "" : ", and another of its ports on the rest")
                        + ": " + Phrases.some(culprit.holders(), holder -> holder.node() + " by " + holder.pod()) + ".",
                "Use another port, remove the pod that holds this one, or add a node. With hostNetwork every containerPort is a host port.");
    }
}
