package kraftlet.exporter.scheduling.index;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.nodes.Sample;
import kraftlet.exporter.scheduling.result.VolumeMiss;

/** Finds the volumes that come closest to serving a claim that is not bound. */
final class VolumeMisses {
    /** Of each group only so many are compared, since thousands of claims may wait beside thousands of volumes. */
    private static final int COMPARED = 50;

    private static final int NAMED = 5;
    private static final Comparator<VolumeMiss> CLOSEST_FIRST = Comparator.comparing(VolumeMiss::isTaken)
            .thenComparing(miss -> miss.reasons().size())
            .thenComparing(miss -> miss.volume().key());

    private final List<Volume> free;
    private final Map<String, List<Volume>> freeByClass;
    private final Map<String, List<Volume>> takenByClass;

    VolumeMisses(List<Volume> volumes) {
        Map<Boolean, List<Volume>> byFree = volumes.stream()
                .sorted(Comparator.comparing(Volume::key))
                .collect(Collectors.partitioningBy(volume -> volume.claim() == null));
        free = byFree.getOrDefault(true, List.of());
        freeByClass = byClass(free);
        takenByClass = byClass(byFree.getOrDefault(false, List.of()));
    }

    private static Map<String, List<Volume>> byClass(List<Volume> volumes) {
        return volumes.stream()
                .collect(Collectors.groupingBy(volume -> volume.offered().className()));
    }

    /** The free volumes, those that are reserved for the claim, and those that would serve if no other claim had them. */
    Sample<VolumeMiss> closestTo(Claim claim, List<Volume> reserved) {
        String className = claim.wanted().className();
        Set<Key> seen = new HashSet<>();
        List<VolumeMiss> misses = Stream.of(
                        reserved,
                        freeByClass.getOrDefault(className, List.of()),
                        free,
                        takenByClass.getOrDefault(className, List.of()))
                .flatMap(group -> group.stream().limit(COMPARED))
                .filter(volume -> seen.add(volume.key()))
                .map(volume -> VolumeMiss.of(claim, volume))
                .filter(miss -> !miss.isTaken() || miss.reasons().size() == 1)
                .sorted(CLOSEST_FIRST)
                .toList();
        long others =
                misses.stream().filter(miss -> miss.volume().claim() != null).count();
        return new Sample<>(misses.stream().limit(NAMED).toList(), free.size() + (int) others);
    }
}
