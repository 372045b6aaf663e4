package kraftlet.exporter.model;

import java.util.List;

/**
 * What is kept of a pod's spec besides its {@link Constraints}. Replicas share one.
 *
 * @param preempts false if its preemptionPolicy is Never
 * @param limits its containers' limits, summed as requests are
 * @param committed the same, with a container's request wherever it sets no limit
 * @param inlineVolumes its in-tree cloud disks, which count against a node's attach limit; inline CSI volumes do not
 * @param features those that a node must declare in order to take it
 */
public record PodSpec(
        int priority,
        boolean preempts,
        RestartPolicy restartPolicy,
        Resources limits,
        Resources committed,
        List<DeviceClaim> deviceClaims,
        List<CsiVolume> inlineVolumes,
        Launch launch,
        Submission submission,
        List<String> features) {

    public static final PodSpec DEFAULT = new PodSpec(
            0,
            true,
            RestartPolicy.ALWAYS,
            Resources.NONE,
            Resources.NONE,
            List.of(),
            List.of(),
            Launch.NONE,
            Submission.NONE,
            List.of());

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

    /** The same spec as admission has changed it. */
    public PodSpec with(int newPriority, Submission admitted) {
        PodResources amounts = admitted.resources();
        return new PodSpec(
                newPriority,
                preempts,
                restartPolicy,
                amounts.limits(),
                amounts.committed(),
                deviceClaims,
                inlineVolumes,
                launch,
                admitted,
                features);
    }

    /** The same spec with other limits. */
    public PodSpec committing(Resources amounts) {
        return new PodSpec(
                priority,
                preempts,
                restartPolicy,
                amounts,
                amounts,
                deviceClaims,
                inlineVolumes,
                launch,
                submission,
                features);
    }
}
