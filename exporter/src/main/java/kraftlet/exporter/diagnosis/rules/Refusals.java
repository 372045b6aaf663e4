package kraftlet.exporter.diagnosis.rules;

import java.util.List;
import java.util.Optional;
import kraftlet.exporter.model.Event;

/** Who refused to admit a pod or a claim. An admission error has no code, so this goes by the API server's fixed wording. */
public final class Refusals {
    // Webhooks and policies come first, because their own text may mention anything.
    private static final Errors KNOWN = Errors.TABLE
            .when("failed calling webhook \"([^\"]+)\"")
            .then(
                    Obstacle.WEBHOOK,
                    "Bring back the service behind webhook $1, or remove its configuration if it is no longer installed.")
            .when("admission webhook \"([^\"]+)\"")
            .then(
                    Obstacle.DEMAND,
                    "Make the pod template meet what webhook $1 demands, or correct the webhook's policy.")
            .when("AdmissionPolicy '([^']+)'")
            .then(Obstacle.DEMAND, "Make the pod template meet admission policy $1, or correct the policy.")
            .when("exceeded quota: ([^,\\s]+)")
            .then(Obstacle.POLICY, "Raise ResourceQuota $1, free some of it, or ask for less.")
            .when("failed quota: ([^:\\s]+)")
            .then(
                    Obstacle.POLICY,
                    "Give each container that the message names the requests and limits that ResourceQuota $1 requires, or add a LimitRange with defaults.")
            .when("insufficient quota to")
            .then(
                    "ResourceQuota",
                    Obstacle.POLICY,
                    "Add a ResourceQuota that covers the scope in the message, or take the pod out of that scope.")
            .when("status unknown for quota: ([^,\\s]+)")
            .then(
                    Obstacle.CONTROLLER,
                    "Check kube-controller-manager, which has not yet counted the usage of ResourceQuota $1.")
            .when("violates (PodSecurity)")
            .then(
                    Obstacle.POLICY,
                    "Make the pod template meet the namespace's Pod Security level, or have that level changed.")
            .when("unable to validate against any (security context constraint|pod security policy)")
            .then(Obstacle.POLICY, "Make the pod template meet a $1 that its ServiceAccount may use.")
            .when("serviceaccount \"(default)\" not found")
            .then(
                    Obstacle.CONTROLLER,
                    "Check kube-controller-manager, which makes the default ServiceAccount of every namespace.")
            .when("serviceaccount \"([^\"]+)\" not found")
            .then(
                    Obstacle.POLICY,
                    "Create ServiceAccount $1 in the namespace, or correct the pod template's serviceAccountName.")
            .when("no PriorityClass with name (\\S+)")
            .then(Obstacle.DEMAND, "Create PriorityClass $1, or correct the pod template's priorityClassName.")
            .when("RuntimeClass \"([^\"]+)\" not found")
            .then(Obstacle.DEMAND, "Create RuntimeClass $1, or correct the pod template's runtimeClassName.")
            .when("(usage|ratio) per (?:Container|Pod|PersistentVolumeClaim) is")
            .then(
                    "LimitRange",
                    Obstacle.POLICY,
                    "Bring the requests and limits within the namespace's LimitRange, or widen it.")
            .when("must be less than or equal to \\S+ limit")
            .then(
                    "LimitRange",
                    Obstacle.POLICY,
                    "Give the container a limit of its own: the LimitRange's default is below its request.")
            .when("\" is invalid: ")
            .then("invalid", Obstacle.DEMAND, "Correct the field of the pod template that the message names.")
            .when("(User \"system:(serviceaccount:kube-system:)?[^\":]+\" cannot create|: Unauthorized$)")
            .then("controller's rights", Obstacle.CONTROLLER, "Restore the controller's credentials, or its RBAC role.")
            .when("(etcdserver|Internal error occurred|unable to handle the request|Timeout: )")
            .then("API server", Obstacle.CONTROLLER, "Check the API server and etcd.");

    private Refusals() {}

    /** Empty for a message that is not recognised. */
    public static Optional<Hint> in(String message) {
        return KNOWN.find(message);
    }

    /** The first refusal that one of the Events reports. */
    public static Optional<Hint> in(List<Event> events) {
        return events.stream().flatMap(event -> in(event.message()).stream()).findFirst();
    }
}
