package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import kraftlet.exporter.model.Inventory;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.Times;
import kraftlet.exporter.model.Uid;
import kraftlet.exporter.report.Report;
import org.jspecify.annotations.Nullable;

/**
 * Shares a diagnosis' budget among namespaces. The one that has cost least goes next, so that a flood of costly pods
 * delays only its own namespace; within one, the pod that has waited longest goes first. A turn takes in the replicas
 * that follow, which reuse the first one's answer. Were they left for a later diagnosis, it would be made again.
 */
final class NarrowingQueue {
    /**
     * What the queue keeps between diagnoses.
     *
     * @param round counts the diagnoses
     * @param changed the round in which the objects last changed; a pod narrowed since then is up to date
     */
    record State(@Nullable Inventory inventory, long round, long changed, Map<Key, Turn> turns) {
        static final State EMPTY = new State(null, 0, 0, Map.of());
    }

    /**
     * A pod's place in the queue.
     *
     * @param round in which it was last narrowed, or 0
     * @param overdue since when it has been in the backlog
     */
    record Turn(Uid uid, long round, @Nullable Instant overdue) {}

    private record Job(Pod pod, Turn turn, Runnable narrow, Runnable putOff) {}

    private static final class Lane {
        final List<Job> jobs = new ArrayList<>();
        int next;
        long spent;

        boolean isNextAReplicaOf(Pod pod) {
            return next < jobs.size() && jobs.get(next).pod.workload().equals(pod.workload());
        }
    }

    private static final Comparator<Job> LONGEST_WAITING = Comparator.comparingLong(job -> job.turn.round);

    private final State before;
    private final Inventory inventory;
    private final Instant now;
    private final Diagnosis.Budget budget;
    private final long round;
    private final long changed;
    private final Map<String, Lane> lanes = new HashMap<>();
    private final Map<Key, Turn> turns = new HashMap<>();
    private Report.Backlog backlog = Report.Backlog.NONE;

    @SuppressWarnings("ReferenceEquality") // A source keeps its inventory while nothing changes.
    NarrowingQueue(State before, Inventory inventory, Instant now, Diagnosis.Budget budget) {
        this.before = before;
        this.inventory = inventory;
        this.now = now;
        this.budget = budget;
        this.round = before.round + 1;
        this.changed = before.inventory == inventory ? before.changed : round;
    }

    /** Exactly one of the two is called, by {@link #run}. */
    void add(Pod pod, Runnable narrow, Runnable putOff) {
        Turn turn = before.turns.get(pod.key());
        lanes.computeIfAbsent(pod.namespace(), unused -> new Lane())
                .jobs
                .add(new Job(
                        pod,
                        turn != null && turn.uid.equals(pod.uid()) ? turn : new Turn(pod.uid(), 0, null),
                        narrow,
                        putOff));
    }

    void run() {
        Queue<Lane> queue = new PriorityQueue<>(Comparator.comparingLong((Lane lane) -> lane.spent)
                .thenComparing(lane -> lane.jobs.get(lane.next), LONGEST_WAITING));
        for (Lane lane : lanes.values()) {
            lane.jobs.sort(
                    LONGEST_WAITING.thenComparing(job -> job.pod.workload().name()));
            queue.add(lane);
        }
        long start = budget.nanos().getAsLong();
        long time = start;
        while (!queue.isEmpty() && time - start <= budget.limit().toNanos()) {
            Lane lane = queue.remove();
            long began = time;
            Pod first = lane.jobs.get(lane.next).pod;
            time = narrowNext(lane);
            // Replicas can differ, so together they get only as long as the first one took.
            long until = Math.min(2 * time - began, start + budget.limit().toNanos());
            while (time <= until && lane.isNextAReplicaOf(first)) {
                time = narrowNext(lane);
            }
            lane.spent += time - began;
            if (lane.next < lane.jobs.size()) {
                queue.add(lane);
            }
        }
        queue.forEach(lane -> lane.jobs.subList(lane.next, lane.jobs.size()).forEach(this::putOff));
    }

    /** Returns the budget's time afterwards. */
    private long narrowNext(Lane lane) {
        Job job = lane.jobs.get(lane.next++);
        job.narrow.run();
        turns.put(job.pod.key(), new Turn(job.pod.uid(), round, null));
        return budget.nanos().getAsLong();
    }

    private void putOff(Job job) {
        Turn turn = job.turn;
        if (turn.round < changed) {
            Instant overdue = requireNonNullElse(turn.overdue, now);
            turn = new Turn(turn.uid, turn.round, overdue);
            backlog = new Report.Backlog(backlog.pods() + 1, Times.earlier(backlog.since(), overdue));
        }
        turns.put(job.pod.key(), turn);
        job.putOff.run();
    }

    /** Whether the pod was put off, and what is known of it is older than the objects. */
    boolean isOverdue(Key pod) {
        Turn turn = turns.get(pod);
        return turn != null && turn.overdue != null;
    }

    Report.Backlog backlog() {
        return backlog;
    }

    State state() {
        return new State(inventory, round, changed, turns);
    }
}
