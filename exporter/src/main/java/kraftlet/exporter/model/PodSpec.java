package kraftlet.exporter.model;

import java.util.List;

/**
 * What is kept of a pod's spec besides its {@link Constraints}. Replicas share one.
 *
 * @param preempts false if its preemptionPolicy is Never
 * @param limits its containers' limits, summed as requests are
 * @param committed the same, with a container's request wherever it sets no limit
 * @param inlineVolumes its in-tree cloud disks, which count against a node's attach limit; inline CSI volumes do not
 */
public record PodSpec(
        int priority,
        boolean preempts,
        RestartPolicy restartPolicy,
        Resources limits,
        Resources committed,
        List<DeviceClaim> deviceClaims,
        List<CsiVolume> inlineVolumes,
        Launch launch) {
    public static final PodSpec DEFAULT = new PodSpec(
            0, true, RestartPolicy.ALWAYS, Resources.NONE, Resources.NONE, List.of(), List.of(), Launch.NONE);

    public enum RestartPolicy {
        ALWAYS,
        ON_FAILURE,
        NEVER
    }

    /**
     * An entry of spec.resourceClaims. One that the status says needs no claim is left out.
     *
     * @param claimName the ResourceClaim that it names, or that was made from its template; empty until one is made
     * @param templateName empty if it names a claim
     */
    public record DeviceClaim(String name, String claimName, String templateName) {}
}
