package kraftlet.exporter.source.kinds;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.Condition;
import kraftlet.exporter.model.ContainerStatus;
import kraftlet.exporter.model.ContainerStatus.Role;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodStatus;
import kraftlet.exporter.model.PullError;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.source.decode.Fields;
import kraftlet.exporter.source.decode.Pool;
import kraftlet.exporter.source.decode.Schema;
import org.jspecify.annotations.Nullable;

/** Decodes what the scheduler and the kubelet report of one pod. */
final class PodStatusDecoder {
    private static final Schema STATE = Schema.EMPTY
            .object(1, "waiting", Schema.EMPTY.text(1, "reason").text(2, "message"))
            .object(2, "running", Schema.EMPTY.time(1, "startedAt"))
            .object(
                    3,
                    "terminated",
                    Schema.EMPTY
                            .integer(1, "exitCode")
                            .text(3, "reason")
                            .text(4, "message")
                            .time(5, "startedAt")
                            .time(6, "finishedAt"));
    private static final Schema CONTAINER = Schema.EMPTY
            .text(1, "name")
            .object(2, "state", STATE)
            .object(3, "lastState", STATE)
            .flag(4, "ready")
            .integer(5, "restartCount")
            .flag(9, "started");
    static final Schema SCHEMA = Schema.EMPTY
            .text(1, "phase")
            .objects(2, "conditions", Metadata.CONDITION)
            .text(3, "message")
            .text(4, "reason")
            .time(7, "startTime")
            .objects(8, "containerStatuses", CONTAINER)
            .objects(10, "initContainerStatuses", CONTAINER)
            .text(11, "nominatedNodeName");

    private static final int MOST_CONDITIONS = 8;

    /** The reasons of an exit whose message is the runtime's or the kubelet's, because the container never ran. */
    private static final Set<String> NEVER_RAN = Set.of("StartError", "ContainerCannotRun", "ContainerStatusUnknown");

    private final Fields status;
    private final Pool pool;
    private final boolean bound;
    private final @Nullable Instant created;

    /** How far the node's clock is known to be behind: it cannot have accepted the pod before the pod was made. */
    private final Duration lag;

    private final List<Fields> conditions;
    private final List<ContainerStatus> containers = new ArrayList<>();

    /** Takes when the API server made the pod; null for a static pod, which may have run before that. */
    PodStatusDecoder(Fields spec, Fields status, @Nullable Instant created, Pool pool) {
        bound = !spec.text("nodeName").isEmpty();
        this.created = bound ? created : null;
        Instant accepted = status.time("startTime");
        lag = created != null && accepted != null && accepted.isBefore(created)
                ? Duration.between(accepted, created)
                : Duration.ZERO;
        this.status = status;
        this.pool = pool;
        conditions = status.objects("conditions");
        if (status.has("initContainerStatuses")) {
            Set<String> sidecars = new HashSet<>();
            for (Fields container : spec.objects("initContainers")) {
                if (RequestsDecoder.isSidecar(container)) {
                    sidecars.add(container.text("name"));
                }
            }
            for (Fields container : status.objects("initContainerStatuses")) {
                containers.add(
                        container(container, sidecars.contains(container.text("name")) ? Role.SIDECAR : Role.INIT));
            }
        }
        for (Fields container : status.objects("containerStatuses")) {
            containers.add(container(container, Role.MAIN));
        }
    }

    private Pod.Phase phase() {
        return switch (status.text("phase", "Pending")) {
            case "Pending" -> Pod.Phase.PENDING;
            case "Running" -> Pod.Phase.RUNNING;
            case "Succeeded" -> Pod.Phase.SUCCEEDED;
            case "Failed" -> Pod.Phase.FAILED;
            default -> Pod.Phase.UNKNOWN;
        };
    }

    private Pod.@Nullable Scheduled scheduled() {
        Fields condition = Metadata.find(conditions, "PodScheduled");
        if (condition == null) {
            return null;
        }
        return new Pod.Scheduled(
                Metadata.isTrue(condition),
                Metadata.reason(condition, pool),
                Metadata.message(condition.text("message"), pool),
                pool.time(condition.time("lastTransitionTime")));
    }

