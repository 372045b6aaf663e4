package kraftlet.exporter.scheduling.steps;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kraftlet.exporter.model.Requirement;
import kraftlet.exporter.model.Selector;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.index.ClusterIndex;

/** The zone and region labels by which older volumes say where they are. Mirrors VolumeZone. */
final class VolumeZones {
    private static final Map<String, String> PRESENT_NAMES = Map.of(
            "topology.kubernetes.io/zone", "topology.kubernetes.io/zone",
            "topology.kubernetes.io/region", "topology.kubernetes.io/region",
            "failure-domain.beta.kubernetes.io/zone", "topology.kubernetes.io/zone",
            "failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region");

    private static final Selector UNZONED = new Selector(
            PRESENT_NAMES.keySet().stream().map(VolumeZones::absent).toList());

    private VolumeZones() {}

    /** The scheduler ignores a label that lists an empty zone. */
    static Map<String, String> of(Volume volume) {
        Map<String, String> zones = new TreeMap<>(volume.labels());
        zones.keySet().retainAll(PRESENT_NAMES.keySet());
        zones.values().removeIf(value -> zonesIn(value).contains(""));
        return zones;
    }

    /** A node with no zone label at all passes, as in a cluster of one zone. */
    static BitSet nodesIn(Map<String, String> zones, ClusterIndex index) {
        BitSet nodes = index.nodes().bits();
        zones.forEach((label, value) -> {
            Requirement underOwnName = new Requirement(label, Requirement.Operator.IN, zonesIn(value));
            Requirement underPresentName =
                    new Requirement(PRESENT_NAMES.getOrDefault(label, label), Requirement.Operator.IN, zonesIn(value));
            BitSet passing = index.matching(UNZONED).bits();
            passing.or(index.matching(new Selector(List.of(underOwnName))).bits());
            passing.or(index.matching(new Selector(List.of(absent(label), underPresentName)))
                    .bits());
            nodes.and(passing);
        });
        return nodes;
    }

    private static Requirement absent(String label) {
        return new Requirement(label, Requirement.Operator.DOES_NOT_EXIST, List.of());
    }

    private static List<String> zonesIn(String labelValue) {
        return Arrays.asList(labelValue.split("__", -1));
    }
}
