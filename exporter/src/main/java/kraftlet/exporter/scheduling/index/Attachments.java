package kraftlet.exporter.scheduling.index;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.CsiDriver;
import kraftlet.exporter.model.CsiNode;
import kraftlet.exporter.model.CsiVolume;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.StorageClass;
import kraftlet.exporter.model.Volume;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** The CSI volumes that pods hold on each node, and the most that its drivers can attach. */
public final class Attachments {
    /** The CSI drivers that took over the in-tree provisioners. */
    private static final Map<String, String> MIGRATED = Map.of(
            "kubernetes.io/aws-ebs", "ebs.csi.aws.com",
            "kubernetes.io/gce-pd", "pd.csi.storage.gke.io",
            "kubernetes.io/azure-disk", "disk.csi.azure.com",
            "kubernetes.io/cinder", "cinder.csi.openstack.org");

    private final ClusterIndex index;
    private final Map<String, CsiNode> csiNodes = new HashMap<>();
    private final Set<String> limited = new HashSet<>();
    private final Set<String> required = new HashSet<>();
    private final Map<Integer, Map<String, Set<String>>> byNode = new ConcurrentHashMap<>();

    /** For the snapshot's own index, which forks then share. */
    public Attachments(ClusterIndex index) {
        this.index = index;
        index.snapshot().inventory().all(ApiResource.CSI_DRIVERS, CsiDriver.class).stream()
                .filter(CsiDriver::mustBeOnNode)
                .forEach(driver -> required.add(driver.name()));
        for (CsiNode node : index.snapshot().inventory().all(ApiResource.CSI_NODES, CsiNode.class)) {
            csiNodes.put(node.name(), node);
            limited.addAll(node.attachLimits().keySet());
        }
    }

    /** Whether any node has a limit for the driver. */
    public boolean isLimited(String driver) {
        return limited.contains(driver);
    }

    /** Whether the scheduler keeps the driver's volumes off a node on which it has not registered. */
    public boolean mustBeOnNode(String driver) {
        return required.contains(driver);
    }

    public boolean hasDriver(NodeInfo node, String driver) {
        CsiNode csiNode = csiNodes.get(node.name());
        return csiNode != null && csiNode.drivers().contains(driver);
    }

    public @Nullable Integer limit(NodeInfo node, String driver) {
        CsiNode csiNode = csiNodes.get(node.name());
        return csiNode == null ? null : csiNode.attachLimits().get(driver);
    }

    /** The volumes of the snapshot's pods on the node, or of those that a fork has left there: handles by driver. */
    public Map<String, Set<String>> boundOn(int node, Assumptions assumptions) {
        return assumptions.hasRemovalsOn(node)
                ? collect(node, pod -> !assumptions.isRemoved(pod, node))
                : byNode.computeIfAbsent(node, unused -> collect(node, pod -> true));
    }

    private Map<String, Set<String>> collect(int node, Predicate<Pod> present) {
        return index.node(node).pods().stream()
                .filter(present)
                .flatMap(pod -> volumesOf(pod, index).stream())
                .collect(Collectors.groupingBy(
                        CsiVolume::driver, Collectors.mapping(CsiVolume::handle, Collectors.toSet())));
    }

    /**
     * What the pod would attach. A claim that has no volume yet counts as one of its class's provisioner, under the
     * claim's name. One from a fork's template is new for each copy, and has an empty handle.
     */
    public static List<CsiVolume> volumesOf(Pod pod, ClusterIndex index) {
        if (pod.claims().isEmpty() && pod.spec().inlineVolumes().isEmpty()) {
            return List.of();
        }
        Set<CsiVolume> named = new LinkedHashSet<>(pod.spec().inlineVolumes());
        List<CsiVolume> volumes = new ArrayList<>();
        for (String name : pod.claims()) {
            Key key = new Key(pod.namespace(), name);
            Claim claim = index.claim(key);
            Volume volume = claim == null ? null : index.storage().volume(claim.volumeName());
            StorageClass storageClass = claim == null ? null : index.storage().classOf(claim);
            if (volume != null && volume.csi() != null) {
                named.add(volume.csi());
            } else if (volume == null && storageClass != null && storageClass.provisions()) {
                String driver = MIGRATED.getOrDefault(storageClass.provisioner(), storageClass.provisioner());
                if (index.assumptions().template(key) != null) {
                    volumes.add(new CsiVolume(driver, ""));
                } else {
                    named.add(new CsiVolume(driver, "claim " + key));
                }
            }
        }
        volumes.addAll(named);
        return volumes;
    }
}
