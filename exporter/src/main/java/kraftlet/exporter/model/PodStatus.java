package kraftlet.exporter.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What is kept of a pod's status. */
public sealed interface PodStatus {
    Pod.Phase phase();

    Pod.@Nullable Scheduled scheduled();

    String reason();

    String message();

    /** The node that a preemption is clearing for it, or empty. */
    String nominatedNode();

    /**
     * Ready, PodReadyToStartContainers, DisruptionTarget, and a few of other components' that are False. A pod that is
     * Ready and has never restarted keeps only DisruptionTarget, to save memory.
     */
    List<Condition> conditions();

    /** Init containers first. */
    List<ContainerStatus> containers();

    default @Nullable Condition condition(String type) {
        return Condition.find(conditions(), type);
    }

    /** Its reason and its message, or whichever it has. */
    default String quoted() {
        return reason().isEmpty() || message().isEmpty() ? reason() + message() : reason() + ": " + message();
    }

    record Full(
            Pod.Phase phase,
            Pod.@Nullable Scheduled scheduled,
            String reason,
            String message,
            String nominatedNode,
            List<Condition> conditions,
            List<ContainerStatus> containers)
            implements PodStatus {
        public static final Full NONE = new Full(Pod.Phase.PENDING, null, "", "", "", List.of(), List.of());
    }

    /**
     * That of a pod which is Ready, and has nothing else to tell. Most pods are so, and replicas share their lists.
     *
     * @param bound when it was scheduled
     * @param delay how many seconds later its first container started
     */
    record Untroubled(Instant bound, int delay, List<Started> started) implements PodStatus {
        /** A container that is ready, and has run since so many seconds after the first. */
        public record Started(String name, ContainerStatus.Role role, long seconds) {
            // Written out, since the quick compiler does not inline a record's own, and each pod that is read calls
            // both.
            @Override
            public boolean equals(@Nullable Object other) {
                return other instanceof Started one
                        && seconds == one.seconds
                        && role == one.role
                        && name.equals(one.name);
            }

            @Override
            public int hashCode() {
                return 31 * name.hashCode() + (int) seconds;
            }
        }

        /** The same status in this form, if that loses nothing. */
        public static PodStatus orElse(Full full, UnaryOperator<List<Started>> share) {
            Pod.Scheduled scheduled = full.scheduled;
            Instant bound = scheduled == null ? null : scheduled.changed();
            if (scheduled == null
                    || bound == null
                    || !scheduled.done()
                    || full.phase != Pod.Phase.RUNNING
                    || !full.conditions.isEmpty()
                    || !(scheduled.reason().isEmpty() && scheduled.message().isEmpty())
                    || !(full.quoted().isEmpty() && full.nominatedNode.isEmpty())) {
                return full;
            }
            List<Started> started = new ArrayList<>(full.containers.size());
            int delay = 0;
            for (ContainerStatus one : full.containers) {
                Instant since = one.state() instanceof ContainerStatus.Running running ? running.since() : null;
                if (since == null
                        || since.getNano() != bound.getNano()
                        || !one.started()
                        || !one.ready()
                        || one.restarts() != 0
                        || one.lastExit() != null) {
                    return full;
                }
                long seconds = since.getEpochSecond() - bound.getEpochSecond();
                delay = started.isEmpty() ? (int) seconds : delay;
                started.add(new Started(one.name(), one.role(), seconds - delay));
            }
            return new Untroubled(bound, delay, share.apply(List.copyOf(started)));
        }

        @Override
        public Pod.Phase phase() {
            return Pod.Phase.RUNNING;
        }

        @Override
        public Pod.Scheduled scheduled() {
            return new Pod.Scheduled(true, "", "", bound);
        }

        @Override
        public String reason() {
            return "";
        }

        @Override
        public String message() {
            return "";
        }

        @Override
        public String nominatedNode() {
            return "";
        }

        @Override
        public List<Condition> conditions() {
            return List.of();
        }

        @Override
        public List<ContainerStatus> containers() {
            List<ContainerStatus> containers = new ArrayList<>(started.size());
            for (Started one : started) {
                ContainerStatus.Running running = new ContainerStatus.Running(bound.plusSeconds(delay + one.seconds));
                containers.add(new ContainerStatus(one.name, one.role, true, true, 0, running, null));
            }
            return containers;
        }
    }
}
