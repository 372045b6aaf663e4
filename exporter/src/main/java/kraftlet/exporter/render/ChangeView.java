package kraftlet.exporter.render;

import java.time.Instant;
import java.util.List;
import kraftlet.exporter.history.Change;
import kraftlet.exporter.model.Text;
import org.jspecify.annotations.Nullable;

/**
 * Something that changed shortly before a problem, and touches its culprit.
 *
 * @param field the label's or the taint's key, or the container
 * @param exact false if it was made at {@code time} or earlier
 */
public record ChangeView(
        Instant time,
        String type,
        String kind,
        @Nullable String namespace,
        String name,
        @Nullable String field,
        @Nullable String before,
        @Nullable String after,
        @Nullable String manager,
        boolean exact,
        String summary) {
    /** What stands over a list of changes. */
    public static final String HEADING = "Changed around then, which may be a coincidence";

    public static List<ChangeView> of(List<Change> changes) {
        return changes.stream().map(ChangeView::of).toList();
    }

    private static ChangeView of(Change change) {
        return new ChangeView(
                change.time(),
                change.type().label(),
                change.object().kind(),
                Views.ifAny(change.object().key().namespace()),
                change.object().name(),
                Views.ifAny(change.name()),
                Views.ifAny(change.before()),
                Views.ifAny(change.after()),
                Views.ifAny(change.manager()),
                change.exact(),
                change.summary());
    }

    /** Such as "2026-09-14T18:59:00Z, 1m before it began: Node a was cordoned (by kubectl)", for a problem that began then. */
    public String line(Instant began) {
        long seconds = began.getEpochSecond() - time.getEpochSecond();
        String gap = Text.duration(Math.abs(seconds)) + (seconds < 0 ? " after" : " before");
        return time + (exact ? "" : " or earlier") + ", " + gap + " it began: " + summary;
    }
}
