package kraftlet.exporter.model;

import java.util.List;
import java.util.Map;

/**
 * Some of a pool's devices.
 *
 * @param generation only a pool's highest generation counts
 * @param sliceCount how many slices that generation has
 * @param nodeName the one node that has the devices, or empty
 */
public record ResourceSlice(
        Key key, String driver, String pool, long generation, int sliceCount, String nodeName, List<Device> devices)
        implements ClusterObject {
    /**
     * A device.
     *
     * @param nodes where it can be used, by the slice's word or its own
     * @param attributes by name as written, with or without a domain: a String, a Long or a Boolean. Versions are left
     *     out.
     * @param shared whether several claims may have it at once
     * @param partitioned whether it draws on counters that other devices share
     */
    public record Device(
            String name,
            NodeAffinity nodes,
            Map<String, Object> attributes,
            List<Taint> taints,
            boolean shared,
            boolean partitioned) {}
}
