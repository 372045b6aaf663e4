package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Container;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.CrashLoop;
import kraftlet.exporter.diagnosis.rules.Hint;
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

/** A container keeps exiting. */
record CrashLooping(Context context) implements Rule<Observation.OfPod> {
    /** The exit codes of SIGKILL and SIGTERM. */
    private static final Set<Integer> KILLED = Set.of(137, 143);

    @Override
    public Optional<Verdict> apply(Observation.OfPod seen) {
        return context.container(seen.pod(), one -> CrashLoop.holds(one, seen.instance()))
                .map(container -> verdict(seen, container));
    }

    private Verdict verdict(Observation.OfPod seen, Container container) {
        PodEvidence said = PodEvidence.of(container);
        Optional<CrashLoop.Kills> kills = CrashLoop.kills(container);
        List<Event> sandboxes = newSandboxes(container);
        int restarts = container.status().restarts();
        Supplier<String> explanation =
                () -> container.title() + " keeps exiting on node " + seen.pod().nodeName()
                        + (restarts == 0 ? "" : ", after " + Text.count(restarts, "restart"))
                        + (container.reason().isEmpty() ? "." : ", and is waiting on " + container.reason() + ".")
                        + kills.map(CrashLooping::sentence).orElseGet(() -> failedLiveness(container))
                        + container.lastExit() + Quotes.first(sandboxes) + said.sentences();
        List<Event> evidence = Stream.of(
                        kills.map(CrashLoop.Kills::event).stream(), sandboxes.stream(), said.events().stream())
                .flatMap(events -> events)
                .toList();
        Verdict verdict = Verdict.of(Cause.CRASH_LOOPING, hint(container), container.name(), explanation)
                .in(container.name())
                .citing(evidence)
                .sharpenedBy(ApiResource.EVENTS);
        if (!container.ranBriefly()
                && kills.filter(kill -> kill.event().count() > 1).isEmpty()) {
            return verdict.began(requireNonNull(container.exited()));
        }
        // Ready can flip at every restart, so the grace of a loop that is well under way runs from the binding.
        ContainerStatus.Terminated exit = container.exit();
        boolean underWay = exit != null
                && CrashLoop.hasExitedOften(container)
                && context.hasLasted(seen.since(), context.moment().grace());
        // The earliest time at which something shows that the loop had begun.
        Instant start = Stream.concat(
                        Stream.of(
                                seen.downSince(),
                                exit != null && (underWay || container.wasOomKilled()) ? exit.started() : null,
                                container.exited()),
                        evidence.stream().filter(CrashLooping::isOfARestart).map(Event::firstSeen))
                .filter(time -> time != null && seen.pod().phase() != Pod.Phase.PENDING)
                .min(Comparator.naturalOrder())
                .orElse(seen.since());
        return (underWay ? verdict.certain() : verdict).began(start);
    }

    private static boolean isOfARestart(Event event) {
        return event.reason().equals("Killing") || StartEvent.of(event).isRestartBackOff();
    }

    private static String sentence(CrashLoop.Kills kills) {
        return " Its " + kills.by() + " has failed, and the kubelet has killed it for that "
                + Text.count(kills.event().count(), "time") + ".";
    }

    /** A busy recorder can drop every Killing Event, and a probe that fails now and then kills nothing. */
    private static String failedLiveness(Container container) {
        boolean often = container
                .events()
                .anyMatch(event -> event.message().startsWith("Liveness probe")
                        && event.count() >= CrashLoop.FEW
                        && CrashLoop.isOfTheLastExit(event, container));
        return often ? " Its liveness probe keeps failing." : "";
    }

    /** Why a container exits, and what to do about it. */
    static Hint hint(Container container) {
        return byExit(container, "container " + container.name()).onNodeOf(container.pod());
    }

    private static Hint byExit(Container container, String named) {
        if (container.wasOomKilled()) {
            // Without a limit of its own it is the node that ran out, which witnesses may yet show.
            return Container.memoryLimit(container.spec()).isEmpty()
                    ? program("Give " + named
                            + " a memory request and a memory limit that cover what it uses, or make it use less.")
                    : new Hint(Obstacle.LIMIT, "Raise the memory limit of " + named + ", or make it use less.");
        }
        if (container.lastEndedFor("ContainerStatusUnknown")) {
            return new Hint(
                    Obstacle.UNCLEAR, "Read the log of the kubelet on NODE, which has lost track of " + named + ".");
        }
        if (container.lastEndedFor("StartError") || container.lastEndedFor("ContainerCannotRun")) {
            return StartErrors.orElse(
                    PodEvidence.of(container),
                    "Correct what keeps " + named
                            + " from being started, such as its command or a mount. It has no log.");
        }
        Optional<CrashLoop.Kills> kills = CrashLoop.kills(container);
        if (kills.isPresent()) {
            return program("Correct the " + kills.get().by() + " of " + named
                    + ", or give it more time. If it is right, fix what keeps the container from passing it.");
        }
        if (!newSandboxes(container).isEmpty()) {
            return new Hint(
                    Obstacle.NODE,
                    "Find what stops the pod's sandbox on NODE, such as a kubelet and a container runtime with different cgroup drivers, or a failing network plugin.");
        }
        ContainerStatus.Terminated exit = container.exit();
        if (exit != null && exit.exitCode() == 0 && !container.is(ContainerStatus.Role.INIT)) {
            return program("Keep " + named
                    + " running, or run it as a Job; if it does not exit by itself, check its liveness probe.");
        }
        String find = exit != null && KILLED.contains(exit.exitCode())
                ? "Find what kills it, such as a failing liveness or startup probe; see the pod's events, and run: "
                : "Find why it exits: ";
        return program(find + container.logs() + (container.hasEnded() ? "" : " --previous"));
    }

    /** A container's own exit leaves the sandbox alone. So where that is made again for most restarts, its loss is what stops the container. */
    private static List<Event> newSandboxes(Container container) {
        int often = Math.max(CrashLoop.FEW, container.status().restarts() / 2);
        return container
                .events()
                .filter(event -> event.reason().equals("SandboxChanged") && event.count() >= often)
                .filter(event -> CrashLoop.isOfTheLastExit(event, container))
                .limit(1)
                .toList();
    }

    private static Hint program(String remedy) {
        return new Hint(Obstacle.PROGRAM, remedy);
    }
}
