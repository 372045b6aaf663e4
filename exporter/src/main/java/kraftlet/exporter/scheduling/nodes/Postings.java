package kraftlet.exporter.scheduling.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ascending positions of the items that share something. Filled by one thread, then only read. */
public final class Postings {
    public static final Postings NONE = new Postings();

    /** Below this many positions, setting bits one by one is as fast as combining whole words. */
    private static final int FEW = 64;

    private int[] positions = new int[1];
    private int size;
    private volatile @Nullable BitSet dense;

    public static <K> void add(Map<K, Postings> index, K key, int position) {
        index.computeIfAbsent(key, unused -> new Postings()).add(position);
    }

    public void add(int position) {
        if (size == positions.length) {
            positions = Arrays.copyOf(positions, size * 2);
        }
        positions[size++] = position;
    }

    public int size() {
        return size;
    }

    public int get(int i) {
        return positions[i];
    }

    public void setIn(BitSet bits) {
        if (isDense()) {
            bits.or(dense());
        } else {
            setEach(bits);
        }
    }

    public void clearIn(BitSet bits) {
        if (isDense()) {
            bits.andNot(dense());
        } else {
            for (int i = 0; i < size; i++) {
                bits.clear(positions[i]);
            }
        }
    }

    private void setEach(BitSet bits) {
        for (int i = size - 1; i >= 0; i--) {
            bits.set(positions[i]);
        }
    }

    /** Whether a bit set of them is no larger than the list. */
    private boolean isDense() {
        return size > FEW && size > positions[size - 1] / Integer.SIZE;
    }

    private BitSet dense() {
        BitSet bits = dense;
        if (bits == null) {
            bits = new BitSet();
            setEach(bits);
            dense = bits;
        }
        return bits;
    }
}
