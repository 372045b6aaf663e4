package kraftlet.exporter.diagnosis.rules.stranded;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodController;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;

/** A Job whose pods keep failing, each replaced by the next. */
record FailingJob(Context context) implements Rule<Replaced> {
    @Override
    public Optional<Verdict> apply(Replaced replaced) {
        Observation.Succession seen = replaced.seen();
        if (!seen.subject().ref().is(ApiResource.JOBS)) {
            return Optional.empty();
        }
        List<Pod> failed = replaced.loop(
                pod -> pod.phase() == Pod.Phase.SUCCEEDED,
                pod -> exited(pod).isPresent() && pod.status().condition("DisruptionTarget") == null);
        // Where Jobs cannot be read, only a recent failure shows that this one has not given up.
        boolean active = seen.controllers().isEmpty()
                ? !context.isListed(ApiResource.JOBS)
                        && !context.moment().hasPassed(seen.since().plus(Container.SOUND_RUN))
                : seen.controllers().get(0).state() == PodController.State.ACTIVE;
        if (!active || failed.isEmpty()) {
            return Optional.empty();
        }
        Pod newest = failed.get(0);
        Container container = exited(newest).orElseThrow();
        Supplier<String> explanation = () -> Text.count(failed.size(), "pod")
                + " of the Job have failed in a row. In the latest, " + newest.name() + ", container "
                + container.name() + " exited on node " + newest.nodeName() + "." + container.lastExit();
        return Optional.of(Verdict.of(Cause.CRASH_LOOPING, CrashLooping.hint(container), container.name(), explanation)
                .in(container.name())
                .about(failed, 0)
                .began(failed.get(failed.size() - 1).lastChange()));
    }

    private Optional<Container> exited(Pod pod) {
        return context.container(pod, one -> pod.phase() == Pod.Phase.FAILED && one.hasEnded() && one.lastFailed());
    }
}
