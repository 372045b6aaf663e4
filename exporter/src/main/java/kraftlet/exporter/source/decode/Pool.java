package kraftlet.exporter.source.decode;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets equal values share one copy, which is most of what keeps a large cluster small. It forgets on collision, so
 * its size is fixed whatever passes through.
 */
public final class Pool {
    private final @Nullable Object[] slots = new Object[1 << 15];

    @SuppressWarnings("unchecked") // Equal immutable values stand in for each other.
    public <T> T share(T value) {
        int slot = (value.hashCode() * 0x9E3779B9) >>> 17;
        Object known = slots[slot];
        if (value.equals(known)) {
            return (T) requireNonNull(known);
        }
        slots[slot] = value;
        return value;
    }

    Map<String, String> labels(Map<String, String> labels) {
        Map<String, String> shared = new HashMap<>();
        labels.forEach((key, value) -> shared.put(share(key), share(value)));
        return share(Map.copyOf(shared));
    }
}
