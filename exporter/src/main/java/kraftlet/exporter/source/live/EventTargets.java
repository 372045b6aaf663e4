package kraftlet.exporter.source.live;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Claim;
import kraftlet.exporter.model.ClusterObject;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.PodStatus;
import kraftlet.exporter.model.ResourceClaim;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.model.WorkloadDeployment;
import org.jspecify.annotations.Nullable;

/** Says which objects' Events may explain a finding. Those of a healthy object are kept from the diagnosis. */
final class EventTargets {
    /** The resources whose objects' Events are read, by kind. */
    static final Map<String, ApiResource> BY_KIND = Stream.concat(
                    Stream.of(
                            ApiResource.PODS,
                            ApiResource.INSTANCES,
                            ApiResource.WORKLOAD_DEPLOYMENTS,
                            ApiResource.CLAIMS,
                            ApiResource.RESOURCE_CLAIMS),
                    PodController.RESOURCES.stream())
            .collect(Collectors.toUnmodifiableMap(ApiResource::kind, resource -> resource));

    private EventTargets() {}

    static boolean isAboutUnhealthy(Event event, Store ofItsKind) {
        ClusterObject target = ofItsKind.get(event.about().key());
        return target != null && event.about().uid().equals(uidIfUnhealthy(target));
    }

    /** The object's uid if it is not healthy, and otherwise null. */
    static @Nullable Uid uidIfUnhealthy(ClusterObject object) {
        if (object instanceof Pod pod) {
            return isHealthy(pod) ? null : pod.eventUid();
        }
        if (object instanceof Instance instance) {
            return instance.ready() && instance.deletion() == null ? null : instance.uid();
        }
        if (object instanceof WorkloadDeployment deployment) {
            return deployment.made() < deployment.desired() ? deployment.uid() : null;
        }
        if (object instanceof Claim claim) {
            return claim.state() == Claim.State.BOUND && claim.bindCompleted() ? null : claim.uid();
        }
        if (object instanceof ResourceClaim claim) {
            return claim.allocation() != null ? null : claim.uid();
        }
        if (object instanceof PodController controller) {
            boolean rollingOut =
                    controller.state() == PodController.State.ACTIVE && controller.updated() < controller.desired();
            return controller.missing() > 0 || controller.failure() != null || rollingOut ? controller.uid() : null;
        }
        return null;
    }

    /** A controller that keeps replacing a failed pod may never look short of one, and one of a kind that is not read cannot be looked at. Only their Events tell. */
    static boolean isAlwaysNeeded(Event event) {
        return switch (event.about().kind()) {
            case "StatefulSet" ->
                event.reason().equals("RecreatingFailedPod")
                        || (event.reason().equals("SuccessfulDelete") && event.count() > 1);
            case "Pod" -> event.reason().equals("Evicted");
            case "DaemonSet" -> event.reason().equals("FailedDaemonPod");
            default ->
                event.reason().equals(Event.FAILED_CREATE)
                        && !BY_KIND.containsKey(event.about().kind());
        };
    }

    private static boolean isHealthy(Pod pod) {
        if (pod.deletion() != null || !pod.isReady()) {
            return pod.deletion() == null
                    && pod.phase() == Pod.Phase.SUCCEEDED
                    && pod.status().reason().isEmpty()
                    && (!pod.isReplica() || pod.isControlledBy(ApiResource.JOBS));
        }
        if (pod.status() instanceof PodStatus.Untroubled) {
            return true;
        }
        for (ContainerStatus container : pod.status().containers()) {
            ContainerStatus.Terminated exit = container.terminated();
            // One that has restarted may be in a crash loop, and only caught while it runs.
            if (container.restarts() > 0 || container.waiting() != null || (exit != null && exit.exitCode() != 0)) {
                return false;
            }
        }
        return pod.status().reason().isEmpty();
    }
}
