package kraftlet.exporter.diagnosis.subjects;

import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.RuntimeSpec;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wanted.
 *
 * @param ref what its finding is named after
 * @param workload what it belongs to. The subjects of one workload stand in for one another
 * @param runtimeName empty unless it is an instance; for a class that no runtime claims, the class
 * @param runtime null for a workload, and for a class that no runtime claims
 * @param instance its Instance, if it has one that can be read
 */
public record Subject(
        ObjectRef ref,
        ObjectRef workload,
        String runtimeName,
        @Nullable RuntimeSpec runtime,
        @Nullable Instance instance) {
    static Subject ofWorkload(ObjectRef workload) {
        return new Subject(workload, workload, "", null, null);
    }

    public boolean isInstance() {
        return !runtimeName.isEmpty();
    }

    /** Whether the runtime's provider wrote the pod, and not its owner. */
    public boolean hasProviderMade(Pod pod) {
        return instance != null
                || pod.isControlledBy(ApiResource.INSTANCES)
                || (runtime != null
                        && !runtime.podSelector().isEmpty()
                        && runtime.podSelector().matches(pod.labels()));
    }
}