    /** Of a pod that runs without trouble it keeps little, so that most of its updates change nothing. */
    PodStatus status() {
        boolean quiet = isUntroubled();
        if (quiet) {
            containers.removeIf(container -> container.role() == Role.INIT);
        }
        List<Condition> kept = new ArrayList<>();
        for (Fields condition : conditions) {
            if (kept.size() < MOST_CONDITIONS && isKept(condition, quiet)) {
                Condition read = Metadata.condition(condition, pool);
                kept.add(new Condition(
                        read.type(), read.status(), read.reason(), read.message(), corrected(read.changed())));
            }
        }
        PodStatus.Full whole = new PodStatus.Full(
                phase(),
                scheduled(),
                quiet ? "" : Metadata.reason(status, pool),
                quiet || !hasTellingMessage() ? "" : Metadata.message(status.text("message"), pool),
                status.text("nominatedNodeName"),
                List.copyOf(kept),
                List.copyOf(containers));
        // Containers have times of their own, so their status would only push shared values out of the pool.
        return containers.isEmpty() ? pool.share(whole) : PodStatus.Untroubled.orElse(whole, pool::share);
    }

    /** Without a reason, only a provider's message about a start or an end explains anything. */
    private boolean hasTellingMessage() {
        return !status.text("reason").isEmpty()
                || (phase() != Pod.Phase.RUNNING && (bound || phase() != Pod.Phase.PENDING));
    }

    private static boolean isKept(Fields condition, boolean quiet) {
        return switch (condition.text("type")) {
            case "DisruptionTarget" -> true;
            case "Ready", "PodReadyToStartContainers" -> !quiet;
            case "PodScheduled", "Initialized", "ContainersReady" -> false;
            default -> !quiet && Metadata.status(condition) == Condition.Status.FALSE;
        };
    }

    private boolean isUntroubled() {
        for (ContainerStatus container : containers) {
            if (container.role() != Role.INIT && (container.restarts() > 0 || container.running() == null)) {
                return false;
            }
        }
        Fields ready = Metadata.find(conditions, Condition.READY);
        return phase() == Pod.Phase.RUNNING && !containers.isEmpty() && (ready == null || Metadata.isTrue(ready));
    }

    private ContainerStatus container(Fields container, Role role) {
        Fields state = container.object("state");
        Fields last = container.object("lastState");
        return new ContainerStatus(
                pool.share(container.text("name")),
                role,
                // Providers that know no startup probe leave the field out.
                container.has("started") ? container.flag("started") : state.has("running"),
                container.flag("ready"),
                container.integer("restartCount", 0),
                state(state),
                last.has("terminated") ? terminated(last.object("terminated")) : null);
    }

    private ContainerStatus.@Nullable State state(Fields state) {
        if (state.has("waiting")) {
            Fields waiting = state.object("waiting");
            String reason = Metadata.reason(waiting, pool);
            // A failed hook's message holds its command and its output.
            return new ContainerStatus.Waiting(
                    reason, reason.endsWith("HookError") ? "" : Metadata.message(waiting.text("message"), pool));
        }
        if (state.has("terminated")) {
            return terminated(state.object("terminated"));
        }
        return state.has("running")
                ? new ContainerStatus.Running(corrected(state.object("running").time("startedAt")))
                : null;
    }

    private ContainerStatus.Terminated terminated(Fields exit) {
        String reason = Metadata.reason(exit, pool);
        String message = exit.text("message");
        Instant started = corrected(exit.time("startedAt"));
        boolean neverRan = started == null || NEVER_RAN.contains(reason);
        return new ContainerStatus.Terminated(
                exit.integer("exitCode", 0),
                reason,
                neverRan ? Metadata.message(message, pool) : failedPull(message),
                started,
                corrected(exit.time("finishedAt")));
    }

    /**
     * A container that ran leaves its own output as the message, and a kraftlet reports a failed pull in the same place.
     * Nothing tells the two apart for certain, so only the fixed phrases of a pull's errors are kept.
     */
    private String failedPull(String message) {
        return phase() != Pod.Phase.RUNNING && PullError.isKraftlets(message)
                ? pool.share(PullError.knownPhrases(message))
                : "";
    }

    /** A time by the node's clock. None counts from before the pod was made. */
    private @Nullable Instant corrected(@Nullable Instant time) {
        return pool.time(time == null || created == null ? time : Times.later(time.plus(lag), created));
    }
}
