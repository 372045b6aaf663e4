package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An Instance object.
 *
 * @param owner its WorkloadDeployment
 * @param conditions those of its present generation; one that its controller has not touched has no transition time
 * @param outdated those of an older generation. They are no evidence, but still say since when it has waited
 */
public record Instance(
        Key key,
        String uid,
        @Nullable ObjectId owner,
        Spec spec,
        boolean suspended,
        @Nullable Instant created,
        @Nullable Deletion deletion,
        List<Condition> conditions,
        List<Condition> outdated)
        implements ClusterObject {
    /**
     * What its owner asked for. Replicas share one.
     *
     * @param sandbox whether it runs as a pod; a virtual machine does not
     * @param containers their names
     * @param location where its owner placed it, or empty
     * @param workload the owner's name for what it belongs to, or empty
     */
    public record Spec(
            String runtimeClass,
            boolean sandbox,
            List<String> containers,
            List<String> gates,
            String location,
            String workload) {}

    public boolean isWanted() {
        return !suspended && deletion == null;
    }

    public boolean expectsPod() {
        return spec.sandbox && isWanted();
    }

    public @Nullable Condition condition(String type) {
        return Condition.find(conditions, type);
    }

    /** The condition as last written, for whichever generation. */
    public @Nullable Condition lastWritten(String type) {
        Condition present = condition(type);
        return present != null ? present : Condition.find(outdated, type);
    }

    public boolean ready() {
        Condition ready = lastWritten(Condition.READY);
        return ready != null && ready.isTrue();
    }

    /** Whether it runs, given its pod. The pod of an Instance that is scaled to zero is Running and not Ready. */
    public boolean runsWith(@Nullable Pod pod) {
        if (pod == null) {
            return !spec.sandbox && ready();
        }
        return ready() ? pod.phase() == Pod.Phase.RUNNING : lastWritten(Condition.READY) == null && pod.isReady();
    }
}
