package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.diagnosis.rules.Rule;
import kraftlet.exporter.diagnosis.rules.Verdict;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.report.Cause;
import kraftlet.exporter.report.Words;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** A container keeps exiting, whether it is caught in back-off, just after an exit, or in a short run between two. */
record CrashLooping(Context context) implements Rule<Candidate.OfPod> {
    /** One or two restarts are an ordinary start, as when a database comes up late. */
    private static final int FEW = 3;

    private static final int MANY = 10;

    /** The kubelet waits this long only from the third exit in a row. */
    private static final Duration THIRD_BACK_OFF = Duration.ofSeconds(20);

    /** Reasons that a container waits on between the back-offs of one loop. */
    private static final Set<String> BETWEEN_TRIES =
            Set.of("", "ContainerCreating", "RunContainerError", "PostStartHookError");

    private static final Set<String> NEVER_RAN = Set.of("StartError", "ContainerCannotRun");

    /** The exit codes of SIGKILL and SIGTERM. */
    private static final Set<Integer> KILLED = Set.of(137, 143);

    @Override
    public Optional<Verdict> apply(Candidate.OfPod candidate) {
        if (!Containers.areTrying(candidate, context)) {
            return Optional.empty();
        }
        return Containers.first(candidate.pod(), container -> loops(container, candidate, context))
                .map(container -> verdict(candidate, container));
    }

    static boolean loops(ContainerStatus container, Candidate.OfPod candidate, Context context) {
        Pod pod = candidate.pod();
        if (container.role() == ContainerStatus.Role.INIT) {
            return false;
        }
        boolean isKnown =
                context.wasLooping(pod, container.name()) || isCalledCrashing(container, candidate.instance());
        if (Containers.waitingReason(container).equals(Containers.BACK_OFF)) {
            // A Job's first retries are what its backoffLimit is for.
            return !pod.workload().kind().equals("Job") || container.restarts() >= FEW;
        }
        ContainerStatus.Terminated exit = container.latestExit();
        ContainerStatus.Running running = container.running();
        if (isKnown && running != null && running.since() != null) {
            return !Containers.runsSoundly(container, context);
        }
        if (exit == null
                || !Containers.isShort(exit)
                || mayBeIdle(exit, pod, context)
                || !(isKnown || hasExitedOften(container, candidate, context.now()))) {
            return false;
        }
        if (running != null) {
            return (running.since() != null || exit.finished() != null) && !Containers.runsSoundly(container, context);
        }
        // No back-off lasts as long as a sound run, so an older exit is one that nothing is retrying.
        return BETWEEN_TRIES.contains(Containers.waitingReason(container))
                && isRestarted(container, exit, pod)
                && (exit.finished() == null
                        || !context.hasSeen(exit.finished().plus(Containers.SOUND_RUN), List.of(ApiResource.PODS)));
    }

    /** A kraftlet may not count restarts, and the Instance's controller sees more of them. */
    private static boolean isCalledCrashing(ContainerStatus container, @Nullable Instance instance) {
        Condition ready = instance == null ? null : instance.condition("Ready");
        ContainerStatus.Terminated exit = container.latestExit();
        return ready != null
                && ready.isFalse()
                && ready.reason().equals("InstanceCrashing")
                && (exit == null ? container.restarts() > 0 : Containers.isShort(exit));
    }

    /** A virtual kubelet may stop an idle instance and start it again at every request. */
    private static boolean mayBeIdle(ContainerStatus.Terminated exit, Pod pod, Context context) {
        NodeInfo node = context.index().node(pod.nodeName());
        return exit.exitCode() == 0 && node != null && node.node().isVirtual();
    }

    /**
     * The restart count covers the pod's whole life, so an old pod needs more of them, unless the kubelet's back-off
     * shows that the last exits came in a row.
     */
    private static boolean hasExitedOften(ContainerStatus container, Candidate.OfPod candidate, Instant now) {
        long hours = Duration.between(candidate.since(), now).toHours();
        if (container.restarts() < FEW || container.restarts() >= Math.min(MANY, hours)) {
            return container.restarts() >= FEW;
        }
        ContainerStatus.Terminated before = container.lastExit();
        Instant restarted = container.running() != null
                ? requireNonNull(container.running()).since()
                : container.terminated() == null
                        ? null
                        : requireNonNull(container.terminated()).started();
        return before != null
                && before.finished() != null
                && restarted != null
                && !restarted.isBefore(before.finished().plus(THIRD_BACK_OFF))
                && !before.reason().equals("Unknown"); // The node was down in between.
    }

