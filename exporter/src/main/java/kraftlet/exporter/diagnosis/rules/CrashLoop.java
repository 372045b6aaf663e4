package kraftlet.exporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/** The one test of whether a container keeps exiting: caught in back-off, just after an exit, or in a short run between two. */
public final class CrashLoop {
    /** One or two restarts are an ordinary start, as when a database comes up late. */
    public static final int FEW = 3;

    private static final int MANY = 10;

    /** The kubelet waits this long only from the third exit in a row. */
    private static final Duration THIRD_BACK_OFF = Duration.ofSeconds(20);

    /** Reasons that a container waits on between the back-offs of one loop. */
    private static final Set<String> BETWEEN_TRIES =
            Set.of("", "ContainerCreating", "RunContainerError", "PostStartHookError");

    private static final Pattern PROBE = Pattern.compile("Container (\\S+) failed (\\w+ probe)");

    /** What has made the kubelet kill a container, such as "liveness probe". */
    public record Kills(String by, Event event) {}

    private CrashLoop() {}

    public static boolean holds(ContainerStatus container, Pod pod, @Nullable Instance instance, Context context) {
        ContainerStatus.Terminated exit = container.latestExit();
        if (container.isCompletedInit()) {
            return false;
        }
        boolean backsOff = Containers.waitingReason(container).equals(Containers.BACK_OFF);
        if (container.role() == ContainerStatus.Role.INIT) {
            // Between crashes it runs; its last exit keeps the cause from flapping.
            return backsOff || (exit != null && exit.exitCode() != 0 && container.waiting() == null);
        }
        if (backsOff) {
            // A Job's first retries are what its backoffLimit is for.
            return !pod.isControlledBy(ApiResource.JOBS) || container.restarts() >= FEW;
        }
        boolean isKnown = context.wasLooping(pod, container.name())
                || isCalledCrashing(container, instance)
                || isKilledOften(container, pod, context);
        ContainerStatus.Running running = container.running();
        if (isKnown && running != null && running.since() != null) {
            return !Containers.runsSoundly(container, context);
        }
        if (exit == null
                || !Containers.isShort(exit)
                || mayBeIdle(exit, pod, context)
                || !(isKnown || hasExitedOften(container, pod, context))) {
            return false;
        }
        if (running != null) {
            return (running.since() != null || exit.finished() != null) && !Containers.runsSoundly(container, context);
        }
        // No back-off lasts as long as a sound run, so an older exit is one that nothing is retrying.
        return BETWEEN_TRIES.contains(Containers.waitingReason(container))
                && Containers.isRestarted(container, exit, pod)
                && (exit.finished() == null
                        || !context.moment()
                                .hasSeen(exit.finished().plus(Containers.SOUND_RUN), List.of(ApiResource.PODS)));
    }

    /** A kraftlet may not count restarts, and the Instance's controller sees more of them. A machine that never started is no loop. */
    private static boolean isCalledCrashing(ContainerStatus container, @Nullable Instance instance) {
        Condition ready = instance == null ? null : instance.condition(Condition.READY);
        ContainerStatus.Terminated exit = container.latestExit();
        return ready != null
                && ready.isFalse()
                && ready.reason().equals("InstanceCrashing")
                && (container.restarts() > 0 || container.lastExit() != null)
                && (exit == null || Containers.isShort(exit));
    }

    /** A virtual kubelet may stop an idle instance and start it again at every request. */
    private static boolean mayBeIdle(ContainerStatus.Terminated exit, Pod pod, Context context) {
        return exit.exitCode() == 0 && context.isVirtual(pod.nodeName());
    }

    private static boolean isKilledOften(ContainerStatus container, Pod pod, Context context) {
        ContainerStatus.Terminated exit = container.latestExit();
        return exit != null
                && kills(container, pod, context)
                        .map(Kills::event)
                        .filter(kill -> kill.count() > 1 && (Containers.isShort(exit) || isFrequent(kill)))
                        .isPresent();
    }

    private static boolean isFrequent(Event kill) {
        return kill.firstSeen() != null
                && kill.lastSeen() != null
                && Duration.between(kill.firstSeen(), kill.lastSeen())
                                .dividedBy(kill.count() - 1)
                                .compareTo(Containers.SOUND_RUN.multipliedBy(2))
                        < 0;
    }

    /** The kubelet's word that a probe or a hook has killed the container, unless that was long before its last exit. */
    public static Optional<Kills> kills(ContainerStatus container, Pod pod, Context context) {
        for (Event event : context.events(pod.eventUid())) {
            if (!isOfTheLastExit(event, container)) {
                break;
            }
            Matcher probe = PROBE.matcher(event.message());
            if (event.reason().equals("Killing") && probe.matches()) {
                if (probe.group(1).equals(container.name())) {
                    return Optional.of(new Kills(probe.group(2), event));
                }
            } else if ((event.reason().equals("Killing") || event.reason().equals("FailedPostStartHook"))
                    && isAbout(event, container)) {
                return Optional.of(new Kills("postStart hook", event));
            }
        }
        return Optional.empty();
    }

    /** A busy recorder drops Events for a while, so the last exit need not have one of its own. */
    public static boolean isOfTheLastExit(Event event, ContainerStatus container) {
        ContainerStatus.Terminated exit = container.latestExit();
        return exit == null
                || exit.finished() == null
                || event.lastSeen() == null
                || !event.lastSeen().plus(Containers.SOUND_RUN.multipliedBy(3)).isBefore(exit.finished());
    }

    public static boolean isAbout(Event event, ContainerStatus container) {
        return event.container().isEmpty() || event.container().equals(container.name());
    }

    /**
     * The restart count covers the pod's whole life, so an old pod needs more of them, unless the kubelet's back-off
     * shows that the last exits came in a row.
     */
    public static boolean hasExitedOften(ContainerStatus container, Pod pod, Context context) {
        long hours = Duration.between(requireNonNullElse(pod.schedulingChanged(), context.now()), context.now())
                .toHours();
        if (container.restarts() < FEW || container.restarts() >= Math.min(MANY, hours)) {
            return container.restarts() >= FEW;
        }
        ContainerStatus.Terminated before = container.lastExit();
        ContainerStatus.Running running = container.running();
        ContainerStatus.Terminated ended = container.terminated();
        Instant restarted = running != null ? running.since() : ended == null ? null : ended.started();
        return before != null
                && before.finished() != null
                && restarted != null
                && !restarted.isBefore(before.finished().plus(THIRD_BACK_OFF))
                && !before.reason().equals("Unknown"); // The node was down in between.
    }
}
