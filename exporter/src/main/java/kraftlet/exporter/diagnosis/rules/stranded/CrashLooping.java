package kraftlet.exporter.diagnosis.rules.stranded;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Containers;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Errors;
import kraftlet.exporter.diagnosis.rules.Obstacle;
import kraftlet.exporter.diagnosis.rules.Quotes;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** A container keeps exiting. */
record CrashLooping(Context context) implements Rule<Observation.OfPod> {
    private static final Set<String> NEVER_RAN = Set.of("StartError", "ContainerCannotRun");

    /** The exit codes of SIGKILL and SIGTERM. */
    private static final Set<Integer> KILLED = Set.of(137, 143);

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        if (!Containers.areTrying(seen, context)) {
            return Optional.empty();
        }
        return Containers.first(
                        seen.pod(), container -> CrashLoop.holds(container, seen.pod(), seen.instance(), context))
                .map(container -> verdict(seen, container));
    }

    private Verdict verdict(Observation.OfPod seen, ContainerStatus container) {
        Pod pod = seen.pod();
        PodEvidence said = PodEvidence.of(pod, container, context);
        Optional<CrashLoop.Kills> kills = CrashLoop.kills(container, pod, context);
        List<Event> sandboxes = newSandboxes(pod, container, context).stream().toList();
        Errors.Hint hint = hint(pod, container, said, context);
        Verdict verdict = Verdict.of(
                        Cause.CRASH_LOOPING,
                        hint.obstacle(),
                        container.name(),
                        () -> new Words(
                                container.name(),
                                Containers.title(container) + " keeps exiting on node " + pod.nodeName()
                                        + (container.restarts() == 0
                                                ? ""
                                                : ", after " + Text.count(container.restarts(), "restart"))
                                        + (Containers.waitingReason(container).isEmpty()
                                                ? "."
                                                : ", and is waiting on " + Containers.waitingReason(container) + ".")
                                        + kills.map(kill -> " Its " + kill.by()
                                                        + " has failed, and the kubelet has killed it for that "
                                                        + Text.count(
                                                                kill.event().count(), "time") + ".")
                                                .orElse("")
                                        + Containers.lastExit(pod, container) + Quotes.first(sandboxes)
                                        + said.sentences(),
                                hint.remedyOn(pod.nodeName())))
                .citing(Stream.of(
                                kills.map(CrashLoop.Kills::event).stream(), sandboxes.stream(), said.events().stream())
                        .flatMap(events -> events)
                        .toList())
                .sharpenedBy(ApiResource.EVENTS);
        ContainerStatus.Terminated exit = container.latestExit();
        if (exit != null
                && exit.finished() != null
                && !Containers.isShort(exit)
                && kills.filter(kill -> kill.event().count() > 1).isEmpty()) {
            return verdict.began(exit.finished());
        }
        // Ready can flip at every restart, so the grace of a loop that is well under way runs from the binding.
        boolean underWay = exit != null
                && CrashLoop.hasExitedOften(container, pod, context)
                && context.moment().isPastGrace(seen.since(), List.of(ApiResource.PODS));
        verdict = verdict.began(start(seen, exit, underWay, verdict.evidence()));
        return underWay ? verdict.certain() : verdict;
    }

    /** The earliest time at which something shows that the loop had begun. */
    private static Instant start(
            Observation.OfPod seen, ContainerStatus.@Nullable Terminated exit, boolean underWay, List<Event> evidence) {
        if (seen.pod().phase() == Pod.Phase.PENDING) {
            return seen.since();
        }
        return Stream.concat(
                        Stream.of(
                                Containers.downSince(seen),
                                exit == null || !underWay ? null : exit.started(),
                                exit == null ? null : exit.finished()),
                        evidence.stream()
                                .filter(event -> event.reason().equals("Killing")
                                        || StartEvent.of(event).isRestartBackOff())
                                .map(Event::firstSeen))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(seen.since());
    }

    /** Why a container exits, and what to do about it. */
    static Errors.Hint hint(Pod pod, ContainerStatus container, PodEvidence said, Context context) {
        ContainerStatus.Terminated exit = container.latestExit();
        String name = container.name();
        if (Containers.wasOomKilled(container)) {
            return new Errors.Hint(
                    Obstacle.LIMIT,
                    Containers.memoryLimit(pod, name).isEmpty()
                            ? "Give container " + name
                                    + " a memory request and a memory limit that cover what it uses, or make it use less."
                            : "Raise the memory limit of container " + name + ", or make it use less.");
        }
        if (exit != null && exit.reason().equals("ContainerStatusUnknown")) {
            return new Errors.Hint(
                    Obstacle.UNCLEAR,
                    "Read the log of the kubelet on NODE, which has lost track of container " + name + ".");
        }
        if (exit != null && NEVER_RAN.contains(exit.reason())) {
            return StartErrors.of(pod, said)
                    .orElse(new Errors.Hint(
                            exit.message().isEmpty() ? Obstacle.PROGRAM : Obstacle.UNCLEAR,
                            "Correct what keeps container " + name
                                    + " from being started, such as its command or a mount. It has no log."));
        }
        Optional<CrashLoop.Kills> kills = CrashLoop.kills(container, pod, context);
        if (kills.isPresent()) {
            return program("Correct the " + kills.get().by() + " of container " + name
                    + ", or give it more time. If it is right, fix what keeps the container from passing it.");
        }
        if (newSandboxes(pod, container, context).isPresent()) {
            return new Errors.Hint(
                    Obstacle.NODE,
                    "Find what stops the pod's sandbox on NODE, such as a kubelet and a container runtime with different cgroup drivers, or a failing network plugin.");
        }
        String log = Phrases.command("kubectl", "logs", "-n", pod.namespace(), pod.name(), "-c", name)
                + (container.terminated() == null ? " --previous" : "");
        if (exit != null && exit.exitCode() == 0 && container.role() != ContainerStatus.Role.INIT) {
            return program("Keep container " + name
                    + " running, or run it as a Job; if it does not exit by itself, check its liveness probe.");
        }
        return program(
                exit != null && KILLED.contains(exit.exitCode())
                        ? "Find what kills it, such as a failing liveness or startup probe; see the pod's events, and run: "
                                + log
                        : "Find why it exits: " + log);
    }

    /** A container's own exit leaves the sandbox alone. So where that is made again for most restarts, its loss is what stops the container. */
    private static Optional<Event> newSandboxes(Pod pod, ContainerStatus container, Context context) {
        return context.events(pod.eventUid()).stream()
                .filter(event -> event.reason().equals("SandboxChanged")
                        && event.count() >= Math.max(CrashLoop.FEW, container.restarts() / 2)
                        && CrashLoop.isOfTheLastExit(event, container))
                .findFirst();
    }

    private static Errors.Hint program(String remedy) {
        return new Errors.Hint(Obstacle.PROGRAM, remedy);
    }
}
