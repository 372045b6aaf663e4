package kraftlet.exporter.diagnosis.rules;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kraftlet.exporter.diagnosis.subjects.Observation;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.ContainerStatus.Terminated;
import kraftlet.exporter.model.Event;
import kraftlet.exporter.model.Launch;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.model.Quantity;
import kraftlet.exporter.model.Resources;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.wording.Phrases;
import org.jspecify.annotations.Nullable;

/** One container of a pod, and what the rules ask about it. */
public record Container(ContainerStatus status, Pod pod, Context context) {
    /** The kubelet forgets a container's back-off after a run of this length, and so does the diagnosis. */
    public static final Duration SOUND_RUN = Duration.ofMinutes(10);

    public static final String BACK_OFF = "CrashLoopBackOff";
    private static final Pattern ERROR = Pattern.compile("Err|BackOff|Invalid|Fail|Unavailable");

    public String name() {
        return status.name();
    }

    public boolean is(ContainerStatus.Role role) {
        return status.role() == role;
    }

    public Launch.@Nullable Container spec() {
        return pod.spec().launch().container(name());
    }

    /** The present exit, or else the previous one. */
    public @Nullable Terminated exit() {
        return status.latestExit();
    }

    public @Nullable Instant exited() {
        Terminated exit = exit();
        return exit == null ? null : exit.finished();
    }

    /** What it waits on, or empty. */
    public String reason() {
        return status.waitingReason();
    }

    public boolean isWaiting() {
        return status.waiting() != null;
    }

    public boolean isRunning() {
        return status.running() != null;
    }

    public boolean hasEnded() {
        return status.terminated() != null;
    }

    public boolean lastFailed() {
        Terminated exit = exit();
        return exit != null && exit.exitCode() != 0;
    }

    public boolean lastEndedFor(String reason) {
        Terminated exit = exit();
        return exit != null && exit.reason().equals(reason);
    }

    public boolean wasOomKilled() {
        return lastEndedFor("OOMKilled");
    }

    public boolean waitsOnError() {
        return isWaiting() && ERROR.matcher(reason()).find();
    }

    /** A kraftlet reports a failed pull as a terminated container. On a real node those words are the container's own. */
    public boolean hasFailedPull() {
        Terminated exit = status.terminated();
        return exit != null
                && PullError.isKraftlets(exit.message())
                && (context.isVirtual(pod.nodeName()) || context.index().node(pod.nodeName()) == null);
    }

    /** Whether it has run for {@link #SOUND_RUN}. If it will have, the report expires then. */
    public boolean runsSoundly() {
        ContainerStatus.Running running = status.running();
        Instant since = running == null ? null : running.since() != null ? running.since() : exited();
        return since != null && context.hasLasted(since, SOUND_RUN);
    }

    /** Whether its last run, if it had one, ended within {@link #SOUND_RUN}. One that never started began in 1970, or never. */
    public boolean ranBriefly() {
        Terminated run = exit();
        return run == null
                || run.started() == null
                || run.finished() == null
                || run.started().getEpochSecond() <= 0
                || run.finished().isBefore(run.started().plus(SOUND_RUN));
    }

    /** No back-off lasts as long as a sound run, so an older exit is one that nothing is retrying. */
    public boolean exitedLongAgo() {
        Instant exited = exited();
        return exited != null && context.hasLasted(exited, SOUND_RUN);
    }

    /** Whether its node starts it again after its last exit, by its own restartPolicy or else the pod's. */
    public boolean isRestarted() {
        Launch.Container spec = spec();
        return switch (requireNonNullElse(
                spec == null ? null : spec.restartPolicy(), pod.spec().restartPolicy())) {
            case ALWAYS -> !is(ContainerStatus.Role.INIT) || lastFailed();
            case ON_FAILURE -> lastFailed();
            case NEVER -> false;
        };
    }

    /** A virtual kubelet may stop an idle instance and start it again at every request. */
    public boolean mayBeIdle() {
        return !lastFailed() && context.isVirtual(pod.nodeName());
    }

    /** The pod's Events that are about this container, or about none. */
    public Stream<Event> events() {
        return context.events(pod)
                .filter(event ->
                        event.container().isEmpty() || event.container().equals(name()));
    }

    /** When it stopped serving, for one that waits on an error. */
    public Instant failingSince(Observation.OfPod seen) {
        Instant down = seen.downSince();
        Instant exited = pod.phase() == Pod.Phase.PENDING ? null : exited();
        if (down == null) {
            return requireNonNullElse(exited, seen.since());
        }
        // A pod can fail its readiness probe for days and still run.
        return exited == null || ranBriefly() ? down : Times.later(down, exited);
    }

    public String title() {
        return switch (status.role()) {
            case INIT -> "Init container " + name();
            case SIDECAR -> "Sidecar container " + name();
            case MAIN -> "Container " + name();
        };
    }

    /** The command that shows its log. */
    public String logs() {
        return Phrases.command("kubectl", "logs", "-n", pod.namespace(), pod.name(), "-c", name());
    }

    /** "exit code 137 (OOMKilled)". */
    public static String describe(Terminated exit) {
        return "exit code " + exit.exitCode() + (exit.reason().isEmpty() ? "" : " (" + exit.reason() + ")");
    }

    /** As its owner would have written it, such as "32Mi" or "2500m"; empty if it has none. */
    public static String memoryLimit(Launch.@Nullable Container spec) {
        BigDecimal bytes = spec == null ? null : spec.memoryLimit();
        if (bytes == null) {
            return "";
        }
        return bytes.stripTrailingZeros().scale() > 0
                ? bytes.scaleByPowerOfTen(3).toBigInteger() + "m"
                : Quantity.format(Resources.MEMORY, bytes.longValue());
    }

    /** How it last ended, as a sentence after a space; empty if it never has. An OOM kill comes with the limit. */
    public String lastExit() {
        Terminated exit = exit();
        String limit = memoryLimit(spec());
        String oom = limit.isEmpty() ? ", and has no memory limit of its own" : " at its memory limit of " + limit;
        return exit == null ? "" : " It last ended with " + describe(exit) + (wasOomKilled() ? oom : "") + ".";
    }
}
