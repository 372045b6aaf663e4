package kraftlet.exporter.diagnosis.rules.waiting;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.report.Fault;

/**
 * Who refused to admit a pod. An admission error has no code, so this alone goes by the API server's fixed wording. What
 * it does not recognise is quoted all the same, and is the platform's.
 *
 * @param culprit stays the same from try to try, which the message does not
 */
record Refusal(String culprit, Fault fault, String remedy) {
    /** @param culprit with $1 for the pattern's group; likewise the remedy */
    private record Kind(Pattern pattern, String culprit, Fault fault, String remedy) {
        Kind(String pattern, String culprit, Fault fault, String remedy) {
            this(Pattern.compile(pattern), culprit, fault, remedy);
        }
    }

    private static final String USED_UP = "Raise ResourceQuota $1, free some of it, or ask for less.";

    // Webhooks and policies come first, because their own text may mention anything.
    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "failed calling webhook \"([^\"]+)\"",
                    "$1",
                    Fault.PLATFORM,
                    "Bring back the service behind webhook $1, or remove its configuration if it is no longer installed."),
            new Kind(
                    "admission webhook \"([^\"]+)\"",
                    "$1",
                    Fault.PLATFORM,
                    "Make the pod template meet what webhook $1 demands, or correct the webhook's policy."),
            new Kind(
                    "AdmissionPolicy '([^']+)'",
                    "$1",
                    Fault.PLATFORM,
                    "Make the pod template meet admission policy $1, or correct the policy."),
            new Kind("exceeded quota: ([^,\\s]+)", "$1", Fault.TENANT, USED_UP),
            new Kind(
                    "failed quota: ([^:\\s]+)",
                    "$1",
                    Fault.TENANT,
                    "Give each container that the message names the requests and limits that ResourceQuota $1 requires, or add a LimitRange with defaults."),
            new Kind(
                    "insufficient (quota) to",
                    "ResourceQuota",
                    Fault.TENANT,
                    "Add a ResourceQuota that covers the scope in the message, or take the pod out of that scope."),
            new Kind(
                    "violates (PodSecurity)",
                    "PodSecurity",
                    Fault.TENANT,
                    "Make the pod template meet the namespace's Pod Security level, or have that level changed."),
            new Kind(
                    "serviceaccount \"([^\"]+)\" not found",
                    "$1",
                    Fault.PLATFORM,
                    "Create ServiceAccount $1 in the namespace, or correct the pod template's serviceAccountName."),
            new Kind(
                    "no PriorityClass with name (\\S+)",
                    "$1",
                    Fault.PLATFORM,
                    "Create PriorityClass $1, or correct the pod template's priorityClassName."),
            new Kind(
                    "RuntimeClass \"([^\"]+)\" not found",
                    "$1",
                    Fault.PLATFORM,
                    "Create RuntimeClass $1, or correct the pod template's runtimeClassName."),
            new Kind(
                    "(usage|ratio) per (?:Container|Pod|PersistentVolumeClaim) is",
                    "LimitRange",
                    Fault.PLATFORM,
                    "Bring the requests and limits within the namespace's LimitRange, or widen it."));

    /** Whether a quota is used up, so that the pods that exist have a part in it. */
    boolean isAboutUsage() {
        return remedy.equals(USED_UP.replace("$1", culprit));
    }

    static Refusal of(String message) {
        for (Kind kind : KINDS) {
            Matcher matcher = kind.pattern.matcher(message);
            if (matcher.find()) {
                String name = matcher.group(1);
                return new Refusal(kind.culprit.replace("$1", name), kind.fault, kind.remedy.replace("$1", name));
            }
        }
        return new Refusal(PodRefused.REASON, Fault.PLATFORM, "Fix what the message reports.");
    }
}
