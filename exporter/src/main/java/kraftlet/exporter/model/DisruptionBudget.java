package kraftlet.exporter.model;

/**
 * A PodDisruptionBudget.
 *
 * @param selector {@link Selector#NOTHING} if it has none
 * @param minAvailable a number or a percentage as written, or empty
 * @param maxUnavailable the same
 * @param alwaysAllowUnhealthy whether a pod that is not Ready may always be evicted
 */
public record DisruptionBudget(
        Key key,
        Selector selector,
        String minAvailable,
        String maxUnavailable,
        boolean alwaysAllowUnhealthy,
        long generation,
        Status status)
        implements ClusterObject {
    /** As its controller last counted. All zero before it has. */
    public record Status(
            long observedGeneration,
            int disruptionsAllowed,
            int currentHealthy,
            int desiredHealthy,
            int expectedPods) {}
}
