package kraftlet.exporter.diagnosis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.SourceHealth;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import org.jspecify.annotations.Nullable;

/** Claims, volumes and storage classes by name, and whether the lack of one means anything. */
final class StorageView {
    private final Snapshot snapshot;
    private final Map<Key, Claim> claims = new HashMap<>();
    private final Map<String, Volume> volumes = new HashMap<>();
    private final Map<String, StorageClass> classes = new HashMap<>();
    private final Map<Key, List<Volume>> reserved = new HashMap<>();
    private final Map<String, List<Volume>> unclaimed = new HashMap<>();

    StorageView(Snapshot snapshot) {
        this.snapshot = snapshot;
        snapshot.inventory().claims().forEach(claim -> claims.put(claim.key(), claim));
        snapshot.inventory().storageClasses().forEach(storageClass -> classes.put(storageClass.name(), storageClass));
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

    @Nullable
    Claim claim(Key key) {
        return claims.get(key);
    }

    @Nullable
    Volume volume(String name) {
        return volumes.get(name);
    }

    @Nullable
    StorageClass classOf(Claim claim) {
        return classes.get(claim.wanted().className());
    }

    /** The volumes that the claim could bind to, smallest first. One that is reserved for it is the only choice. */
    List<Volume> candidates(Claim claim) {
        List<Volume> own = suiting(reserved.getOrDefault(claim.key(), List.of()), claim);
        return own.isEmpty() ? suiting(unclaimed.getOrDefault(claim.wanted().className(), List.of()), claim) : own;
    }

    boolean hasReserved(Claim claim) {
        return reserved.containsKey(claim.key());
    }

    private static List<Volume> suiting(List<Volume> volumes, Claim claim) {
        return volumes.stream()
                .filter(volume -> volume.suits(claim))
                .sorted(Comparator.comparingLong(
                                (Volume volume) -> volume.offered().bytes())
                        .thenComparing(Volume::key))
                .toList();
    }

    /** Whether the view of that resource was in step with the cluster when the pod began to wait. */
    boolean knows(Resource resource, Pod pod) {
        SourceHealth health = snapshot.health(resource);
        Instant waiting = pod.schedulingChanged();
        return health.listed() && (health.lost() == null || (waiting != null && waiting.isBefore(health.lost())));
    }

    /** Whether an object that is not in the view can be said not to exist. */
    boolean isMissing(Resource resource, Key key, Pod pod) {
        return knows(resource, pod) && !snapshot.inventory().isUnreadable(resource, key);
    }

    boolean knowsAny(Pod pod) {
        return knows(Resource.CLAIMS, pod) || knows(Resource.VOLUMES, pod) || knows(Resource.STORAGE_CLASSES, pod);
    }
}
