package kraftlet.exporter.diagnosis.rules.missing;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.InstanceReasons;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Refusal;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Unexplained;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.rules.stranded.PodEvents;
import kraftlet.exporter.diagnosis.rules.stranded.RejectedByNode;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** An Instance that nothing holds back has no live pod. A virtual machine never has one, and is left to its conditions. */
record NoPod(Context context) implements Rule<Observation.Podless> {
    @Override
    public Optional<Verdict> apply(Observation.Podless seen) {
        Instance instance = requireNonNull(seen.instance());
        Pod pod = seen.pod();
        List<Event> warnings = Stream.concat(
                        pod == null
                                ? Stream.empty()
                                : PodEvents.warningsSince(pod.uid(), Instant.MIN, context).stream()
                                        .limit(1),
                        PodEvents.warningsSince(instance.uid(), seen.since(), context).stream())
                .toList();
        Optional<Errors.Hint> hint = Optional.ofNullable(pod)
                .flatMap(NoPod::byEnd)
                .or(() -> warnings.stream()
                        .flatMap(event -> Refusal.in(event.message()).stream())
                        .findFirst()
                        .map(refusal -> new Errors.Hint(refusal.obstacle(), refusal.remedy())))
                .or(() -> InstanceReasons.naming(instance)
                        .filter(condition ->
                                pod == null || pod.status().reason().isEmpty())
                        .map(condition -> new Errors.Hint(
                                InstanceReasons.obstacle(condition), InstanceReasons.remedy(condition))));
        boolean sandbox = instance.spec().sandbox();
        Cause cause =
                sandbox ? Cause.NO_POD : instance.conditions().isEmpty() ? Cause.CONTROLLER_SILENT : Cause.UNKNOWN;
        String provider = seen.runtime() == null
                ? "something here serves the class " + seen.subject().runtimeName() + " and"
                : "the provider of runtime " + seen.subject().runtimeName();
        String remedy = "Check that " + provider + " is running, and read its log and the namespace's events for "
                + instance.name() + ".";
        return Optional.of(Verdict.of(
                        cause,
                        hint.map(Errors.Hint::obstacle).orElse(Obstacle.CONTROLLER),
                        () -> new Words(
                                !sandbox
                                        ? InstanceReasons.telling(instance)
                                                .map(Condition::reason)
                                                .filter(Quotes::isReason)
                                                .orElse("Instance")
                                        : pod == null
                                                ? "pod missing"
                                                : pod.phase() == Pod.Phase.FAILED ? "pod failed" : "pod succeeded",
                                lead(sandbox, pod)
                                        + Unexplained.unmet(
                                                "Instance",
                                                InstanceReasons.telling(instance).stream()
                                                        .toList())
                                        + Quotes.first(warnings),
                                hint.map(known -> known.remedyOn(pod == null ? "" : pod.nodeName()))
                                        .orElse(remedy)))
                .citing(warnings)
                .sharpenedBy(ApiResource.EVENTS)
                .passingIf(pod == null && warnings.isEmpty()));
    }

    /** A pod that went over a limit of its own. For any other end, it is the provider's job to make the next. */
    private static Optional<Errors.Hint> byEnd(Pod pod) {
        return Containers.first(pod, Containers::wasOomKilled)
                .map(container ->
                        new Errors.Hint(Obstacle.LIMIT, "Give the instance more memory, or make it use less."))
                .or(() -> RejectedByNode.hint(
                                pod.status().reason(), pod.status().message())
                        .filter(hint -> hint.obstacle() == Obstacle.LIMIT));
    }

    private static String lead(boolean sandbox, @Nullable Pod pod) {
        if (pod == null) {
            return sandbox
                    ? "The Instance has no gate and should have a pod, but none exists."
                    : "The Instance is not Ready, and has no pod to look at.";
        }
        String said = pod.status().quoted();
        return "The Instance's pod has " + (pod.phase() == Pod.Phase.FAILED ? "failed" : "ended")
                + ", and has not been replaced." + (said.isEmpty() ? "" : Phrases.sentence("Its status says " + said))
                + Containers.first(pod, container -> container.role() == ContainerStatus.Role.MAIN)
                        .map(container -> Containers.lastExit(pod, container))
                        .orElse("");
    }
}
