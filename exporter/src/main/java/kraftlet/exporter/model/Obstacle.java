package kraftlet.exporter.model;

/**
 * Why a drain would not evict a pod, or why the pod would not run again.
 *
 * @param detail the one thing at fault, or empty
 * @param sure false if timing or the order of evictions could change it
 */
public record Obstacle(Pod pod, Reason reason, String detail, String explanation, boolean sure) {
    public enum Reason implements Labelled {
        DISRUPTION_BUDGET,
        EMPTY_DIR,
        NO_CONTROLLER,
        NEVER_TERMINATES,
        JOB_FAILS,
        CONTROLLER_REFUSED,
        WAITS_FOR_EARLIER_POD,
        RETURNS_TO_NODE
    }
}
