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
import kraftlet.exporter.model.ResourceClaim;
import org.jspecify.annotations.Nullable;

/** Says which objects' Events may explain a finding. Those of a healthy object are kept from the diagnosis. */
final class EventTargets {
    /** The resources whose objects' Events are read, by kind. */
    static final Map<String, ApiResource> BY_KIND = Stream.concat(
                    Stream.of(ApiResource.PODS, ApiResource.INSTANCES, ApiResource.CLAIMS, ApiResource.RESOURCE_CLAIMS),
                    PodController.RESOURCES.stream())
            .collect(Collectors.toUnmodifiableMap(ApiResource::kind, resource -> resource));

    private EventTargets() {}

    static boolean isAboutUnhealthy(Event event, Store ofItsKind) {
        ClusterObject target = ofItsKind.get(event.target().key());
        return target != null && event.target().uid().equals(uidIfUnhealthy(target));
    }

    /** The object's uid if it is not healthy, and otherwise null. */
    static @Nullable String uidIfUnhealthy(ClusterObject object) {
        if (object instanceof Pod pod) {
            return isHealthy(pod) ? null : pod.uid();
        }
        if (object instanceof Instance instance) {
            return instance.ready() && instance.deletion() == null ? null : instance.uid();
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

    private static boolean isHealthy(Pod pod) {
        if (pod.deletion() != null || pod.phase() != Pod.Phase.RUNNING) {
            return pod.deletion() == null && pod.phase() == Pod.Phase.SUCCEEDED;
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

    /** A controller that keeps replacing a failed pod may never look short of one, so only its Event tells. */
    static boolean isAlwaysNeeded(Event event) {
        return switch (event.target().kind()) {
            case "StatefulSet" -> event.reason().equals("RecreatingFailedPod");
            case "DaemonSet" -> event.reason().equals("FailedDaemonPod");
            default -> false;
        };
    }
}
