package kraftlet.exporter.report;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import kraftlet.exporter.model.Key;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.Text;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * One stuck instance, or the pods of one workload that are stuck for one cause.
 *
 * @param pods the names of the pods; none for an Instance that has no pod
 * @param owner null for a workload
 * @param missingPods how many pods a controller could not create; they have no names
 * @param nodes the nodes that its pods are bound to, that of the oldest first
 * @param evidence the Events that still hold, the decisive one first
 * @param autoscaler null where no autoscaler has spoken
 * @param causedBy what is at fault one level down, such as the runtime's agent
 * @param notes what could not be seen, and would have sharpened it
 * @param diagnosed false while it is in the {@link Report#backlog()}: its cause is then unknown, or from an earlier look
 */
public record Finding(
        String kind,
        Key key,
        List<String> pods,
        @Nullable Owner owner,
        Cause cause,
        Instant since,
        Words words,
        String schedulerMessage,
        List<StepResult> steps,
        Fault fault,
        int missingPods,
        List<String> nodes,
        List<Evidence> evidence,
        @Nullable Autoscaler autoscaler,
        @Nullable Reference causedBy,
        List<String> notes,
        boolean diagnosed) {

    public static final Comparator<Finding> OLDEST_FIRST = Comparator.comparing(Finding::since)
            .thenComparing(Finding::key)
            .thenComparing(Finding::kind)
            .thenComparing(Finding::cause)
            .thenComparing(Finding::subject)
            .thenComparing(Finding::fault);

    /** A finding with its cause's usual fault, and no evidence. */
    public Finding(
            String kind,
            Key key,
            List<String> pods,
            @Nullable Owner owner,
            Cause cause,
            Instant since,
            Words words,
            String schedulerMessage,
            List<StepResult> steps) {
        this(
                kind,
                key,
                pods,
                owner,
                cause,
                since,
                words,
                schedulerMessage,
                steps,
                cause.usualFault(),
                0,
                List.of(),
                List.of(),
                null,
                null,
                List.of(),
                true);
    }

    public enum Subject implements Labelled {
        INSTANCE,
        WORKLOAD
    }

    /** Whose an instance is, in the names that its owner knows. Those after the project are empty if it has none. */
    public record Owner(String runtime, String project, String location, String workload, String upstreamNamespace) {
        public Owner(String runtime, String project) {
            this(runtime, project, "", "", "");
        }

        public boolean hasNamesBeyondProject() {
            return !location.isEmpty() || !workload.isEmpty() || !upstreamNamespace.isEmpty();
        }
    }

    /** Another object, named as its own finding would name it. The namespace of a node is empty. */
    public record Reference(String kind, Key key) {}

    /** The id of the problem that it belongs to. */
    public String problem() {
        return Problem.Signature.of(this).id();
    }

    /** The node of its oldest pod, or empty. */
    public String node() {
        return nodes.isEmpty() ? "" : nodes.get(0);
    }

    /** How many pods it stands for, those that could not be created included. */
    public int podCount() {
        return pods.size() + missingPods;
    }

    public Subject subject() {
        return owner == null ? Subject.WORKLOAD : Subject.INSTANCE;
    }

    /** What stands beside its name: "project orchard" for an instance, "3 pods" for a workload. */
    public String about() {
        return owner == null ? Text.count(podCount(), "pod") : "project " + owner.project();
    }

    /** The sentence for an instance's owner; empty for a workload. */
    public String consumerMessage() {
        return owner == null ? "" : cause.consumerMessage(fault);
    }

    /** The scheduler's words, to show beside the explanation; empty for an unknown cause, whose explanation quotes them. */
    public String schedulerAside() {
        return cause == Cause.UNKNOWN ? "" : schedulerMessage;
    }

    public long durationSeconds(Instant now) {
        return Times.secondsBetween(since, now);
    }
}
