package kraftlet.exporter.scheduling.nodes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The first few of some things, and how many there are in all. It keeps a culprit small however large the cluster is. */
public record Sample<T>(List<T> first, int total) {
    public static final int SIZE = 3;

    public static <T> Sample<T> of(Collection<T> items) {
        return of(items, SIZE, item -> item);
    }

    public static <S, T> Sample<T> of(Collection<S> items, int size, Function<S, T> convert) {
        List<T> first = new ArrayList<>();
        for (Iterator<S> rest = items.iterator(); first.size() < size && rest.hasNext(); ) {
            first.add(convert.apply(rest.next()));
        }
        return new Sample<>(List.copyOf(first), items.size());
    }

    public static <T> Sample<T> of(BitSet indexes, int size, IntFunction<T> convert) {
        List<T> first = new ArrayList<>();
        for (int i = indexes.nextSetBit(0); i >= 0 && first.size() < size; i = indexes.nextSetBit(i + 1)) {
            first.add(convert.apply(i));
        }
        return new Sample<>(List.copyOf(first), indexes.cardinality());
    }

    public boolean isEmpty() {
        return total == 0;
    }
}
