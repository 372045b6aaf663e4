package kraftlet.exporter.scheduling.steps;

import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Check;
import org.jspecify.annotations.Nullable;

/**
 * One step of the narrowing. {@link #prepare} never sees the pod, only what {@link #read} took from it, and that value
 * is the cache key: a step cannot depend on something that its cache ignores.
 *
 * @param <Q> what the step needs of a pod, compared by value
 */
public interface Step<Q> {
    Check check();

    /** Null if the pod gives the step nothing to check. */
    @Nullable
    Q read(Pod pod, ClusterIndex index);

    Filter prepare(Q input, ClusterIndex index);

    /** Whether the step appears in the narrowing of a pod that gives it nothing to check. */
    default boolean isAlwaysListed() {
        return true;
    }
}
