package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Pulls;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.scheduling.nodes.Lazy;

/** An image cannot be pulled: for its name or its credentials, or for something on the way to it. */
final class FailedPull implements Rule<Observation> {
    private static final String BACK_OFF = "ImagePullBackOff";

    /** The kubelet goes back and forth between these, for one and the same failure. */
    private static final Set<String> ALTERNATING =
            Set.of("ErrImagePull", BACK_OFF, "RegistryUnavailable", "SignatureValidationFailed", "ImageInspectError");

    private static final Map<String, PullError> BY_REASON = Map.of(
            "InvalidImageName", PullError.INVALID_NAME,
            "ErrImageNeverPull", PullError.NOT_ON_NODE,
            "RegistryUnavailable", PullError.UNREACHABLE,
            "SignatureValidationFailed", PullError.UNSIGNED);

    private static final Map<PullError, String> MEANINGS = Map.of(
            PullError.DENIED, " The pod has no pull secret that lets it have that image.",
            PullError.NOT_FOUND_OR_DENIED,
                    " A registry answers so both for an image that is not found and for a missing pull secret.");

    private static final Hint NODE_IS_DENIED = new Hint(
            Obstacle.NODE,
            "Check the registry credentials of NODE, such as its credential provider or its cloud role.");

    private final Context context;
    private final Lazy<Denials> denials;

    FailedPull(Context context) {
        this.context = context;
        this.denials = new Lazy<>(() -> new Denials(context, this::deniedImage));
    }

    static boolean holds(Container container) {
        return ALTERNATING.contains(container.reason())
                || BY_REASON.containsKey(container.reason())
                || container.hasFailedPull();
    }

    private static PullError error(Container container, PodEvidence said) {
        PullError error = said.pullError();
        PullError byReason = BY_REASON.getOrDefault(container.reason(), error);
        return byReason == PullError.UNREACHABLE && error.isOnTheWay() ? error : byReason;
    }

    private Optional<String> deniedImage(Pod pod) {
        return context.container(pod, FailedPull::holds)
                .filter(container -> error(container, PodEvidence.of(container)).mayBeDenial())
                .map(Container::spec)
                .map(Launch.Container::image);
    }

    @Override
    public Optional<Verdict> apply(Observation seen) {
        Pod pod = seen.pod();
        return pod == null || seen.stage() == Observation.Stage.LEAVING
                ? Optional.empty()
                : context.container(pod, FailedPull::holds).map(container -> verdict(seen, pod, container));
    }

    private Verdict verdict(Observation seen, Pod pod, Container container) {
        PodEvidence said = PodEvidence.of(container);
        PullError error = error(container, said);
        Launch.Container spec = container.spec();
        String image = spec == null ? "" : spec.image();
        Optional<Condition> named = InstanceReasons.naming(error == PullError.UNRECOGNIZED ? seen.instance() : null)
                .filter(condition -> condition.reason().equals(InstanceReasons.IMAGE_UNAVAILABLE));
        boolean onlyHere = error.mayBeDenial() && denials.get().areTheNodes(pod, image);
        Hint hint = onlyHere
                ? NODE_IS_DENIED.onNodeOf(pod)
                : named.map(InstanceReasons::hint).orElse(Pulls.hint(error, Obstacle.UNCLEAR));
        String reason = container.reason();
        String detail = switch (hint.obstacle()) {
            case NODE -> pod.nodeName();
            case REGISTRY -> spec == null ? "registry" : spec.registry();
            // Failures that nobody can read are one problem only if they are of one image.
            case UNCLEAR -> image.isEmpty() ? BACK_OFF : image;
            default -> reason.isEmpty() ? "image pull failed" : ALTERNATING.contains(reason) ? BACK_OFF : reason;
        };
        Supplier<String> explanation =
                () -> "Node " + pod.nodeName() + " could not pull the image" + (image.isEmpty() ? "" : " " + image)
                        + " of container " + container.name()
                        + (reason.isEmpty() ? "." : ", which is waiting on " + reason + ".") + said.sentences()
                        + named.map(Quotes::ofInstance).orElse("")
                        + (onlyHere ? " Other nodes have pulled the same image." : MEANINGS.getOrDefault(error, ""));
        boolean blocked = hint.obstacle() == Obstacle.NODE || hint.obstacle() == Obstacle.REGISTRY;
        Verdict verdict =
                Verdict.of(blocked ? Cause.IMAGE_PULL_BLOCKED : Cause.BAD_IMAGE_OR_CONFIG, hint, detail, explanation);
        Instant began = seen instanceof Observation.OfPod live
                ? container.failingSince(live)
                : requireNonNullElse(pod.schedulingChanged(), seen.since());
        return said.citedBy(verdict).in(container.name()).began(began);
    }
}
