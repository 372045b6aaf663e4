package kraftlet.exporter.scheduling.index;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.CsiDriver;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.StorageCapacity;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.VolumeMiss;
import org.jspecify.annotations.Nullable;

/** The snapshot's claims, volumes and storage classes by name, and whether the lack of one means anything. */
public final class StorageIndex {
    private final Snapshot snapshot;
    private final NodeIndex nodes;
    private final Map<Key, Claim> claims = new HashMap<>();
    private final Map<String, Volume> volumes = new HashMap<>();
    private final Map<String, StorageClass> classes = new HashMap<>();
    private final Map<Key, List<Volume>> reserved = new HashMap<>();
    private final Map<String, List<Volume>> unclaimed = new HashMap<>();
    private final Map<String, VolumePool> pools = new ConcurrentHashMap<>();

    private final Set<String> publishingDrivers = new HashSet<>();
    private final Map<String, long[]> largestVolumes = new ConcurrentHashMap<>();
    private final boolean showsBindings;
    private final Lazy<VolumeMisses> misses;

    StorageIndex(Snapshot snapshot, NodeIndex nodes) {
        this.snapshot = snapshot;
        this.nodes = nodes;
        misses = new Lazy<>(() -> new VolumeMisses(snapshot.inventory().volumes()));
        snapshot.inventory().claims().forEach(claim -> claims.put(claim.key(), claim));
        snapshot.inventory().storageClasses().forEach(storageClass -> classes.put(storageClass.name(), storageClass));
        showsBindings = snapshot.inventory().claims().stream().anyMatch(Claim::bindCompleted);
        snapshot.inventory().all(ApiResource.CSI_DRIVERS, CsiDriver.class).stream()
                .filter(CsiDriver::publishesCapacity)
                .forEach(driver -> publishingDrivers.add(driver.name()));
        for (Volume volume : snapshot.inventory().volumes()) {
            volumes.put(volume.name(), volume);
            if (volume.claim() == null) {
                unclaimed
                        .computeIfAbsent(volume.offered().className(), unused -> new ArrayList<>())
                        .add(volume);
            } else {
                reserved.computeIfAbsent(volume.claim(), unused -> new ArrayList<>())
                        .add(volume);
            }
        }
    }

    public @Nullable Claim claim(Key key) {
        return claims.get(key);
    }

    public @Nullable Volume volume(String name) {
        return volumes.get(name);
    }

    public @Nullable StorageClass classOf(Claim claim) {
        return classes.get(claim.wanted().className());
    }

    /** Whether any claim is marked as bound. None is in a dump whose annotations were stripped. */
    public boolean showsBindings() {
        return showsBindings;
    }

    public boolean publishesCapacity(StorageClass storageClass) {
        return publishingDrivers.contains(storageClass.provisioner());
    }

    /** For each node's index, the largest volume of the class that its driver says it can make there, or -1. */
    public long[] largestVolumes(StorageClass storageClass) {
        return largestVolumes.computeIfAbsent(storageClass.name(), name -> {
            long[] largest = new long[nodes.size()];
            Arrays.fill(largest, -1);
            for (StorageCapacity capacity :
                    snapshot.inventory().all(ApiResource.STORAGE_CAPACITIES, StorageCapacity.class)) {
                if (capacity.className().equals(name)) {
                    nodes.matching(capacity.nodes()).stream()
                            .forEach(node -> largest[node] = Math.max(largest[node], capacity.largestVolume()));
                }
            }
            return largest;
        });
    }

    /** The volumes that a claim of a known class could bind to. One that is reserved for it is the only choice. */
    public VolumePool.Offer offerFor(Claim claim) {
        List<Volume> own = reserved.getOrDefault(claim.key(), List.of()).stream()
                .filter(volume -> volume.suits(claim))
                .toList();
        if (!own.isEmpty()) {
            return new VolumePool(own, nodes).all();
        }
        return pools.computeIfAbsent(
                        claim.wanted().className(),
                        name -> new VolumePool(unclaimed.getOrDefault(name, List.of()), nodes))
                .suiting(claim);
    }

    /** Why no volume serves the claim: the one that it names, or else those that come closest. */
    public Sample<VolumeMiss> missesOf(Claim claim) {
        return claim.volumeName().isEmpty()
                ? misses.get().closestTo(claim, reserved.getOrDefault(claim.key(), List.of()))
                : Sample.of(Stream.ofNullable(volume(claim.volumeName()))
                        .map(named -> VolumeMiss.of(claim, named))
                        .toList());
    }

    /** Whether the view of that resource was in step with the cluster when the pod began to wait. */
    public boolean knows(ApiResource resource, Pod pod) {
        return knows(snapshot, resource, pod);
    }

    static boolean knows(Snapshot snapshot, ApiResource resource, Pod pod) {
        SourceHealth health = snapshot.health(resource);
        Instant waiting = pod.schedulingChanged();
        return health.listed() && (health.lost() == null || (waiting != null && waiting.isBefore(health.lost())));
    }

    public boolean knowsAny(Pod pod) {
        return knows(ApiResource.CLAIMS, pod)
                || knows(ApiResource.VOLUMES, pod)
                || knows(ApiResource.STORAGE_CLASSES, pod);
    }
}
