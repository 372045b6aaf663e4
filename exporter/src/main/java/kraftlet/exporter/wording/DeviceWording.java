package kraftlet.exporter.wording;

import java.util.List;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.wording.CulpritWording.Sentences;

/** Sentences for device claims. */
final class DeviceWording {
    private DeviceWording() {}

    static Sentences unmade(Culprit.DeviceClaimUnmade culprit) {
        return new Sentences(
                "No ResourceClaim has been made for the pod from its ResourceClaimTemplate " + culprit.template()
                        + ", and the scheduler does not look at it until one is.",
                "Check that the template " + culprit.template()
                        + " exists in the pod's namespace. If it does, check the quota of claims and kube-controller-manager.");
    }

    /** The name of a claim that was made from a template changes with each pod. */
    static String missingName(Culprit.DeviceClaimMissing culprit) {
        return culprit.template().isEmpty() ? culprit.claim().name() : culprit.template();
    }

    static Sentences missing(Culprit.DeviceClaimMissing culprit) {
        return new Sentences(
                "The pod's ResourceClaim " + culprit.claim().name() + " does not exist in namespace "
                        + culprit.claim().namespace() + ".",
                culprit.template().isEmpty()
                        ? "Create the ResourceClaim, or correct its name in the pod."
                        : "Check kube-controller-manager, which should make it again from the template "
                                + culprit.template() + ".");
    }

    static Sentences deleting(Culprit.DeviceClaimDeleting culprit) {
        return new Sentences(
                "The pod's ResourceClaim " + culprit.claim() + " is being deleted.",
                "Let the deletion finish, then create the claim again.");
    }

    static Sentences classMissing(Culprit.DeviceClassMissing culprit) {
        return new Sentences(
                "Request " + culprit.request() + " of the pod's ResourceClaim names the DeviceClass "
                        + culprit.className() + ", which does not exist.",
                "Install the DeviceClass, which usually comes with its driver, or correct deviceClassName in the claim or its template.");
    }

    static Sentences elsewhere(Culprit.DevicesElsewhere culprit) {
        return new Sentences(
                "The pod's ResourceClaim " + culprit.claim() + " already has its devices, at " + culprit.place()
                        + ", which rules out " + Phrases.suitable(culprit.nodes()) + " ("
                        + Phrases.some(culprit.nodes()) + ").",
                "Make a node that reaches those devices suitable, or give the pod a claim of its own.");
    }

    static Sentences noDevices(Culprit.NoDevices culprit) {
        ResourceClaim.Option option = culprit.option();
        String free = culprit.free() ? " free" : "";
        String asks = "The pod asks for " + (option.all() ? "all devices" : Text.count(option.count(), "device"))
                + " of class " + option.className()
                + (culprit.extendedResource().isEmpty() ? "" : ", which serves " + culprit.extendedResource())
                + (option.selectors().isEmpty() ? "" : " with " + Phrases.some(option.selectors()));
        int lacking = culprit.roomiest().total();
        String found = lacking == 0
                ? ", and for others; no suitable node has enough" + free + " for them all ("
                        + Phrases.some(culprit.nodes()) + ")."
                : ". That cannot be met on " + Phrases.suitable(lacking, culprit.nodes()) + ": "
                        + Phrases.some(culprit.roomiest(), room -> room.node() + " has " + room.amount() + free) + "."
                        + (lacking < culprit.nodes().size() ? " Its other requests rule out the rest." : "");
        return new Sentences(
                asks + found,
                culprit.free()
                        ? "Free a device by removing a pod or a claim that holds one, or add a node that has such devices."
                        : "Check that the device's driver runs on a suitable node and publishes its ResourceSlices, add a node that has"
                                + " such devices, or correct the request. Freeing devices will not help.");
    }

    static String refusedClass(Culprit.DevicesRefused culprit) {
        return culprit.classes().isEmpty()
                ? ApiResource.RESOURCE_CLAIMS.plural()
                : culprit.classes().first().get(0);
    }

    static Sentences refused(Culprit.DevicesRefused culprit) {
        return new Sentences(
                "The scheduler says that it cannot allocate the pod's devices"
                        + (culprit.classes().isEmpty() ? "" : " (" + Phrases.some(culprit.classes()) + ")")
                        + ", and nothing else rules out " + Phrases.some(culprit.nodes())
                        + ". That is not checked here: "
                        + doubt(culprit.unseen()) + ".",
                "Compare the claim's requests with the devices in kubectl get resourceslices, and with those that other claims hold."
                        + " If there is no slice, check the device's driver.");
    }

    static String unjudged(Remark.DevicesUnjudged remark) {
        return "The device check was skipped: " + doubt(remark.unseen()) + ".";
    }

    private static String doubt(List<ApiResource> unseen) {
        return unseen.isEmpty()
                ? "it turns on a selector, a constraint, a template or a shared device that cannot be judged"
                : Phrases.some(unseen, ApiResource::plural) + " are not in the dump or cannot be read";
    }

    static String hasDevices(Remark.HasDevices remark) {
        return "Its device claims narrow the choice to " + Phrases.some(remark.nodes()) + ".";
    }
}
