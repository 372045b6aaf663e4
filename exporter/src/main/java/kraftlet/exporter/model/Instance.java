package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An Instance object.
 *
 * @param expectsPod false while it is being deleted or suspended, and for anything but a sandbox
 * @param changed the latest of its creation and its conditions' transitions
 * @param refusals the reason of each condition that is False, by type
 * @param location where its owner placed it, or empty
 * @param workload the owner's name for what it belongs to, or empty
 * @param conditions all of them; one that its controller has not touched has no transition time
 */
public record Instance(
        Key key,
        String runtimeClass,
        boolean expectsPod,
        List<String> gates,
        boolean ready,
        @Nullable Instant changed,
        Map<String, String> refusals,
        String uid,
        String location,
        String workload,
        @Nullable Instant created,
        Pod.@Nullable Deletion deletion,
        List<Condition> conditions)
        implements ClusterObject {

    public Instance(
            Key key,
            String runtimeClass,
            boolean expectsPod,
            List<String> gates,
            boolean ready,
            @Nullable Instant changed,
            Map<String, String> refusals) {
        this(key, runtimeClass, expectsPod, gates, ready, changed, refusals, "", "", "", null, null, List.of());
    }

    public @Nullable Condition condition(String type) {
        return Condition.find(conditions, type);
    }
}
