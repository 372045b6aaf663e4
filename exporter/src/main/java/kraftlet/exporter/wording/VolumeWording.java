package kraftlet.exporter.wording;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.wording.CulpritWording.Sentences;

/** Sentences for claims and volumes. */
final class VolumeWording {
    private static final String RESTORE = "Restore the volume, or replace the claim.";
    private static final String PROVIDE =
            "Provide a volume where a suitable node is, or a suitable node where a volume can be had.";

    /** @param reason completes "Claim x ..." */
    private record Reason(String reason, String remedy) {}

    private VolumeWording() {}

    static Sentences claimUnusable(Culprit.ClaimUnusable culprit) {
        Reason reason = reason(culprit.limit());
        String earlier =
                culprit.earlier().stream().map(one -> narrows(one) + " ").collect(Collectors.joining());
        String ruledOut = culprit.limit() instanceof ClaimLimit.Place
                ? ", which rules out " + Phrases.suitable(culprit.nodes()) + " (" + Phrases.some(culprit.nodes()) + ")"
                : "";
        return new Sentences(
                earlier + "Claim " + culprit.claim() + " " + reason.reason + ruledOut + "."
                        + VolumeMissWording.sentence(culprit.misses()),
                VolumeMissWording.remedy(culprit.misses()).orElse(reason.remedy));
    }

    /** A lack of capacity is shared by all claims of the class. */
    static String detail(Culprit.ClaimUnusable culprit) {
        return culprit.limit() instanceof ClaimLimit.NeedsCapacity capacity
                ? capacity.className()
                : culprit.lastingName();
    }

    static Sentences driverMissing(Culprit.DriverMissing culprit) {
        return new Sentences(
                "CSI driver " + culprit.driver()
                        + " sets preventPodSchedulingIfMissing, and a driver of the pod's volumes has not registered on "
                        + Phrases.suitable(culprit.nodes()) + " (" + Phrases.some(culprit.nodes()) + ").",
                "Check that the driver's node plugin runs there. kubectl get csinodes shows where it has registered.");
    }

    static Sentences attachLimit(Culprit.AttachLimit culprit) {
        int full = culprit.full().total();
        return new Sentences(
                "The pod needs " + Text.count(culprit.volumes(), "volume") + " of driver " + culprit.driver()
                        + ", which would exceed the attach limit on " + Phrases.suitable(full, culprit.nodes()) + ": "
                        + Phrases.some(
                                culprit.full(),
                                one -> one.node() + " has " + one.attached() + " of at most " + one.limit())
                        + "." + (full < culprit.nodes().size() ? " Another driver's limit rules out the rest." : ""),
                "Add a suitable node, move a pod with volumes off one, or use a machine type that can attach more. Freeing cpu or memory will not help.");
    }

    static String reportedDriver(Culprit.AttachLimitReported culprit) {
        return culprit.drivers().isEmpty()
                ? "attach limit"
                : culprit.drivers().first().get(0);
    }

    static Sentences attachLimitReported(Culprit.AttachLimitReported culprit) {
        String lead =
                "The scheduler says that nodes are at their limit of attached volumes, and nothing else rules out "
                        + Phrases.some(culprit.nodes()) + ".";
        return culprit.limitsSeen()
                ? new Sentences(
                        lead
                                + " The volumes of the pods there are below the limit, but the scheduler also counts VolumeAttachments.",
                        "Look in kubectl get volumeattachments for volumes that no pod uses any more, or add a suitable node.")
                : new Sentences(
                        lead + " That is not checked here: csinodes are not in the dump or cannot be read.",
                        "Add a suitable node, or move a pod with volumes off one. kubectl describe csinode shows the limits.");
    }

    static String sourceUnseen(Remark.SourceUnseen remark) {
        return (remark.resource() == ApiResource.CSI_NODES ? "Attach limits were" : "Storage capacity was")
                + " not checked: " + remark.resource().plural() + " are not in the dump or cannot be read.";
    }

    static String narrows(Remark.ClaimNarrows remark) {
        return "Claim " + remark.claim() + " narrows the choice: it " + reason(remark.limit()).reason + ".";
    }

    static String unseen(Remark.ClaimsUnseen remark) {
        return "The volume check was skipped for claim " + Phrases.some(remark.claims())
                + ": claims, volumes or storage classes are not in the dump or cannot be read.";
    }

