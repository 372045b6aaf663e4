package kraftlet.exporter.diagnosis.subjects;

import static java.util.Objects.requireNonNull;

import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectId;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Uid;
import org.jspecify.annotations.Nullable;

/**
 * One instance. It has a pod, an Instance object, or both. It is the very same object from one diagnosis to the next
 * while they are, and holds what each diagnosis asks of all instances, so that a healthy one's pod is not read again.
 */
public final class Member {
    private final Key key;
    private final @Nullable RuntimeSpec runtime;
    private final String runtimeName;
    private final @Nullable Pod pod;
    private final @Nullable Instance object;
    private final boolean live;
    private final boolean wanted;
    private final boolean runs;
    private final boolean settled;
    private final boolean sizedByLimits;

    /** @param hasPods whether instances of its class are known to run in pods */
    Member(
            @Nullable RuntimeSpec runtime,
            String runtimeName,
            @Nullable Pod pod,
            @Nullable Instance object,
            boolean hasPods) {
        this.key = object != null ? object.key() : requireNonNull(pod).key();
        this.runtime = runtime;
        this.runtimeName = runtimeName;
        this.pod = pod;
        this.object = object;
        live = pod != null && !pod.isFinished();
        wanted =
                object != null ? object.isWanted() : live && requireNonNull(pod).deletion() == null;
        runs = object == null
                ? requireNonNull(pod).isReady()
                : object.runsWith(pod)
                        && (pod != null || !hasPods || !object.spec().sandbox());
        settled = (pod == null || pod.isSettled()) && (object == null || (object.deletion() == null && runs));
        sizedByLimits = pod != null
                && isEmpty(pod.constraints().requests())
                && !isEmpty(pod.spec().limits());
    }

    private static boolean isEmpty(Resources resources) {
        return resources.cpu() == 0 && resources.memory() == 0;
    }

    public Key key() {
        return key;
    }

    /** Null for a class that no runtime claims. */
    public @Nullable RuntimeSpec runtime() {
        return runtime;
    }

    public String runtimeName() {
        return runtimeName;
    }

    public @Nullable Pod pod() {
        return pod;
    }

    public @Nullable Instance object() {
        return object;
    }

    /** The uid of its Instance, which tells it from an earlier one of the same name; empty if not known. */
    public Uid uid() {
        if (object != null) {
            return object.uid();
        }
        ObjectId owner = pod == null ? null : pod.owner();
        return owner != null && owner.ref().is(ApiResource.INSTANCES) ? owner.uid() : Uid.NONE;
    }

    public @Nullable Pod livePod() {
        return live ? pod : null;
    }

    public boolean isWanted() {
        return wanted;
    }

    public boolean runs() {
        return runs;
    }

    /** Whether neither its pod nor its Instance gives any cause for a closer look. */
    boolean isSettled() {
        return settled;
    }

    /** Whether its pod has limits and no requests. */
    boolean isSizedByLimits() {
        return sizedByLimits;
    }

    public ObjectRef workload() {
        if (object == null) {
            ObjectRef controller = requireNonNull(pod).controller();
            return controller != null ? controller : ObjectRef.of(ApiResource.INSTANCES, key);
        }
        if (object.owner() != null) {
            return object.owner().ref();
        }
        String name = object.spec().workload();
        return name.isEmpty()
                ? ObjectRef.of(ApiResource.INSTANCES, key)
                : new ObjectRef("Workload", new Key(key.namespace(), name));
    }

    Subject subject() {
        return new Subject(ObjectRef.of(ApiResource.INSTANCES, key), workload(), runtimeName, runtime, object);
    }
}
