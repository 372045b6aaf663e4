package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;

/** A Job whose pods keep failing, each replaced by the next. */
record FailingJob(Context context) implements Rule<Observation.Succession> {
    @Override
    public Optional<Verdict> apply(Observation.Succession seen) {
        if (!seen.subject().ref().is(ApiResource.JOBS)) {
            return Optional.empty();
        }
        List<Pod> failed = new ArrayList<>();
        for (Pod pod : seen.pods()) {
            if (pod.phase() == Pod.Phase.SUCCEEDED || (!pod.isFinished() && RejectedByNode.hasLasted(pod, context))) {
                break;
            }
            if (exited(pod).isPresent() && pod.status().condition("DisruptionTarget") == null) {
                failed.add(pod);
            }
        }
        // Where Jobs cannot be read, only a recent failure shows that this one has not given up.
        boolean active = seen.controllers().isEmpty()
                ? !context.snapshot().health(ApiResource.JOBS).listed()
                        && !context.moment().hasPassed(seen.since().plus(Containers.SOUND_RUN))
                : seen.controllers().get(0).state() == PodController.State.ACTIVE;
        // Pods that were made together and failed together are one try.
        if (!active || failed.stream().map(Pod::created).distinct().count() < CrashLoop.FEW) {
            return Optional.empty();
        }
        Pod newest = failed.get(0);
        ContainerStatus container = exited(newest).orElseThrow();
        Errors.Hint hint = CrashLooping.hint(newest, container, PodEvidence.of(newest, container, context), context);
        return Optional.of(Verdict.of(
                        Cause.CRASH_LOOPING,
                        hint.obstacle(),
                        container.name(),
                        () -> new Words(
                                container.name(),
                                Text.count(failed.size(), "pod") + " of the Job have failed in a row. In the latest, "
                                        + newest.name() + ", container " + container.name() + " exited on node "
                                        + newest.nodeName() + "." + Containers.lastExit(newest, container),
                                hint.remedyOn(newest.nodeName())))
                .about(failed, 0)
                .began(failed.get(failed.size() - 1).lastChange()));
    }

    private static Optional<ContainerStatus> exited(Pod pod) {
        return pod.phase() != Pod.Phase.FAILED
                ? Optional.empty()
                : Containers.first(
                        pod,
                        container -> container.terminated() != null
                                && container.terminated().exitCode() != 0);
    }
}
