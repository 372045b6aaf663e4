package kraftlet.exporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Instance;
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

    public static boolean holds(Container container, @Nullable Instance instance) {
        boolean backsOff = container.reason().equals(Container.BACK_OFF);
        if (container.is(ContainerStatus.Role.INIT)) {
            // Between crashes it runs; its last exit keeps the cause from flapping.
            return backsOff || (container.lastFailed() && !container.isWaiting());
        }
        if (backsOff) {
            // A Job's first retries are what its backoffLimit is for.
            return !container.pod().isControlledBy(ApiResource.JOBS)
                    || container.status().restarts() >= FEW;
        }
        boolean isKnown = container.context().wasLooping(container.pod(), container.name())
                || isCalledCrashing(container, instance)
                || isKilledOften(container);
        ContainerStatus.Running running = container.status().running();
        if (isKnown && running != null && running.since() != null) {
            return !container.runsSoundly();
        }
        if (container.exit() == null
                || !container.ranBriefly()
                || container.mayBeIdle()
                || !(isKnown || hasExitedOften(container))) {
            return false;
        }
        return running != null
                ? (running.since() != null || container.exited() != null) && !container.runsSoundly()
                : BETWEEN_TRIES.contains(container.reason()) && container.isRestarted() && !container.exitedLongAgo();
    }

    /** A kraftlet may not count restarts, and the Instance's controller sees more of them. A machine that never started is no loop. */
    private static boolean isCalledCrashing(Container container, @Nullable Instance instance) {
        Condition ready = instance == null ? null : instance.condition(Condition.READY);
        return ready != null
                && ready.isFalse()
                && ready.reason().equals(InstanceReasons.CRASHING)
                && (container.status().restarts() > 0 || container.status().lastExit() != null)
                && container.ranBriefly();
    }

    /** Twice is enough where the killer is known. A short run that follows a restart is the second in a row. */
    private static boolean isKilledOften(Container container) {
        Event kill = container.exit() == null
                ? null
                : kills(container).map(Kills::event).orElse(null);
        boolean twice = container.status().restarts() + (container.hasEnded() ? 1 : 0) > 1;
        if (kill == null || kill.count() <= 1) {
            return twice && container.ranBriefly() && (kill != null || container.wasOomKilled());
        }
        return container.ranBriefly() || isFrequent(kill);
    }

    private static boolean isFrequent(Event kill) {
        Duration span = Container.SOUND_RUN.multipliedBy(2L * (kill.count() - 1));
        return kill.firstSeen() != null && kill.isBefore(kill.firstSeen().plus(span));
    }

    /** The kubelet's word that a probe or a hook has killed the container, unless that was long before its last exit. */
    public static Optional<Kills> kills(Container container) {
        for (Event event : container
                .events()
                .filter(one -> isOfTheLastExit(one, container))
                .toList()) {
            if (event.reason().equals("Killing") || event.reason().equals("FailedPostStartHook")) {
                Matcher probe = PROBE.matcher(event.message());
                if (!probe.matches()) {
                    return Optional.of(new Kills("postStart hook", event));
                }
                if (probe.group(1).equals(container.name())) {
                    return Optional.of(new Kills(probe.group(2), event));
                }
            }
        }
        return Optional.empty();
    }

    /** A busy recorder drops Events for a while, so the last exit need not have one of its own. */
    public static boolean isOfTheLastExit(Event event, Container container) {
        Instant exited = container.exited();
        return exited == null || !event.isBefore(exited.minus(Container.SOUND_RUN.multipliedBy(3)));
    }

    /**
     * The restart count covers the pod's whole life, so an old pod needs more of them, unless the kubelet's back-off
     * shows that the last exits came in a row.
     */
    public static boolean hasExitedOften(Container container) {
        ContainerStatus status = container.status();
        Instant now = container.context().now();
        long hours = Duration.between(requireNonNullElse(container.pod().schedulingChanged(), now), now)
                .toHours();
        if (status.restarts() < FEW || status.restarts() >= Math.min(MANY, hours)) {
            return status.restarts() >= FEW;
        }
        ContainerStatus.Terminated before = status.lastExit();
        ContainerStatus.Running running = status.running();
        ContainerStatus.Terminated ended = status.terminated();
        Instant restarted = running != null ? running.since() : ended == null ? null : ended.started();
        return before != null
                && before.finished() != null
                && restarted != null
                && !restarted.isBefore(before.finished().plus(THIRD_BACK_OFF))
                && !before.reason().equals("Unknown"); // The node was down in between.
    }
}
