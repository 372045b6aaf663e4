package kraftlet.exporter.source.decode;

import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import kraftlet.exporter.model.Immutable;
import org.jspecify.annotations.Nullable;

/**
 * Lets equal values share one copy, which is most of what keeps a large cluster small. It forgets on collision and holds
 * its values weakly, so its size is fixed whatever passes through.
 */
public final class Pool {
    private final @Nullable WeakReference<?>[] slots = new WeakReference<?>[1 << 15];

    /** Times have slots of their own. Most are rare, and would push the values that replicas share out of the others. */
    private final @Nullable Instant[] times = new Instant[1 << 10];

    private final Memo memo = new Memo();

    public Memo memo() {
        return memo;
    }

    public <T> T share(T value) {
        return share(value, UnaryOperator.identity());
    }

    /** Only for a value that is new does it make the copy to keep, which must be equal and immutable. */
    @SuppressWarnings("unchecked") // Equal immutable values stand in for each other.
    public <T> T share(T value, UnaryOperator<T> copy) {
        int slot = (value.hashCode() * 0x9E3779B9) >>> 17;
        WeakReference<?> reference = slots[slot];
        Object known = reference == null ? null : reference.get();
        if (known != null && value.equals(known)) {
            return (T) known;
        }
        T kept = copy.apply(value);
        slots[slot] = new WeakReference<>(kept);
        return kept;
    }

    public @Nullable Instant time(@Nullable Instant time) {
        if (time == null) {
            return null;
        }
        int slot = (int) time.getEpochSecond() & (times.length - 1);
        Instant known = times[slot];
        if (time.equals(known)) {
            return known;
        }
        times[slot] = time;
        return time;
    }

    public Map<String, String> labels(Map<String, String> labels) {
        return share(labels, this::ownLabels);
    }

    /** For labels that no other object has as a whole. */
    public Map<String, String> ownLabels(Map<String, String> labels) {
        Map<String, String> shared = new HashMap<>();
        labels.forEach((key, value) -> shared.put(share(key), share(value)));
        return Immutable.map(shared);
    }
}
