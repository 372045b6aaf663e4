package kraftlet.exporter.history;

import java.time.Duration;
import java.time.Instant;
import kraftlet.exporter.model.FieldOwner;
import kraftlet.exporter.model.ObjectRef;
import org.jspecify.annotations.Nullable;

/** The time between two snapshots, in which whatever differs between them was done. */
record Interval(Instant from, Instant to) {
    /** Allows for a late watch and for other clocks. A longer interval means that the view was interrupted. */
    private static final Duration SLACK = Duration.ofSeconds(30);

    /** When a change was made, and by whom. If the time is not exact, it is the latest possible. */
    record Stamp(Instant time, String manager, boolean exact) {
        /** From an object alone; null if it does not say. */
        static @Nullable Stamp told(@Nullable Instant stated, @Nullable FieldOwner owner) {
            if (stated != null) {
                return new Stamp(stated, owner == null ? "" : owner.manager(), true);
            }
            return owner == null ? null : new Stamp(owner.time(), owner.manager(), false);
        }

        Change on(ObjectRef object, Change.Type type, String name, String before, String after) {
            return new Change(time, object, type, name, before, after, manager, exact);
        }
    }

    /** The object's own word counts only if it falls in this interval: an older one is about an older write. */
    Stamp stamp(@Nullable Instant stated, @Nullable FieldOwner owner) {
        boolean brief = !to.isAfter(from.plus(SLACK));
        if (owner != null && holds(owner.time())) {
            return new Stamp(owner.time(), owner.manager(), brief);
        }
        return stated != null && holds(stated) ? new Stamp(stated, "", true) : new Stamp(to, "", brief);
    }

    private boolean holds(Instant time) {
        return !time.isBefore(from.minus(SLACK)) && !time.isAfter(to.plus(SLACK));
    }
}
