package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/** A container's configuration is bad, or an init container fails. */
record BadImageOrConfig(Context context) implements Rule<Observation.OfPod> {
    private static final String CONFIG = "CreateContainerConfigError";

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        if (!Containers.areTrying(seen, context)) {
            return Optional.empty();
        }
        return Containers.first(
                        seen.pod(), container -> isMisconfigured(container) || failsToInitialize(container, seen))
                .flatMap(container -> verdict(seen, container));
    }

    private static boolean isMisconfigured(ContainerStatus container) {
        return Containers.waitingReason(container).equals(CONFIG);
    }

    private boolean failsToInitialize(ContainerStatus container, Observation.OfPod seen) {
        boolean loops = CrashLoop.holds(container, seen.pod(), seen.instance(), context);
        ContainerStatus.Terminated exit = container.latestExit();
        return switch (container.role()) {
            case INIT -> loops;
            case SIDECAR ->
                !loops
                        && seen.pod().phase() == Pod.Phase.PENDING
                        && !container.started()
                        && !Containers.runsSoundly(container, context)
                        && exit != null
                        && exit.exitCode() != 0
                        && container.waiting() == null;
            case MAIN -> false;
        };
    }

    private Optional<Verdict> verdict(Observation.OfPod seen, ContainerStatus container) {
        Pod pod = seen.pod();
        PodEvidence said = PodEvidence.of(pod, container, context);
        boolean misconfigured = isMisconfigured(container);
        Errors.Hint hint = misconfigured
                ? StartErrors.of(pod, said)
                        .orElse(new Errors.Hint(
                                said.containerMessage().isEmpty() ? Obstacle.PROGRAM : Obstacle.UNCLEAR,
                                "Correct the container's configuration, or create what it refers to."))
                : CrashLooping.hint(pod, container, said, context);
        if (misconfigured && hint.obstacle() == Obstacle.NODE) {
            // The kubelet reports its own trouble in reading a Secret under this reason too.
            return Optional.empty();
        }
        // A failing init container's reason changes at every step of its cycle.
        Verdict verdict = Verdict.of(
                Cause.BAD_IMAGE_OR_CONFIG,
                hint.obstacle(),
                container.name(),
                () -> new Words(
                        misconfigured ? CONFIG : Containers.BACK_OFF,
                        Containers.title(container) + (misconfigured ? " is waiting on " + CONFIG : " is failing")
                                + " on node " + pod.nodeName() + "."
                                + (misconfigured ? "" : Containers.lastExit(pod, container)) + said.sentences(),
                        hint.remedyOn(pod.nodeName())));
        return Optional.of(said.citedBy(verdict).began(Containers.failingSince(seen, container)));
    }
}