    private static boolean isRestarted(ContainerStatus container, ContainerStatus.Terminated exit, Pod pod) {
        return container.role() == ContainerStatus.Role.SIDECAR
                || switch (pod.spec().restartPolicy()) {
                    case ALWAYS -> true;
                    case ON_FAILURE -> exit.exitCode() != 0;
                    case NEVER -> false;
                };
    }

    private Verdict verdict(Candidate.OfPod candidate, ContainerStatus container) {
        PodEvidence said = PodEvidence.of(candidate.pod(), container, candidate.instance(), context);
        ContainerStatus.Terminated exit = container.latestExit();
        Verdict verdict = said.citedBy(Verdict.of(Cause.CRASH_LOOPING, () -> words(candidate.pod(), container, said)));
        if (exit != null && exit.finished() != null && !Containers.isShort(exit)) {
            return verdict.since(exit.finished());
        }
        // Ready can flip at every restart, so the grace of a loop that is well under way runs from the binding.
        boolean underWay = exit != null
                && hasExitedOften(container, candidate, context.now())
                && context.isPastGrace(candidate.since(), List.of(ApiResource.PODS));
        verdict = verdict.since(start(candidate, exit, underWay, said));
        return underWay ? verdict.atOnce() : verdict;
    }

    /** The earliest time at which something shows that the loop had begun. */
    private static Instant start(
            Candidate.OfPod candidate, ContainerStatus.@Nullable Terminated exit, boolean underWay, PodEvidence said) {
        if (candidate.pod().phase() == Pod.Phase.PENDING) {
            return candidate.since();
        }
        return Stream.concat(
                        Stream.of(
                                Containers.downSince(candidate),
                                exit == null || !underWay ? null : exit.started(),
                                exit == null ? null : exit.finished()),
                        said.holding().stream()
                                .filter(StartEvent::isRestartBackOff)
                                .map(backOff -> backOff.event().firstSeen()))
                .filter(Objects::nonNull)
                .filter(time -> time.getEpochSecond() > 0)
                .min(Comparator.naturalOrder())
                .orElse(candidate.since());
    }

    private Words words(Pod pod, ContainerStatus container, PodEvidence said) {
        ContainerStatus.Terminated exit = container.latestExit();
        return new Words(
                container.name(),
                Containers.title(container) + " keeps exiting on node " + pod.nodeName()
                        + (container.restarts() == 0 ? "" : ", after " + Text.count(container.restarts(), "restart"))
                        + (container.waiting() == null
                                        || Containers.waitingReason(container).isEmpty()
                                ? "."
                                : ", and is waiting on " + Containers.waitingReason(container) + ".")
                        + (exit == null ? "" : " It last ended with " + Containers.describe(exit) + ".")
                        + said.sentences(),
                PodEvidence.ownerMust(context, pod.key(), remedy(pod, container)));
    }

    /** Completes "The owner must". */
    static String remedy(Pod pod, ContainerStatus container) {
        ContainerStatus.Terminated exit = container.latestExit();
        String name = container.name();
        String log = "kubectl logs --previous -n " + pod.namespace() + " " + pod.name() + " -c " + name + ".";
        if (exit == null) {
            return "find why it exits: " + log;
        }
        if (exit.reason().equals("OOMKilled")) {
            return "raise the memory limit of container " + name + ", or make it use less.";
        }
        if (NEVER_RAN.contains(exit.reason())) {
            return "correct what keeps container " + name
                    + " from being started, such as its command or a mount. It has no log.";
        }
        if (exit.exitCode() == 0 && container.role() != ContainerStatus.Role.INIT) {
            return "keep container " + name
                    + " running, or run it as a Job; if it does not exit by itself, check its liveness probe.";
        }
        return KILLED.contains(exit.exitCode())
                ? "find what kills it, such as a failing liveness or startup probe; see the pod's events, and " + log
                : "find why it exits: " + log;
    }
}
