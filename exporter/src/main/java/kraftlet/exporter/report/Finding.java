package kraftlet.exporter.report;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * One stuck instance, or the pods of one workload that are stuck for one cause.
 *
 * @param tenancy null for a workload
 * @param state unschedulable or stranded
 */
public record Finding(
        ObjectRef ref,
        @Nullable Tenancy tenancy,
        Cause cause,
        InstanceState state,
        Words words,
        Blame blame,
        Clocks clocks,
        Replicas replicas,
        Grounds grounds) {
    public static final Comparator<Finding> OLDEST_FIRST = Comparator.comparing(Finding::since)
            .thenComparing(Finding::key)
            .thenComparing(Finding::kind)
            .thenComparing(Finding::cause)
            .thenComparing(Finding::subject)
            .thenComparing(Finding::fault);

    /**
     * Whose fault it is.
     *
     * @param reason why, in one sentence for the operator
     * @param consumerMessage a fixed sentence for an instance's owner, which names no node and no other tenant; empty for a workload
     */
    public record Blame(Fault fault, String reason, String consumerMessage) {}

    /**
     * The two clocks of its episode.
     *
     * @param since how long the owner has waited
     * @param faultSince how long the present fault is known to have held; pages run on this
     * @param wasRunning whether the episode began with something that ran going down, and not with a first start
     */
    public record Clocks(Instant since, Instant faultSince, boolean wasRunning) {}

    /**
     * The pods that it stands for.
     *
     * @param pods their names; none for an Instance that has no pod
     * @param missing how many pods, or Instances, were never made; they have no names
     * @param nodes the nodes that its pods are bound to, that of the oldest first
     * @param wanted how many replicas the whole workload wants
     * @param ready how many of them run
     */
    public record Replicas(List<String> pods, int missing, List<String> nodes, int wanted, int ready) {}

    /**
     * What the diagnosis rests on.
     *
     * @param evidence the Events that still hold, the decisive one first
     * @param autoscaler null where no autoscaler has spoken
     * @param causedBy what is at fault one level down, such as the runtime's agent or a node
     * @param notes what could not be seen, and would have sharpened it
     * @param diagnosed false while it is in the {@link Report#backlog()}: its cause is then unknown, or from an earlier look
     */
    public record Grounds(
            String schedulerMessage,
            List<StepResult> steps,
            List<Evidence> evidence,
            @Nullable Autoscaler autoscaler,
            @Nullable ObjectRef causedBy,
            List<String> notes,
            boolean diagnosed) {}

    public String kind() {
        return ref.kind();
    }

    public Key key() {
        return ref.key();
    }

    public Fault fault() {
        return blame.fault;
    }

    public Instant since() {
        return clocks.since;
    }

    public List<String> pods() {
        return replicas.pods;
    }

    /** The id of the problem that it belongs to. */
    public String problem() {
        return Problem.Signature.of(this).id();
    }

    /** The node of its oldest pod, or empty. */
    public String node() {
        return replicas.nodes.isEmpty() ? "" : replicas.nodes.get(0);
    }

    /** How many pods it stands for, those that could not be created included. */
    public int podCount() {
        return replicas.pods.size() + replicas.missing;
    }

    public SubjectType subject() {
        return tenancy == null ? SubjectType.WORKLOAD : SubjectType.INSTANCE;
    }

    /** What stands beside its name: "project orchard" for an instance, "3 pods" for a workload. */
    public String about() {
        return tenancy == null ? Text.count(podCount(), "pod") : "project " + tenancy.project();
    }

    /** The scheduler's words, to show beside the explanation; empty for an unknown cause, whose explanation quotes them. */
    public String schedulerAside() {
        return cause == Cause.UNKNOWN ? "" : grounds.schedulerMessage;
    }

    public long durationSeconds(Instant now) {
        return Times.secondsBetween(clocks.since, now);
    }

    public long faultSeconds(Instant now) {
        return Times.secondsBetween(clocks.faultSince, now);
    }
}
