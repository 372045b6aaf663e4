package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import org.jspecify.annotations.Nullable;

/** Works out which nodes each of one pod's claims allows, as the scheduler's three volume filters do. */
final class ClaimCheck {
    private static final String ONE_POD = "ReadWriteOncePod";
    private static final Map<String, String> ZONE_LABELS = Map.of(
            "topology.kubernetes.io/zone", "topology.kubernetes.io/zone",
            "topology.kubernetes.io/region", "topology.kubernetes.io/region",
            "failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone",
            "failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region");

    /**
     * @param reason completes "Claim x ..."
     * @param isPlace whether it is about where the volume is, and not that there is none to be had
     */
    record Limit(Predicate<Host> allows, String reason, String remedy, boolean isPlace) {
        static Limit nowhere(String reason, String remedy) {
            return new Limit(host -> false, reason, remedy, false);
        }
    }

    private final Pod pod;
    private final Cluster cluster;
    private final StorageView storage;

    /** On each node, the free volumes that the pod's earlier claims would take. */
    private final Map<Host, Set<Key>> taken = new HashMap<>();

    ClaimCheck(Pod pod, Cluster cluster) {
        this.pod = pod;
        this.cluster = cluster;
        this.storage = cluster.storage();
    }

    /** Smallest first, as the scheduler matches them to free volumes. */
    List<String> claimsInBindingOrder() {
        return pod.claims().stream()
                .sorted(Comparator.comparingLong(name -> {
                    Claim claim = storage.claim(new Key(pod.namespace(), name));
                    return claim == null ? -1 : claim.wanted().bytes();
                }))
                .toList();
    }

    /**
     * All that the check reads of the claims, less their names. In a storage outage thousands of pods differ in nothing
     * else, and must not each cost a pass over all nodes.
     */
    List<Object> likeness() {
        return claimsInBindingOrder().stream().map(this::likeness).toList();
    }

    private Object likeness(String name) {
        Claim claim = storage.claim(new Key(pod.namespace(), name));
        StorageClass storageClass = claim == null ? null : storage.classOf(claim);
        if (claim != null
                && storageClass != null
                && claim.state() == Claim.State.UNBOUND
                && claim.volumeName().isEmpty()) {
            // Matching free volumes to nodes is the costly part, so this case is described without running the check.
            boolean unique =
                    storage.hasReserved(claim) || claim.wanted().accessModes().contains(ONE_POD);
            return unique
                    ? pod.key()
                    : List.of(
                            claim.wanted(),
                            claim.selector(),
                            claim.selectedNode(),
                            storage.knows(Resource.CLAIMS, pod),
                            storage.knows(Resource.VOLUMES, pod));
        }
        Limit limit = of(name);
        Volume volume = claim == null ? null : storage.volume(claim.volumeName());
        if (limit == null || !limit.isPlace() || volume == null) {
            return limit == null ? "skipped" : "nowhere";
        }
        return List.of(volume.nodeAffinity(), zones(name, volume));
    }

    /** Null where what is needed to tell cannot be seen. */
    @Nullable
    Limit of(String name) {
        Key key = new Key(pod.namespace(), name);
        Claim claim = storage.claim(key);
        if (claim == null) {
            boolean missing = storage.isMissing(Resource.CLAIMS, key, pod)
                    || (storage.knowsAny(pod) && schedulerSaid("persistentvolumeclaim \"" + name + "\" not found"));
            return missing
                    ? Limit.nowhere(
                            "does not exist in namespace " + pod.namespace(),
                            "Create the claim, or correct its name in the pod.")
                    : null;
        }
        if (!storage.knows(Resource.CLAIMS, pod)) {
            return null;
        }
        Key user = claim.wanted().accessModes().contains(ONE_POD)
                        && !pod.ephemeralClaims().contains(name)
                ? cluster.placed().userOf(key)
                : null;
        if (user != null) {
            return Limit.nowhere(
                    "is ReadWriteOncePod, and pod " + user + " has it",
                    "Remove that pod, or give this one a claim of its own.");
        }
        return switch (claim.state()) {
            case LOST ->
                Limit.nowhere("has lost its volume " + claim.volumeName(), "Restore the volume, or replace the claim.");
            case DELETING -> Limit.nowhere("is being deleted", "Let the deletion finish, then create the claim again.");
            case BOUND -> bound(claim);
            case UNBOUND -> unbound(claim);
        };
    }

    private @Nullable Limit bound(Claim claim) {
        Volume volume = storage.volume(claim.volumeName());
        if (volume == null) {
            return storage.isMissing(Resource.VOLUMES, Key.of(claim.volumeName()), pod)
                    ? Limit.nowhere(
                            "is bound to volume " + claim.volumeName() + ", which does not exist",
                            "Restore the volume, or replace the claim.")
                    : null;
        }
        Map<String, String> zones = zones(claim.name(), volume);
        List<String> places = new ArrayList<>();
        if (!volume.nodeAffinity().equals(NodeAffinity.ANY)) {
            places.add(volume.nodeAffinity().toString());
        }
        zones.forEach((label, zone) -> places.add(label + "=" + zone));
        return new Limit(
                host -> volume.nodeAffinity().matches(host.node()) && isInZones(host, zones),
                "is bound to volume " + volume.name() + " at " + String.join(" and ", places),
                "Bring back or add a suitable node where the volume is, or move the data to a new claim.",
                true);
    }

