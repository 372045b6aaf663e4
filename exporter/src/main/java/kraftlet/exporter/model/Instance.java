package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An Instance object.
 *
 * @param owner its WorkloadDeployment
 * @param edited whether its spec has changed since it was made
 * @param conditions those of its present generation; one that its controller has not touched has no transition time
 * @param outdated those of an older generation. They are no evidence, but still say since when it has waited
 */
public record Instance(
        Key key,
        Uid uid,
        @Nullable ObjectId owner,
        Spec spec,
        boolean edited,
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
     * @param template the hash of the template that it was made from, or empty
     * @param instanceType the name of its size, or empty
     */
    public record Spec(
            String runtimeClass,
            boolean sandbox,
            List<String> containers,
            List<String> gates,
            String location,
            String workload,
            String template,
            String instanceType) {}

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

    /** Whether it runs, given its pod or by its own word without one. The pod of an Instance that is scaled to zero is Running and not Ready. */
    public boolean runsWith(@Nullable Pod pod) {
        if (pod == null) {
            return ready();
        }
        return ready() ? pod.phase() == Pod.Phase.RUNNING : lastWritten(Condition.READY) == null && pod.isReady();
    }

    /** The latest of its creation and the ends of its waits for quota and data, which are its owner's to end. */
    public @Nullable Instant admitted() {
        return latest(created, List.of("QuotaGranted", "ReferencedDataReady"));
    }

    /** Since when it has not been Ready; null while it is. Programmed is left out, since the provider touches it for every new pod. */
    public @Nullable Instant waitingSince() {
        return ready() || deletion != null ? null : latest(admitted(), List.of(Condition.READY));
    }

    private @Nullable Instant latest(@Nullable Instant from, List<String> types) {
        Instant latest = from;
        for (String type : types) {
            Condition condition = lastWritten(type);
            if (condition != null && condition.changed() != null) {
                latest = latest == null ? condition.changed() : Times.later(latest, condition.changed());
            }
        }
        return latest;
    }

    /** Whether it is Ready or once was. Ready turns False within moments of an admission, so a later turn ended a run. */
    public boolean hasBeenReady() {
        Condition ready = lastWritten(Condition.READY);
        return ready != null && ready.isOrWasTrue(admitted());
    }
}
