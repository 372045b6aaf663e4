package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Optional;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;

/** A container's configuration is bad, or an init container fails. */
record BadImageOrConfig(Context context) implements Rule<Observation.OfPod> {
    private static final String CONFIG = "CreateContainerConfigError";

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        return context.container(seen.pod(), one -> one.reason().equals(CONFIG) || failsToInitialize(one, seen))
                .flatMap(container -> verdict(seen, container));
    }

    private static boolean failsToInitialize(Container container, Observation.OfPod seen) {
        return switch (container.status().role()) {
            case INIT -> CrashLoop.holds(container, seen.instance());
            case SIDECAR ->
                seen.pod().phase() == Pod.Phase.PENDING
                        && !container.status().started()
                        && container.lastFailed()
                        && !container.isWaiting()
                        && !container.runsSoundly()
                        && !CrashLoop.holds(container, seen.instance());
            case MAIN -> false;
        };
    }

    private static Optional<Verdict> verdict(Observation.OfPod seen, Container container) {
        Pod pod = seen.pod();
        PodEvidence said = PodEvidence.of(container);
        boolean misconfigured = container.reason().equals(CONFIG);
        Hint hint = misconfigured
                ? StartErrors.orElse(said, "Correct the container's configuration, or create what it refers to.")
                : CrashLooping.hint(container);
        if (misconfigured && hint.obstacle() == Obstacle.NODE) {
            // The kubelet reports its own trouble in reading a Secret under this reason too.
            return Optional.empty();
        }
        // A failing init container's reason changes at every step of its cycle.
        String detail = misconfigured ? CONFIG : Container.BACK_OFF;
        Supplier<String> explanation =
                () -> container.title() + (misconfigured ? " is waiting on " + CONFIG : " is failing") + " on node "
                        + pod.nodeName() + "." + (misconfigured ? "" : container.lastExit()) + said.sentences();
        Verdict verdict = Verdict.of(Cause.BAD_IMAGE_OR_CONFIG, hint.onNodeOf(pod), detail, explanation);
        return Optional.of(said.citedBy(verdict).in(container.name()).began(container.failingSince(seen)));
    }
}
