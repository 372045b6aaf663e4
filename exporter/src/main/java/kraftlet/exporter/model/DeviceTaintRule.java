package kraftlet.exporter.model;

/**
 * A DeviceTaintRule, which taints devices from outside their ResourceSlices. A name that is empty stands for any.
 *
 * @param selects false if it has no selector, and so taints nothing
 * @param narrowed whether a device class or an expression narrows it further, as they could until Kubernetes 1.35
 */
public record DeviceTaintRule(
        Key key, boolean selects, String driver, String pool, String device, boolean narrowed, Taint taint)
        implements ClusterObject {
    public boolean covers(ResourceSlice slice, ResourceSlice.Device candidate) {
        return selects
                && (driver.isEmpty() || driver.equals(slice.driver()))
                && (pool.isEmpty() || pool.equals(slice.pool()))
                && (device.isEmpty() || device.equals(candidate.name()));
    }
}
