package kraftlet.exporter.diagnosis.rules;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who refused to admit a pod or a claim. An admission error has no code, so this goes by the API server's fixed wording.
 *
 * @param culprit stays the same from try to try, which the message does not
 * @param usedUp whether a quota is used up, so that the pods that exist have a part in it
 */
public record Refusal(String culprit, Obstacle obstacle, String remedy, boolean usedUp) {
    /** The refusal has $1 for the pattern's group. */
    private record Form(Pattern pattern, Refusal refusal) {
        Form(String pattern, String culprit, Obstacle obstacle, String remedy) {
            this(Pattern.compile(pattern), new Refusal(culprit, obstacle, remedy, false));
        }
    }

    // Webhooks and policies come first, because their own text may mention anything.
    private static final List<Form> FORMS = List.of(
            new Form(
                    "failed calling webhook \"([^\"]+)\"",
                    "$1",
                    Obstacle.WEBHOOK,
                    "Bring back the service behind webhook $1, or remove its configuration if it is no longer installed."),
            new Form(
                    "admission webhook \"([^\"]+)\"",
                    "$1",
                    Obstacle.DEMAND,
                    "Make the pod template meet what webhook $1 demands, or correct the webhook's policy."),
            new Form(
                    "AdmissionPolicy '([^']+)'",
                    "$1",
                    Obstacle.DEMAND,
                    "Make the pod template meet admission policy $1, or correct the policy."),
            new Form(
                    Pattern.compile("exceeded quota: ([^,\\s]+)"),
                    new Refusal(
                            "$1", Obstacle.POLICY, "Raise ResourceQuota $1, free some of it, or ask for less.", true)),
            new Form(
                    "failed quota: ([^:\\s]+)",
                    "$1",
                    Obstacle.POLICY,
                    "Give each container that the message names the requests and limits that ResourceQuota $1 requires, or add a LimitRange with defaults."),
            new Form(
                    "insufficient (quota) to",
                    "ResourceQuota",
                    Obstacle.POLICY,
                    "Add a ResourceQuota that covers the scope in the message, or take the pod out of that scope."),
            new Form(
                    "status unknown for quota: ([^,\\s]+)",
                    "$1",
                    Obstacle.CONTROLLER,
                    "Check kube-controller-manager, which has not yet counted the usage of ResourceQuota $1."),
            new Form(
                    "violates (PodSecurity)",
                    "PodSecurity",
                    Obstacle.POLICY,
                    "Make the pod template meet the namespace's Pod Security level, or have that level changed."),
            new Form(
                    "unable to validate against any (security context constraint|pod security policy)",
                    "$1",
                    Obstacle.POLICY,
                    "Make the pod template meet a $1 that its ServiceAccount may use."),
            new Form(
                    "serviceaccount \"(default)\" not found",
                    "$1",
                    Obstacle.CONTROLLER,
                    "Check kube-controller-manager, which makes the default ServiceAccount of every namespace."),
            new Form(
                    "serviceaccount \"([^\"]+)\" not found",
                    "$1",
                    Obstacle.POLICY,
                    "Create ServiceAccount $1 in the namespace, or correct the pod template's serviceAccountName."),
            new Form(
                    "no PriorityClass with name (\\S+)",
                    "$1",
                    Obstacle.DEMAND,
                    "Create PriorityClass $1, or correct the pod template's priorityClassName."),
            new Form(
                    "RuntimeClass \"([^\"]+)\" not found",
                    "$1",
                    Obstacle.DEMAND,
                    "Create RuntimeClass $1, or correct the pod template's runtimeClassName."),
            new Form(
                    "(usage|ratio) per (?:Container|Pod|PersistentVolumeClaim) is",
                    "LimitRange",
                    Obstacle.POLICY,
                    "Bring the requests and limits within the namespace's LimitRange, or widen it."),
            new Form(
                    "\" (is invalid): ",
                    "invalid",
                    Obstacle.DEMAND,
                    "Correct the field of the pod template that the message names."),
            new Form(
                    "(User \"system:(serviceaccount:kube-system:)?[^\":]+\" cannot create|: Unauthorized$)",
                    "controller's rights",
                    Obstacle.CONTROLLER,
                    "Restore the controller's credentials, or its RBAC role."),
            new Form(
                    "(etcdserver|Internal error occurred|unable to handle the request|Timeout: )",
                    "API server",
                    Obstacle.CONTROLLER,
                    "Check the API server and etcd."));

    /** Empty for a message that is not recognised. */
    public static Optional<Refusal> in(String message) {
        for (Form form : FORMS) {
            Matcher matcher = form.pattern.matcher(message);
            if (matcher.find()) {
                Refusal known = form.refusal;
                return Optional.of(new Refusal(
                        known.culprit.replace("$1", matcher.group(1)),
                        known.obstacle,
                        known.remedy.replace("$1", matcher.group(1)),
                        known.usedUp));
            }
        }
        return Optional.empty();
    }
}
