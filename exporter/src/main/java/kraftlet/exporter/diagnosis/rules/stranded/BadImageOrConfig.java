package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Optional;
import java.util.Set;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/** A container's image or configuration is bad, or an init container fails. */
record BadImageOrConfig(Context context) implements Rule<Candidate.OfPod> {
    private static final String PULL = "ImagePullBackOff";
    private static final String CONFIG = "CreateContainerConfigError";
    private static final Set<String> REASONS =
            Set.of("ErrImagePull", PULL, "InvalidImageName", "ErrImageNeverPull", CONFIG);

    @Override
    public Optional<Verdict> apply(Candidate.OfPod candidate) {
        if (!Containers.areTrying(candidate, context)) {
            return Optional.empty();
        }
        Pod pod = candidate.pod();
        return Containers.first(pod, container -> isBad(container) || failsToInitialize(container, candidate))
                .map(container -> {
                    PodEvidence said = PodEvidence.of(pod, container, candidate.instance(), context);
                    Verdict verdict = Containers.hasFailedPull(container)
                            ? FailedPull.verdict(pod, container, said, context)
                            : said.citedBy(Verdict.of(
                                    Cause.BAD_IMAGE_OR_CONFIG,
                                    () -> isBad(container)
                                            ? badSpec(pod, container, said)
                                            : failingInit(pod, container, said)));
                    return verdict.since(Containers.failingSince(candidate, container));
                });
    }

    private static boolean isBad(ContainerStatus container) {
        return REASONS.contains(Containers.waitingReason(container)) || Containers.hasFailedPull(container);
    }

    private boolean failsToInitialize(ContainerStatus container, Candidate.OfPod candidate) {
        boolean initializes = switch (container.role()) {
            case INIT -> true;
            case SIDECAR ->
                candidate.pod().phase() == Pod.Phase.PENDING
                        && !container.started()
                        && !Containers.runsSoundly(container, context)
                        && !CrashLooping.loops(container, candidate, context);
            case MAIN -> false;
        };
        // Between crashes the container runs; its last exit keeps the cause from flapping.
        ContainerStatus.Terminated exit = container.latestExit();
        return initializes
                && (Containers.waitingReason(container).equals(Containers.BACK_OFF)
                        || (exit != null && exit.exitCode() != 0 && container.waiting() == null));
    }

    private Words badSpec(Pod pod, ContainerStatus container, PodEvidence said) {
        String reason = Containers.waitingReason(container);
        String remedy;
        if (said.isSilent()) {
            remedy =
                    "correct the image, its pull secret or the configuration that it refers to; the pod's events say which.";
        } else if (reason.equals(CONFIG)) {
            remedy = "correct the container's configuration, or create what it refers to.";
        } else {
            remedy = reason.equals("InvalidImageName") ? "correct the image's name." : FailedPull.remedy(said);
        }
        return new Words(
                // The kubelet alternates between the two for one image.
                reason.equals("ErrImagePull") ? PULL : reason,
                "Container " + container.name() + " is waiting on " + reason + " on node " + pod.nodeName() + "."
                        + said.sentences(),
                PodEvidence.ownerMust(context, pod.key(), remedy));
    }

    private Words failingInit(Pod pod, ContainerStatus container, PodEvidence said) {
        ContainerStatus.Terminated exit = container.latestExit();
        String waiting = Containers.waitingReason(container);
        return new Words(
                // Its reason changes at every step of its cycle.
                Containers.BACK_OFF,
                "Init container " + container.name() + " is failing with "
                        + (!waiting.isEmpty() || exit == null
                                ? waiting
                                : exit.reason().isEmpty() ? "Error" : exit.reason())
                        + " on node " + pod.nodeName() + "."
                        + (exit == null ? "" : " It last ended with " + Containers.describe(exit) + ".")
                        + said.sentences(),
                PodEvidence.ownerMust(context, pod.key(), CrashLooping.remedy(pod, container)));
    }
}
