package kraftlet.exporter.diagnosis.rules.stranded;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.rules.Candidate;
import kraftlet.exporter.diagnosis.rules.Context;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Deletion;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** What the rules ask about a pod's containers. */
final class Containers {
    /** The kubelet forgets a container's back-off after a run of this length, and so does the diagnosis. */
    static final Duration SOUND_RUN = Duration.ofMinutes(10);

    static final String BACK_OFF = "CrashLoopBackOff";

    private static final Pattern ERROR = Pattern.compile("Err|BackOff|Invalid|Fail|Unavailable");

    private Containers() {}

    /**
     * Whether the containers' states say something about a start. They do not once the pod is told to stop, since
     * containers then exit, nor where the node of a Running pod has stopped reporting.
     */
    static boolean areTrying(Candidate.OfPod candidate, Context context) {
        Pod pod = candidate.pod();
        if (!pod.isBound()) {
            return false;
        }
        Deletion deletion = pod.deletion();
        if (pod.phase() == Pod.Phase.PENDING) {
            // An Instance that still wants a pod is as stuck while the old one is being replaced.
            return deletion == null
                    || (candidate.instance() != null && candidate.instance().expectsPod())
                    || !context.hasSeen(deletion.due(), List.of());
        }
        NodeInfo node = context.index().node(pod.nodeName());
        return pod.phase() == Pod.Phase.RUNNING
                && deletion == null
                && (node == null || node.node().ready());
    }

    static Optional<ContainerStatus> first(Pod pod, Predicate<ContainerStatus> test) {
        return pod.status().containers().stream().filter(test).findFirst();
    }

    /** Empty if it is not waiting. */
    static String waitingReason(ContainerStatus container) {
        ContainerStatus.Waiting waiting = container.waiting();
        return waiting == null ? "" : waiting.reason();
    }

    static boolean waitsOnError(ContainerStatus container) {
        return ERROR.matcher(waitingReason(container)).find();
    }

    /** A kraftlet reports a failed pull as a terminated container. */
    static boolean hasFailedPull(ContainerStatus container) {
        ContainerStatus.Terminated exit = container.terminated();
        return exit != null && exit.message().toLowerCase(Locale.ROOT).contains("image pull failed");
    }

    /** Whether it has run for {@link #SOUND_RUN}. If it will have, the report expires then. */
    static boolean runsSoundly(ContainerStatus container, Context context) {
        ContainerStatus.Running running = container.running();
        ContainerStatus.Terminated exit = container.lastExit();
        if (running == null) {
            return false;
        }
        Instant since = running.since() != null || exit == null ? running.since() : exit.finished();
        return since != null && context.hasSeen(since.plus(SOUND_RUN), List.of(ApiResource.PODS));
    }

    /** When the pod stopped being Ready or, if it has never run, when it was bound. Null if no object says. */
    static @Nullable Instant downSince(Candidate.OfPod candidate) {
        Pod pod = candidate.pod();
        if (pod.phase() == Pod.Phase.PENDING
                && pod.status().containers().stream().noneMatch(Containers::hasRunMain)) {
            return candidate.since();
        }
        Condition ready = pod.status().condition("Ready");
        return ready == null || ready.isTrue() ? null : ready.changed();
    }

    private static boolean hasRunMain(ContainerStatus container) {
        return container.role() == ContainerStatus.Role.MAIN && container.lastExit() != null;
    }

    /** When the container stopped serving, for one that waits on an error. */
    static Instant failingSince(Candidate.OfPod candidate, ContainerStatus container) {
        Instant down = downSince(candidate);
        ContainerStatus.Terminated exit = container.latestExit();
        Instant exited = exit == null ? null : exit.finished();
        if (candidate.pod().phase() == Pod.Phase.RUNNING
                && exited != null
                && down != null
                && !isShort(requireNonNull(exit))) {
            // A pod can fail its readiness probe for days and still run.
            return Times.later(down, exited);
        }
        if (down != null) {
            return down;
        }
        return exited == null || candidate.pod().phase() == Pod.Phase.PENDING ? candidate.since() : exited;
    }

    /** Whether the run ended within {@link #SOUND_RUN}. A container that never started has a start time of 1970, or none. */
    static boolean isShort(ContainerStatus.Terminated run) {
        return run.started() == null
                || run.finished() == null
                || run.started().getEpochSecond() <= 0
                || run.finished().isBefore(run.started().plus(SOUND_RUN));
    }

    /** "exit code 137 (OOMKilled)". */
    static String describe(ContainerStatus.Terminated exit) {
        return "exit code " + exit.exitCode() + (exit.reason().isEmpty() ? "" : " (" + exit.reason() + ")");
    }

    static String title(ContainerStatus container) {
        return switch (container.role()) {
                    case INIT -> "Init container ";
                    case SIDECAR -> "Sidecar container ";
                    case MAIN -> "Container ";
                }
                + container.name();
    }
}