    /** The scheduler reads no zone label on an ephemeral claim's volume, and ignores one that lists an empty zone. */
    private Map<String, String> zones(String claim, Volume volume) {
        if (pod.ephemeralClaims().contains(claim)) {
            return Map.of();
        }
        Map<String, String> zones = new TreeMap<>(volume.labels());
        zones.keySet().retainAll(ZONE_LABELS.keySet());
        zones.values().removeIf(value -> zonesIn(value).contains(""));
        return zones;
    }

    private static List<String> zonesIn(String labelValue) {
        return Arrays.asList(labelValue.split("__", -1));
    }

    /** A node with no zone label at all passes, as in a cluster of one zone. */
    private static boolean isInZones(Host host, Map<String, String> zones) {
        if (zones.isEmpty() || ZONE_LABELS.keySet().stream().allMatch(label -> host.label(label) == null)) {
            return true;
        }
        return zones.entrySet().stream().allMatch(zone -> {
            String value = host.label(zone.getKey());
            String own = value != null ? value : host.label(ZONE_LABELS.getOrDefault(zone.getKey(), zone.getKey()));
            return own != null && zonesIn(zone.getValue()).contains(own);
        });
    }

    private @Nullable Limit unbound(Claim claim) {
        String className = claim.wanted().className();
        StorageClass storageClass = storage.classOf(claim);
        if (!claim.volumeName().isEmpty()) {
            return Limit.nowhere(
                    "asks for volume " + claim.volumeName() + " and is not bound to it",
                    "Read the claim's events, and check that the volume exists and is free.");
        }
        if (className.isEmpty()) {
            return Limit.nowhere(
                    "is not bound and has no storage class",
                    "Create a volume that matches the claim, or give it a storage class.");
        }
        if (storageClass == null && storage.isMissing(Resource.STORAGE_CLASSES, Key.of(className), pod)) {
            return Limit.nowhere(
                    "is not bound, and its storage class " + className + " does not exist",
                    "Create the storage class, or make the claim again with one that exists.");
        }
        if (storageClass == null
                ? schedulerSaid("unbound immediate PersistentVolumeClaims")
                : !storageClass.waitsForConsumer()) {
            return Limit.nowhere(
                    "is not bound, and with storage class " + className + " it must be before the pod is placed",
                    "Read the claim's events, and check the class's provisioner"
                            + (storageClass == null ? "." : " " + storageClass.provisioner() + "."));
        }
        return storageClass == null ? null : onFirstUse(claim, storageClass);
    }

    private @Nullable Limit onFirstUse(Claim claim, StorageClass storageClass) {
        Predicate<Host> provisionable = host ->
                storageClass.provisions() && storageClass.allowedTopologies().matches(host.node());
        if (!claim.selectedNode().isEmpty()) {
            return new Limit(
                    provisionable.and(host -> host.name().equals(claim.selectedNode())),
                    "is being provisioned for node " + claim.selectedNode(),
                    "Read the claim's events. If that node is gone or unsuitable, make the claim again.",
                    true);
        }
        boolean anywhere =
                storageClass.provisions() && storageClass.allowedTopologies().equals(NodeAffinity.ANY);
        if (!anywhere && !storage.knows(Resource.VOLUMES, pod)) {
            return null;
        }
        List<Volume> free = storage.candidates(claim);
        String size = Quantity.format("storage", claim.wanted().bytes());
        if (free.isEmpty() && !storageClass.provisions()) {
            return Limit.nowhere(
                    "needs " + size + " of class " + storageClass.name()
                            + ", which provisions nothing and has no free volume that suits it",
                    "Create a volume of that class, size and access mode on a suitable node.");
        }
        Set<Host> served = takeFree(free);
        return new Limit(
                provisionable.or(served::contains),
                storageClass.provisions()
                        ? "has class " + storageClass.name() + ", which provisions only at "
                                + storageClass.allowedTopologies()
                        : "needs a free volume of class " + storageClass.name() + " ("
                                + Words.some(free, volume -> volume.name() + " at " + volume.nodeAffinity()) + ")",
                "Provide a volume where a suitable node is, or a suitable node where a volume can be had.",
                true);
    }

    /** Gives the claim the smallest free volume on each node, and returns the nodes that had one. */
    private Set<Host> takeFree(List<Volume> smallestFirst) {
        Set<Host> served = new HashSet<>();
        for (Volume volume : smallestFirst) {
            if (served.size() == cluster.hosts().size()) {
                break;
            }
            for (Host host : cluster.matching(volume.nodeAffinity())) {
                if (!served.contains(host)
                        && taken.computeIfAbsent(host, unused -> new HashSet<>())
                                .add(volume.key())) {
                    served.add(host);
                }
            }
        }
        return served;
    }

    /** A dump cannot show whether a kind was left out or has no objects. The scheduler's own words can settle that. */
    private boolean schedulerSaid(String words) {
        return pod.scheduled() != null && pod.scheduled().message().contains(words);
    }
}
