package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes the Instances of one workload in one location. On a hub its Instances are elsewhere, so the counts are those
 * of its status.
 *
 * @param spec that of its Instances, as far as it says
 * @param desired zero while it is suspended or being deleted
 * @param observed whether its controller has seen its present generation
 */
public record WorkloadDeployment(
        Key key,
        Uid uid,
        Instance.Spec spec,
        @Nullable Instant created,
        int desired,
        int made,
        int ready,
        boolean observed,
        List<Condition> conditions)
        implements ClusterObject {
    public @Nullable Condition condition(String type) {
        return Condition.find(conditions, type);
    }
}
