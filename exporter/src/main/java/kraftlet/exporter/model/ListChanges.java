package kraftlet.exporter.model;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How one list of objects became another: some were removed, and others added at the end. That is how a store changes, so
 * a busy cluster's lists differ by little; any other pair differs by more. It compares references, and reads no object.
 */
public final class ListChanges<T> {
    private final List<? extends T> before;
    private final List<? extends T> after;
    private final BitSet removed = new BitSet();
    private final int kept;

    public ListChanges(List<? extends T> before, List<? extends T> after) {
        this.before = before;
        this.after = after;
        // A list's own get is a call for each element, which the quick compiler cannot inline here.
        Object[] old = before.toArray();
        Object[] present = after.toArray();
        int next = 0;
        for (int i = 0; i < old.length; i++) {
            if (next < present.length && old[i] == present[next]) {
                next++;
            } else {
                removed.set(i);
            }
        }
        kept = next;
    }

    /** The position of the first added object. */
    public int kept() {
        return kept;
    }

    public IntStream removedPositions() {
        return removed.stream();
    }

    public List<T> removed() {
        return removed.stream().<T>mapToObj(before::get).toList();
    }

    public List<? extends T> added() {
        return after.subList(kept, after.size());
    }

    /** Copies the kept objects' entries from an array by their old positions into one by their new, and returns that. */
    public <A> A carry(A from, A to) {
        for (int start = removed.nextClearBit(0), filled = 0; filled < kept; ) {
            int end = removed.nextSetBit(start);
            int length = end < 0 ? kept - filled : end - start;
            System.arraycopy(from, start, to, filled, length);
            filled += length;
            start = removed.nextClearBit(start + length);
        }
        return to;
    }
}
