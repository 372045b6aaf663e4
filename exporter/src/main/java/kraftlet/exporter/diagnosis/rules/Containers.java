package kraftlet.exporter.diagnosis.rules;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import org.jspecify.annotations.Nullable;

/** What the rules ask about a pod's containers. */
public final class Containers {
    /** The kubelet forgets a container's back-off after a run of this length, and so does the diagnosis. */
    public static final Duration SOUND_RUN = Duration.ofMinutes(10);

    public static final String BACK_OFF = "CrashLoopBackOff";

    private static final Pattern ERROR = Pattern.compile("Err|BackOff|Invalid|Fail|Unavailable");

    private Containers() {}

    /**
     * Whether the containers' states say something about a start. They do not once the pod is told to stop, since
     * containers then exit, nor where the node of a Running pod has stopped reporting.
     */
    public static boolean areTrying(Observation.OfPod seen, Context context) {
        Pod pod = seen.pod();
        if (!pod.isBound()) {
            return false;
        }
        if (seen.stage() == Observation.Stage.LEAVING || pod.isFinished()) {
            return false;
        }
        // An Instance that still wants a pod is as stuck while its old one, which never ran, is being replaced.
        return pod.phase() == Pod.Phase.PENDING
                || (pod.phase() == Pod.Phase.RUNNING
                        && pod.deletion() == null
                        && !context.index().isLost(pod.nodeName()));
    }

    public static Optional<ContainerStatus> first(Pod pod, Predicate<ContainerStatus> test) {
        return pod.status().containers().stream().filter(test).findFirst();
    }

    /** Empty if it is not waiting. */
    public static String waitingReason(ContainerStatus container) {
        ContainerStatus.Waiting waiting = container.waiting();
        return waiting == null ? "" : waiting.reason();
    }

    public static boolean waitsOnError(ContainerStatus container) {
        return ERROR.matcher(waitingReason(container)).find();
    }

    /** A kraftlet reports a failed pull as a terminated container. On a real node those words are the container's own. */
    public static boolean hasFailedPull(ContainerStatus container, Pod pod, Context context) {
        ContainerStatus.Terminated exit = container.terminated();
        NodeInfo node = context.index().node(pod.nodeName());
        return exit != null
                && PullError.isKraftlets(exit.message())
                && (node == null || node.node().isVirtual());
    }

    /** Whether it has run for {@link #SOUND_RUN}. If it will have, the report expires then. */
    public static boolean runsSoundly(ContainerStatus container, Context context) {
        ContainerStatus.Running running = container.running();
        ContainerStatus.Terminated exit = container.lastExit();
        if (running == null) {
            return false;
        }
        Instant since = running.since() != null || exit == null ? running.since() : exit.finished();
        return since != null && context.moment().hasSeen(since.plus(SOUND_RUN), List.of(ApiResource.PODS));
    }

    /** When the pod stopped being Ready or, if it has never run, when it was bound. Null if no object says. */
    public static @Nullable Instant downSince(Observation.OfPod seen) {
        Pod pod = seen.pod();
        if (pod.phase() == Pod.Phase.PENDING
                && pod.status().containers().stream().noneMatch(Containers::hasRunMain)) {
            return seen.since();
        }
        Condition ready = pod.status().condition("Ready");
        return ready == null || ready.isTrue() ? null : ready.changed();
    }

    private static boolean hasRunMain(ContainerStatus container) {
        return container.role() == ContainerStatus.Role.MAIN && container.lastExit() != null;
    }

    /** When the container stopped serving, for one that waits on an error. */
    public static Instant failingSince(Observation.OfPod seen, ContainerStatus container) {
        Instant down = downSince(seen);
        ContainerStatus.Terminated exit = container.latestExit();
        Instant exited = exit == null ? null : exit.finished();
        if (seen.pod().phase() == Pod.Phase.RUNNING
                && exited != null
                && down != null
                && !isShort(requireNonNull(exit))) {
            // A pod can fail its readiness probe for days and still run.
            return Times.later(down, exited);
        }
        if (down != null) {
            return down;
        }
        return exited == null || seen.pod().phase() == Pod.Phase.PENDING ? seen.since() : exited;
    }

    /** Whether the run ended within {@link #SOUND_RUN}. A container that never started has a start time of 1970, or none. */
    public static boolean isShort(ContainerStatus.Terminated run) {
        return run.started() == null
                || run.finished() == null
                || run.started().getEpochSecond() <= 0
                || run.finished().isBefore(run.started().plus(SOUND_RUN));
    }

    /** "exit code 137 (OOMKilled)". */
    public static String describe(ContainerStatus.Terminated exit) {
        return "exit code " + exit.exitCode() + (exit.reason().isEmpty() ? "" : " (" + exit.reason() + ")");
    }

    public static String title(ContainerStatus container) {
        return switch (container.role()) {
                    case INIT -> "Init container ";
                    case SIDECAR -> "Sidecar container ";
                    case MAIN -> "Container ";
                }
                + container.name();
    }

    /** Whether its node starts it again after this exit, by its own restartPolicy or else the pod's. */
    public static boolean isRestarted(ContainerStatus container, ContainerStatus.Terminated exit, Pod pod) {
        Launch.Container spec = pod.spec().launch().container(container.name());
        return switch (spec == null || spec.restartPolicy() == null
                ? pod.spec().restartPolicy()
                : spec.restartPolicy()) {
            case ALWAYS -> container.role() != ContainerStatus.Role.INIT || exit.exitCode() != 0;
            case ON_FAILURE -> exit.exitCode() != 0;
            case NEVER -> false;
        };
    }

    public static boolean wasOomKilled(ContainerStatus container) {
        ContainerStatus.Terminated exit = container.latestExit();
        return exit != null && exit.reason().equals("OOMKilled");
    }

    /** As its owner would have written it, such as "32Mi" or "2500m"; empty if it has none. */
    public static String memoryLimit(Pod pod, String container) {
        Launch.Container spec = pod.spec().launch().container(container);
        BigDecimal bytes = spec == null ? null : spec.memoryLimit();
        if (bytes == null) {
            return "";
        }
        return bytes.stripTrailingZeros().scale() > 0
                ? bytes.scaleByPowerOfTen(3).toBigInteger() + "m"
                : Quantity.format(Resources.MEMORY, bytes.longValue());
    }

    /** How it last ended, as a sentence after a space; empty if it never has. An OOM kill comes with the limit. */
    public static String lastExit(Pod pod, ContainerStatus container) {
        ContainerStatus.Terminated exit = container.latestExit();
        if (exit == null) {
            return "";
        }
        String limit = memoryLimit(pod, container.name());
        return " It last ended with " + describe(exit)
                + (!wasOomKilled(container)
                        ? ""
                        : limit.isEmpty() ? ", and has no memory limit of its own" : " at its memory limit of " + limit)
                + ".";
    }
}
