package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Pulls;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Unexplained;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.Lazy;

/** An image cannot be pulled: for its name or its credentials, or for something on the way to it. */
final class FailedPull implements Rule<Observation> {
    private static final String BACK_OFF = "ImagePullBackOff";

    /** The kubelet goes back and forth between these, for one and the same failure. */
    private static final Set<String> ALTERNATING =
            Set.of("ErrImagePull", BACK_OFF, "RegistryUnavailable", "SignatureValidationFailed", "ImageInspectError");

    private static final Map<String, PullError> BY_REASON = Map.of(
            "InvalidImageName",
            PullError.INVALID_NAME,
            "ErrImageNeverPull",
            PullError.NOT_ON_NODE,
            "RegistryUnavailable",
            PullError.UNREACHABLE,
            "SignatureValidationFailed",
            PullError.UNSIGNED);

    private final Context context;
    private final Lazy<Denials> denials;

    FailedPull(Context context) {
        this.context = context;
        this.denials = new Lazy<>(() -> new Denials(context, this::isDenied));
    }

    static boolean isWaiting(ContainerStatus container) {
        String reason = Containers.waitingReason(container);
        return ALTERNATING.contains(reason) || BY_REASON.containsKey(reason);
    }

    private Optional<ContainerStatus> failing(Pod pod) {
        return Containers.first(
                pod, container -> isWaiting(container) || Containers.hasFailedPull(container, pod, context));
    }

    private static PullError error(ContainerStatus container, PodEvidence said) {
        PullError error = said.pullError();
        PullError byReason = BY_REASON.getOrDefault(Containers.waitingReason(container), error);
        return byReason == PullError.UNREACHABLE && error.isOnTheWay() ? error : byReason;
    }

    /** The image that the pod is denied. */
    private Optional<String> isDenied(Pod pod) {
        return failing(pod)
                .filter(container -> error(container, PodEvidence.of(pod, container, context)) == PullError.DENIED)
                .map(container -> pod.spec().launch().container(container.name()))
                .map(Launch.Container::image);
    }

    @Override
    public Optional<Verdict> apply(Observation seen) {
        Pod pod = seen.pod();
        boolean applies = seen instanceof Observation.OfPod live
                ? Containers.areTrying(live, context)
                : seen.stage() != Observation.Stage.LEAVING;
        return pod == null || !applies
                ? Optional.empty()
                : failing(pod).map(container -> verdict(seen, pod, container));
    }

    private Verdict verdict(Observation seen, Pod pod, ContainerStatus container) {
        PodEvidence said = PodEvidence.of(pod, container, context);
        PullError error = error(container, said);
        Launch.Container spec = pod.spec().launch().container(container.name());
        String image = spec == null ? "" : spec.image();
        Optional<Condition> named = InstanceReasons.naming(seen.instance())
                .filter(condition ->
                        error == PullError.UNRECOGNIZED && condition.reason().equals("ImageUnavailable"));
        boolean onlyHere = error == PullError.DENIED && denials.get().areTheNodes(pod, image);
        Obstacle type = onlyHere
                ? Obstacle.NODE
                : Pulls.obstacle(error, named.map(InstanceReasons::obstacle).orElse(Obstacle.UNCLEAR));
        String reason = Containers.waitingReason(container);
        String detail = switch (type) {
            case NODE -> pod.nodeName();
            case REGISTRY -> spec == null ? "registry" : spec.registry();
            // Failures that nobody can read are one problem only if they are of one image.
            case UNCLEAR -> image.isEmpty() ? BACK_OFF : image;
            default -> reason.isEmpty() ? "image pull failed" : ALTERNATING.contains(reason) ? BACK_OFF : reason;
        };
        Verdict verdict = Verdict.of(
                type == Obstacle.NODE || type == Obstacle.REGISTRY
                        ? Cause.IMAGE_PULL_BLOCKED
                        : Cause.BAD_IMAGE_OR_CONFIG,
                type,
                container.name(),
                () -> new Words(
                        detail,
                        "Node " + pod.nodeName() + " could not pull the image" + (image.isEmpty() ? "" : " " + image)
                                + " of container " + container.name()
                                + (reason.isEmpty() ? "." : ", which is waiting on " + reason + ".") + said.sentences()
                                + named.map(condition -> Unexplained.unmet("Instance", List.of(condition)))
                                        .orElse("") + (onlyHere ? " Other nodes have pulled the same image." : ""),
                        onlyHere
                                ? "Check the registry credentials of node " + pod.nodeName()
                                        + ", such as its credential provider or its cloud role."
                                : named.map(InstanceReasons::remedy).orElse(Pulls.remedy(error))));
        return said.citedBy(verdict)
                .began(
                        seen instanceof Observation.OfPod live
                                ? Containers.failingSince(live, container)
                                : requireNonNullElse(pod.schedulingChanged(), seen.since()));
    }
}
