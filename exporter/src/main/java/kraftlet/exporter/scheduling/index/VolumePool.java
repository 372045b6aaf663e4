package kraftlet.exporter.scheduling.index;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.NodeAffinity;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Storage;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.nodes.LabelIndex;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import kraftlet.exporter.scheduling.nodes.Postings;
import kraftlet.exporter.scheduling.nodes.Sample;
import org.jspecify.annotations.Nullable;

/**
 * Unbound volumes, smallest first, as the scheduler tries them. They are grouped by place (their node affinity) and by
 * kind (all that a claim compares but size and labels), so that a claim is compared with groups and not with volumes.
 */
public final class VolumePool {
    private record VolumeTraits(String attributesClass, String volumeMode, List<String> accessModes) {}

    private record Place(Postings volumes, BitSet nodes) {}

    private final List<Volume> volumes;
    private final LabelIndex labels;
    private final Map<VolumeTraits, Postings> kinds = new HashMap<>();
    private final List<Place> places = new ArrayList<>();
    private final @Nullable Postings[] placesByNode;
    private final int[] placeOfVolume;

    public VolumePool(List<Volume> unordered, NodeIndex nodes) {
        List<Volume> sorted = unordered.stream()
                .sorted(Comparator.comparingLong(
                                (Volume volume) -> volume.offered().bytes())
                        .thenComparing(Volume::key))
                .toList();
        volumes = sorted;
        labels = new LabelIndex(sorted.size(), i -> sorted.get(i).labels());
        placesByNode = new Postings[nodes.size()];
        placeOfVolume = new int[sorted.size()];
        Map<NodeAffinity, Postings> byAffinity = new HashMap<>();
        for (int i = 0; i < sorted.size(); i++) {
            Volume volume = sorted.get(i);
            Storage offered = volume.offered();
            Postings.add(byAffinity, volume.nodeAffinity(), i);
            if (volume.available() && !volume.deleting()) {
                Postings.add(
                        kinds,
                        new VolumeTraits(offered.attributesClass(), offered.volumeMode(), offered.accessModes()),
                        i);
            }
        }
        byAffinity.forEach((affinity, there) -> {
            BitSet reaching = nodes.matching(affinity);
            reaching.stream().forEach(node -> {
                Postings near = requireNonNullElseGet(placesByNode[node], Postings::new);
                near.add(places.size());
                placesByNode[node] = near;
            });
            IntStream.range(0, there.size()).forEach(i -> placeOfVolume[there.get(i)] = places.size());
            places.add(new Place(there, reaching));
        });
    }

    public Offer all() {
        return new Offer(labels.matching(Selector.EVERYTHING));
    }

    /** The same test as {@link Volume#suits}, for volumes of the claim's class that no claim has reserved. */
    public Offer suiting(Claim claim) {
        Storage wanted = claim.wanted();
        BitSet found = new BitSet();
        kinds.forEach((kind, some) -> {
            if (kind.attributesClass.equals(wanted.attributesClass())
                    && kind.volumeMode.equals(wanted.volumeMode())
                    && kind.accessModes.containsAll(wanted.accessModes())) {
                some.setIn(found);
            }
        });
        found.clear(0, countSmallerThan(wanted.bytes()));
        found.and(labels.matching(claim.selector()));
        return new Offer(found);
    }

    private int countSmallerThan(long bytes) {
        int low = 0;
        int high = volumes.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (volumes.get(middle).offered().bytes() < bytes) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The volumes that suit one claim. It belongs to one thread. */
    public final class Offer {
        private final BitSet suiting;
        private final int smallestSuiting;

        /** For each place, how many of its volumes are known to be unsuitable or taken for good. */
        private final int[] passed;

        private Offer(BitSet suiting) {
            this.suiting = suiting;
            this.smallestSuiting = suiting.nextSetBit(0);
            this.passed = new int[suiting.isEmpty() ? 0 : places.size()];
        }

        public boolean isEmpty() {
            return suiting.isEmpty();
        }

        public Sample<Volume> sample() {
            return Sample.of(suiting, Sample.SIZE, volumes::get);
        }

        /** The nodes that can reach one of the volumes, taken or not. */
        public BitSet reach() {
            BitSet nodes = new BitSet();
            boolean[] seen = new boolean[passed.length];
            int unseen = seen.length;
            for (int volume = smallestSuiting; volume >= 0 && unseen > 0; volume = suiting.nextSetBit(volume + 1)) {
                if (!seen[placeOfVolume[volume]]) {
                    seen[placeOfVolume[volume]] = true;
                    unseen--;
                    nodes.or(places.get(placeOfVolume[volume]).nodes);
                }
            }
            return nodes;
        }

        /** Whether each of the volumes can be reached from one node at most. */
        public boolean isLocal() {
            return places.stream().allMatch(place -> place.nodes.cardinality() <= 1);
        }

        /** The smallest volume within the node's reach that no assumed pod has, and no other claim of this pod. */
        public @Nullable Volume smallestOn(int node, Assumptions assumptions, Set<Key> chosen) {
            Postings near = isEmpty() ? Postings.NONE : requireNonNullElse(placesByNode[node], Postings.NONE);
            int smallest = volumes.size();
            for (int i = 0; i < near.size(); i++) {
                smallest = Math.min(smallest, smallestAt(near.get(i), assumptions, chosen));
            }
            return smallest < volumes.size() ? volumes.get(smallest) : null;
        }

        private int smallestAt(int place, Assumptions assumptions, Set<Key> chosen) {
            Postings there = places.get(place).volumes;
            if (there.get(there.size() - 1) < smallestSuiting) {
                return volumes.size();
            }
            for (int i = passed[place]; i < there.size(); i++) {
                int volume = there.get(i);
                if (!suiting.get(volume) || assumptions.isTaken(volumes.get(volume))) {
                    passed[place] += i == passed[place] ? 1 : 0;
                } else if (!chosen.contains(volumes.get(volume).key())) {
                    return volume;
                }
            }
            return volumes.size();
        }
    }
}
