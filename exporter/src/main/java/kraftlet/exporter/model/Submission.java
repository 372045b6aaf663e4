package kraftlet.exporter.model;

import java.util.Set;

/**
 * What the API server reads of a pod to admit it, and kubectl to evict it. It holds no env value and no command.
 *
 * @param serviceAccount empty for the default one
 * @param priorityClass or empty
 * @param hasDeadline whether it sets activeDeadlineSeconds
 * @param crossNamespace whether an affinity term, even a preferred one, names namespaces
 * @param emptyDir whether a volume is an emptyDir
 * @param violations the Pod Security Standards that it breaks, whichever of them are enforced
 */
public record Submission(
        String serviceAccount,
        String priorityClass,
        boolean hasDeadline,
        boolean crossNamespace,
        boolean emptyDir,
        PodResources resources,
        Set<SecurityViolation> violations) {
    public static final Submission NONE = new Submission("", "", false, false, false, PodResources.NONE, Set.of());

    public Submission with(String className, PodResources amounts) {
        return new Submission(serviceAccount, className, hasDeadline, crossNamespace, emptyDir, amounts, violations);
    }
}
