package kraftlet.exporter.diagnosis.subjects;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.model.Times;
import org.jspecify.annotations.Nullable;

/** The time of one diagnosis. It notes each time to come that it is asked about, since the answer changes then. */
public final class Moment {
    private final Snapshot snapshot;
    private final Instant now;
    private final Duration grace;
    private final @Nullable Instant previous;
    private Instant validUntil = Instant.MAX;

    /** Takes the time of the previous diagnosis, if there was one. */
    public Moment(Snapshot snapshot, Instant now, Duration grace, @Nullable Instant previous) {
        this.snapshot = snapshot;
        this.now = now;
        this.grace = grace;
        this.previous = previous;
    }

    public Instant now() {
        return now;
    }

    public Duration grace() {
        return grace;
    }

    /** Whether nothing has been watched yet: a dump, a single list, or a start. */
    public boolean isFirstLook() {
        return previous == null;
    }

    /** When something that has just been noticed happened: at the object's own time, on which replicas agree, if that is new. */
    public Instant noticed(Instant recorded) {
        return previous != null && recorded.isAfter(previous) ? recorded : now;
    }

    /** Whether the grace has run out. Time during which one of these views was stale does not count. */
    public boolean isPastGrace(Instant since, List<ApiResource> views) {
        return hasSeen(since.plus(grace), views);
    }

    /** Whether these views were still following the cluster at that time. */
    public boolean hasSeen(Instant time, List<ApiResource> views) {
        if (time.isAfter(now)) {
            validUntil = Times.earlier(validUntil, time);
        }
        return !time.isAfter(snapshot.seenUntil(now, views));
    }

    public boolean hasPassed(Instant time) {
        return hasSeen(time, List.of());
    }

    /** When the same objects may first give another report. */
    public Instant validUntil() {
        return validUntil;
    }
}