    private static Reason reason(ClaimLimit limit) {
        if (limit instanceof ClaimLimit.Place place) {
            return place(place);
        }
        if (limit instanceof ClaimLimit.Missing missing) {
            return new Reason(
                    "does not exist in namespace " + missing.namespace(),
                    "Create the claim, or correct its name in the pod.");
        }
        if (limit instanceof ClaimLimit.InUse inUse) {
            return new Reason(
                    "is ReadWriteOncePod, and pod " + inUse.pod() + " has it",
                    "Remove that pod, or give this one a claim of its own.");
        }
        if (limit instanceof ClaimLimit.Lost lost) {
            return new Reason("has lost its volume " + lost.volume(), RESTORE);
        }
        if (limit instanceof ClaimLimit.Deleting) {
            return new Reason("is being deleted", "Let the deletion finish, then create the claim again.");
        }
        if (limit instanceof ClaimLimit.VolumeMissing missing) {
            return new Reason("is bound to volume " + missing.volume() + ", which does not exist", RESTORE);
        }
        return unbound(limit);
    }

    private static Reason unbound(ClaimLimit limit) {
        if (limit instanceof ClaimLimit.AwaitsVolume awaits) {
            return new Reason(
                    "asks for volume " + awaits.volume() + " and is not bound to it",
                    "Read the claim's events, and check that the volume exists and is free.");
        }
        if (limit instanceof ClaimLimit.BindingIncomplete incomplete) {
            return new Reason(
                    "shows as Bound to volume " + incomplete.volume()
                            + ", but lacks the annotation pv.kubernetes.io/bind-completed, so the scheduler takes it for unbound",
                    "Check kube-controller-manager, whose volume controller completes a binding, and that the volume's claimRef names this claim.");
        }
        if (limit instanceof ClaimLimit.NoClass) {
            return new Reason(
                    "is not bound and has no storage class",
                    "Create a volume that matches the claim, or give it a storage class.");
        }
        if (limit instanceof ClaimLimit.ClassMissing missing) {
            return new Reason(
                    "is not bound, and its storage class " + missing.className() + " does not exist",
                    "Create the storage class, or make the claim again with one that exists.");
        }
        if (limit instanceof ClaimLimit.NotBound notBound) {
            return new Reason(
                    "is not bound, and with storage class " + notBound.className()
                            + " it must be before the pod is placed",
                    notBound.provisioner().equals("kubernetes.io/no-provisioner")
                            ? "Create a volume that matches the claim: its class provisions none."
                            : "Read the claim's events, and check the class's provisioner"
                                    + (notBound.provisioner().isEmpty() ? "." : " " + notBound.provisioner() + "."));
        }
        ClaimLimit.NoFreeVolume none = (ClaimLimit.NoFreeVolume) limit;
        return new Reason(
                "needs " + Quantity.format("storage", none.bytes()) + " of class " + none.className()
                        + ", which provisions nothing and has no free volume that suits it",
                "Create a volume of that class, size and access mode on a suitable node.");
    }

    private static Reason capacity(ClaimLimit.NeedsCapacity limit) {
        String lead = "needs " + Quantity.format("storage", limit.bytes()) + " of class " + limit.className();
        if (limit.largest() < 0) {
            return new Reason(
                    lead + ", for which no free storage capacity can be seen",
                    "Check that the class's CSI driver runs and publishes CSIStorageCapacity objects, and that it has room.");
        }
        return new Reason(
                lead
                        + (limit.roomy().isEmpty()
                                ? ", whose driver reports too little free storage capacity (at most "
                                        + Quantity.format("storage", limit.largest()) + " anywhere)"
                                : ", whose driver reports that much free storage capacity only on "
                                        + Phrases.some(limit.roomy())),
                "Free or add storage of that class on a suitable node, or ask for a smaller volume.");
    }

    private static Reason place(ClaimLimit.Place limit) {
        if (limit instanceof ClaimLimit.BoundAt bound) {
            List<String> places = new ArrayList<>();
            if (!bound.volume().nodeAffinity().equals(NodeAffinity.ANY)) {
                places.add(bound.volume().nodeAffinity().toString());
            }
            bound.zones().forEach((label, zone) -> places.add(label + "=" + zone));
            return new Reason(
                    "is bound to volume " + bound.volume().name() + " at " + String.join(" and ", places),
                    "Bring back or add a suitable node where the volume is, or move the data to a new claim.");
        }
        if (limit instanceof ClaimLimit.ProvisioningFor provisioning) {
            return new Reason(
                    "is being provisioned for node " + provisioning.node(),
                    "Read the claim's events. If that node is gone or unsuitable, make the claim again.");
        }
        if (limit instanceof ClaimLimit.ProvisionsOnlyAt only) {
            return new Reason(
                    "has class " + only.storageClass().name() + ", which provisions only at "
                            + only.storageClass().allowedTopologies(),
                    PROVIDE);
        }
        if (limit instanceof ClaimLimit.NeedsCapacity capacity) {
            return capacity(capacity);
        }
        ClaimLimit.NeedsFreeVolume needs = (ClaimLimit.NeedsFreeVolume) limit;
        return new Reason(
                "needs a free volume of class " + needs.className() + " ("
                        + Phrases.some(needs.free(), volume -> volume.name() + " at " + volume.nodeAffinity()) + ")",
                PROVIDE);
    }
}
