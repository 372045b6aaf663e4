package kraftlet.exporter.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pod or a workload as a manifest describes it.
 *
 * @param pod with the workload's namespace and name, and the defaults that the API server would apply before admission
 * @param claimTemplates the claims that are made anew for each copy, named as the pod mounts them
 */
public record PodTemplate(
        String kind, Pod pod, Scale scale, Update update, List<Claim> claimTemplates, Digests digests) {
    /**
     * How many pods it wants.
     *
     * @param stated null where the manifest leaves the number as it is in the cluster
     * @param least the minReplicas of an autoscaler beside it, or zero
     * @param most that autoscaler's maxReplicas
     */
    public record Scale(@Nullable Integer stated, int least, int most) {
        public static Scale of(@Nullable Integer stated) {
            return new Scale(stated, 0, Integer.MAX_VALUE);
        }

        /** Of the pods that it wants, how many may be old ones: it drops to the stated number before its autoscaler acts. */
        public int keeps(int wanted) {
            return stated != null && stated > 0 && stated < least ? Math.min(stated, wanted) : wanted;
        }

        /** An autoscaler leaves a workload that is scaled to zero alone. */
        public int replicas(int present) {
            int replicas = stated == null ? present : stated;
            return replicas == 0 ? 0 : Math.max(least, Math.min(most, replicas));
        }
    }

    /**
     * How many old pods may be gone before their replacements are ready.
     *
     * @param surges false if maxSurge is zero, which always lets one go
     */
    public record Update(int maxUnavailable, boolean isPercentage, boolean surges) {
        /** Each old pod goes before its replacement is made. */
        public static final Update OLD_FIRST = new Update(100, true, false);

        public int unavailable(int replicas) {
            long allowed = isPercentage ? (long) replicas * maxUnavailable / 100 : maxUnavailable;
            return (int) Math.min(replicas, Math.max(surges ? 0 : 1, allowed));
        }
    }

    /** Some copies of a pod that no controller stands behind. */
    public static PodTemplate of(String kind, Pod pod, int replicas, List<Claim> claimTemplates) {
        return new PodTemplate(kind, pod, Scale.of(replicas), Update.OLD_FIRST, claimTemplates, Digests.UNKNOWN);
    }

    public boolean is(ApiResource resource) {
        return kind.equals(resource.kind());
    }

    public ObjectRef ref() {
        return new ObjectRef(kind, pod.key());
    }
}
