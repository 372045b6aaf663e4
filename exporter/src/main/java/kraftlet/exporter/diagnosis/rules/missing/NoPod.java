package kraftlet.exporter.diagnosis.rules.missing;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Hint;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Refusals;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.PodEvents;
import kraftlet.exporter.diagnosis.rules.stranded.Replaced;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.report.Cause;
import org.jspecify.annotations.Nullable;

/** An Instance that nothing holds back has no live pod. A virtual machine never has one, and is left to its conditions. */
record NoPod(Context context) implements Rule<Observation.Podless> {
    @Override
    public Optional<Verdict> apply(Observation.Podless seen) {
        Instance instance = requireNonNull(seen.instance());
        Pod pod = seen.pod();
        List<Event> warnings = Stream.concat(
                        PodEvents.warningsSince(pod == null ? Uid.NONE : pod.uid(), Instant.MIN, context).stream()
                                .limit(1),
                        PodEvents.warningsSince(instance.uid(), seen.since(), context).stream())
                .toList();
        Hint hint = Optional.ofNullable(pod)
                .flatMap(this::overItsLimit)
                .or(() -> Refusals.in(warnings))
                .or(() -> InstanceReasons.naming(instance)
                        .filter(condition ->
                                pod == null || pod.status().reason().isEmpty())
                        .map(InstanceReasons::hint))
                .orElseGet(() -> askTheProvider(seen));
        boolean sandbox = instance.spec().sandbox();
        Cause cause =
                sandbox ? Cause.NO_POD : instance.conditions().isEmpty() ? Cause.CONTROLLER_SILENT : Cause.UNKNOWN;
        String state = pod == null ? "pod missing" : pod.phase() == Pod.Phase.FAILED ? "pod failed" : "pod succeeded";
        return Optional.of(
                Verdict.of(cause, hint, sandbox ? state : InstanceReasons.detail(instance), () -> lead(sandbox, pod))
                        .adding(() -> InstanceReasons.telling(instance)
                                .map(Quotes::ofInstance)
                                .orElse(""))
                        .quoting(warnings)
                        .sharpenedBy(ApiResource.EVENTS)
                        .passingIf(pod == null && warnings.isEmpty()));
    }

    /** For any other end, it is the provider's job to make the next pod. */
    private Optional<Hint> overItsLimit(Pod pod) {
        return context.containers(pod).anyMatch(Container::wasOomKilled)
                ? Optional.of(new Hint(Obstacle.LIMIT, "Give the instance more memory, or make it use less."))
                : Optional.of(Replaced.hint(pod.status().reason(), pod.status().message()))
                        .filter(hint -> hint.obstacle() == Obstacle.LIMIT);
    }

    private static Hint askTheProvider(Observation seen) {
        String provider = seen.runtime() == null
                ? "something here serves the class " + seen.subject().runtimeName() + " and"
                : "the provider of runtime " + seen.subject().runtimeName();
        return new Hint(
                Obstacle.CONTROLLER,
                "Check that " + provider + " is running, and read its log and the namespace's events for "
                        + seen.subject().ref().name() + ".");
    }

    private String lead(boolean sandbox, @Nullable Pod pod) {
        if (pod == null) {
            return sandbox
                    ? "The Instance has no gate and should have a pod, but none exists."
                    : "The Instance is not Ready, and has no pod to look at.";
        }
        return "The Instance's pod has " + (pod.phase() == Pod.Phase.FAILED ? "failed" : "ended")
                + ", and has not been replaced." + Quotes.status(pod)
                + context.container(pod, one -> one.is(ContainerStatus.Role.MAIN))
                        .map(Container::lastExit)
                        .orElse("");
    }
}
