package kraftlet.exporter.scheduling.steps;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.index.Assumptions;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.index.StorageIndex;
import kraftlet.exporter.scheduling.result.ClaimLimit;
import kraftlet.exporter.scheduling.result.SchedulerWord;
import org.jspecify.annotations.Nullable;

/** Resolves one pod's claims, as the PreFilter of the scheduler's volume plugins does. */
record Mounts(Pod pod, ClusterIndex index) {
    static final String ONE_POD = "ReadWriteOncePod";

    /** Smallest first, as the scheduler matches them to free volumes. */
    List<Mount> inBindingOrder() {
        return pod.claims().stream()
                .sorted(Comparator.comparingLong(name -> {
                    Claim claim = index.claim(new Key(pod.namespace(), name));
                    return claim == null ? -1 : claim.wanted().bytes();
                }))
                .map(this::of)
                .toList();
    }

    private Mount of(String name) {
        StorageIndex storage = index.storage();
        Key key = new Key(pod.namespace(), name);
        Claim template = index.assumptions().template(key);
        if (template != null) {
            return unbound(template);
        }
        Claim claim = storage.claim(key);
        if (claim == null) {
            boolean missing = index.isMissing(ApiResource.CLAIMS, key, pod)
                    || (storage.knowsAny(pod) && SchedulerWord.on(pod).claimIsMissing(name));
            return missing ? new Mount.Refused(name, new ClaimLimit.Missing(pod.namespace())) : new Mount.Unseen(name);
        }
        if (!storage.knows(ApiResource.CLAIMS, pod)) {
            return new Mount.Unseen(name);
        }
        Key user = claim.wanted().accessModes().contains(ONE_POD) && !isEphemeral(name)
                ? index.placed().userOf(key)
                : null;
        if (user != null) {
            return new Mount.Refused(name, new ClaimLimit.InUse(user));
        }
        return switch (claim.state()) {
            case LOST -> new Mount.Refused(name, new ClaimLimit.Lost(claim.volumeName()));
            case DELETING -> new Mount.Refused(name, new ClaimLimit.Deleting());
            case BOUND -> bound(claim);
            case UNBOUND -> unbound(claim);
        };
    }

    private boolean isEphemeral(String name) {
        return pod.ephemeralClaims().contains(name);
    }

    /**
     * The scheduler goes by an annotation, not by the phase. Where no claim has the annotation, and the scheduler has
     * rejected the pod without a word about binding, the annotations were stripped from a dump.
     */
    private boolean isBindingComplete(Claim claim) {
        return claim.bindCompleted()
                || (!index.storage().showsBindings()
                        && (pod.isRejected() || pod.isBound())
                        && !SchedulerWord.on(pod).claimIsUnbound());
    }

    private Mount bound(Claim claim) {
        if (!isBindingComplete(claim)) {
            return new Mount.Refused(claim.name(), new ClaimLimit.BindingIncomplete(claim.volumeName()));
        }
        Volume volume = index.storage().volume(claim.volumeName());
        if (volume != null) {
            return boundTo(claim, volume);
        }
        return index.isMissing(ApiResource.VOLUMES, Key.of(claim.volumeName()), pod)
                ? new Mount.Refused(claim.name(), new ClaimLimit.VolumeMissing(claim.volumeName()))
                : new Mount.Unseen(claim.name());
    }

    /** The scheduler reads no zone label on an ephemeral claim's volume. */
    private Mount boundTo(Claim claim, Volume volume) {
        return new Mount.Bound(claim.name(), volume, isEphemeral(claim.name()) ? Map.of() : VolumeZones.of(volume));
    }

    private Mount unbound(Claim claim) {
        StorageClass storageClass = index.storage().classOf(claim);
        ClaimLimit refusal = refusal(claim, storageClass);
        if (refusal != null) {
            boolean provisioned = claim.volumeName().isEmpty()
                    && (storageClass == null
                            ? refusal instanceof ClaimLimit.NotBound
                                    && !claim.provisioner().isEmpty()
                            : storageClass.provisions());
            return provisioned || !index.storage().knows(ApiResource.VOLUMES, pod)
                    ? new Mount.Refused(claim.name(), refusal)
                    : new Mount.Unmatched(claim.name(), claim, refusal);
        }
        if (storageClass == null) {
            return new Mount.Unseen(claim.name());
        }
        Assumptions.Binding assumed = index.assumptions().binding(claim.key());
        if (assumed != null && assumed.volume() != null) {
            return boundTo(claim, assumed.volume());
        }
        String selected = assumed == null ? claim.selectedNode() : assumed.node();
        if (!selected.isEmpty()) {
            return new Mount.Provisioning(claim.name(), provisioner(claim, storageClass), selected);
        }
        boolean anywhere =
                storageClass.provisions() && storageClass.allowedTopologies().equals(NodeAffinity.ANY);
        return anywhere || index.storage().knows(ApiResource.VOLUMES, pod)
                ? new Mount.OnFirstUse(claim.name(), claim, provisioner(claim, storageClass))
                : new Mount.Unseen(claim.name());
    }

    /** Why an unbound claim cannot wait for the pod to be placed, if it cannot. */
    private @Nullable ClaimLimit refusal(Claim claim, @Nullable StorageClass storageClass) {
        String className = claim.wanted().className();
        if (!claim.volumeName().isEmpty()) {
            return new ClaimLimit.AwaitsVolume(claim.volumeName());
        }
        if (className.isEmpty()) {
            return new ClaimLimit.NoClass();
        }
        if (storageClass != null) {
            return storageClass.waitsForConsumer()
                    ? null
                    : new ClaimLimit.NotBound(className, storageClass.provisioner());
        }
        if (index.isMissing(ApiResource.STORAGE_CLASSES, Key.of(className), pod)) {
            return new ClaimLimit.ClassMissing(className);
        }
        return SchedulerWord.on(pod).claimIsUnbound() ? new ClaimLimit.NotBound(className, "") : null;
    }

    private Mount.Provisioner provisioner(Claim claim, StorageClass storageClass) {
        long bytes = claim.wanted().bytes();
        boolean reported = SchedulerWord.on(pod).storageIsShort();
        ApiResource unseen = null;
        boolean checks = false;
        if (storageClass.provisions() && bytes > 0) {
            boolean publishes = index.storage().publishesCapacity(storageClass);
            if (!index.knows(ApiResource.CSI_DRIVERS, pod)) {
                unseen = ApiResource.CSI_DRIVERS;
            } else if (publishes && !index.knows(ApiResource.STORAGE_CAPACITIES, pod)) {
                unseen = ApiResource.STORAGE_CAPACITIES;
            }
            checks = unseen == null ? publishes : reported;
        }
        return new Mount.Provisioner(storageClass, bytes, checks, unseen);
    }
}
