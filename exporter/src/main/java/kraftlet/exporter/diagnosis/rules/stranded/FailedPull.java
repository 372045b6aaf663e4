package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.Optional;
import kraftlet.exporter.diagnosis.Cause;
import kraftlet.exporter.diagnosis.Words;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/** A kraftlet could not pull an image, and has failed the pod for it. */
record FailedPull(Context context) implements Rule<Candidate.Podless> {
    static final String REMEDY = "check the image's name and tag, and that its registry lets this pod pull it.";

    @Override
    public Optional<Verdict> apply(Candidate.Podless candidate) {
        Pod pod = candidate.failedPod();
        return pod == null || !candidate.instance().expectsPod() ? Optional.empty() : of(pod, candidate.instance());
    }

    Optional<Verdict> of(Pod pod, @Nullable Instance instance) {
        return Containers.first(pod, Containers::hasFailedPull)
                .map(container -> verdict(pod, container, PodEvidence.of(pod, container, instance, context), context));
    }

    static Verdict verdict(Pod pod, ContainerStatus container, PodEvidence said, Context context) {
        return said.citedBy(Verdict.of(
                Cause.BAD_IMAGE_OR_CONFIG,
                () -> new Words(
                        "image pull failed",
                        "Node " + pod.nodeName() + " could not pull the image of container " + container.name() + "."
                                + said.sentences(),
                        PodEvidence.ownerMust(context, pod.key(), REMEDY))));
    }
}
