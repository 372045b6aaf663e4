package kraftlet.exporter.history;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import kraftlet.exporter.model.Labelled;
import kraftlet.exporter.model.ObjectRef;
import kraftlet.exporter.model.Text;

/**
 * One thing that changed in the cluster. Beside a problem it is a coincidence, and never known to be the cause.
 *
 * @param name the label's or the taint's key, or the container; empty for the other types
 * @param before empty if there was no value, or if it is not known
 * @param after empty if there is no value
 * @param manager the field manager that wrote it; empty if it is not known
 * @param exact false if it was made at {@code time} or earlier: an object keeps one time for all that a manager wrote
 */
public record Change(
        Instant time,
        ObjectRef object,
        Type type,
        String name,
        String before,
        String after,
        String manager,
        boolean exact) {
    public static final Comparator<Change> MOST_TELLING_FIRST =
            Comparator.comparing(Change::type).thenComparing(Change::time, Comparator.reverseOrder());

    /** What somebody did comes before what follows from it. */
    public enum Type implements Labelled {
        AGENT_IMAGE,
        IMAGE,
        TAINT,
        CORDON,
        LABEL,
        NODE_REMOVED,
        REBOOT,
        READINESS,
        NODE_ADDED
    }

    public Change {
        time = time.truncatedTo(ChronoUnit.SECONDS);
        name = Text.clip(name, 320);
        before = Text.clip(before, 256);
        after = Text.clip(after, 256);
        manager = Text.clip(manager, 128);
    }

    /** A clause with no time, such as "Node a got the taint maintenance:NoSchedule (by kubectl-taint)". */
    public String summary() {
        return what() + (manager.isEmpty() ? "" : " (by " + manager + ")");
    }

    private String what() {
        return switch (type) {
            case AGENT_IMAGE -> "the agent " + object + newImage();
            case IMAGE -> object + newImage();
            case TAINT -> object + (after.isEmpty() ? " lost the taint " + before : " got the taint " + after);
            case CORDON -> object + (Boolean.parseBoolean(after) ? " was cordoned" : " was uncordoned");
            case LABEL ->
                object
                        + (after.isEmpty() ? " lost the label " + before : " got the label " + after)
                        + (after.isEmpty() || before.isEmpty() ? "" : " in place of " + before);
            case NODE_REMOVED -> object + " was removed";
            case REBOOT -> object + " rebooted";
            case READINESS -> object + " became " + after;
            case NODE_ADDED -> object + " joined";
        };
    }

    private String newImage() {
        return before.isEmpty() ? " got the image " + after : " went from image " + before + " to " + after;
    }
}
