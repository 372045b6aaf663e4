package kraftlet.exporter.scheduling.nodes;

import static java.util.Objects.requireNonNull;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;

/** Some of a cluster's nodes, in the order of their names. Its members never change; a fork's show their present load. */
public final class NodeSet extends AbstractCollection<NodeInfo> {
    private final NodeInfo[] all;
    private final BitSet members;
    private final int size;

    /** Takes ownership of the bits. */
    public NodeSet(NodeInfo[] all, BitSet members) {
        this.all = all;
        this.members = members;
        this.size = members.cardinality();
    }

    @Override
    public int size() {
        return size;
    }

    public boolean has(NodeInfo node) {
        return members.get(node.index());
    }

    public NodeInfo first() {
        return iterator().next();
    }

    /** The members' indexes, as a copy. */
    public BitSet bits() {
        return members.get(0, all.length);
    }

    public NodeSet where(Predicate<NodeInfo> test) {
        long[] words = members.toLongArray();
        for (int word = 0; word < words.length; word++) {
            for (long rest = words[word]; rest != 0; rest &= rest - 1) {
                if (!test.test(all[word * Long.SIZE + Long.numberOfTrailingZeros(rest)])) {
                    words[word] &= ~Long.lowestOneBit(rest);
                }
            }
        }
        return subset(BitSet.valueOf(words));
    }

    /** The members whose entry in the column, by index, is at least that much. */
    public NodeSet atLeast(long[] column, long amount) {
        long[] words = members.toLongArray();
        for (int word = 0; word < words.length; word++) {
            for (long rest = words[word]; rest != 0; rest &= rest - 1) {
                if (column[word * Long.SIZE + Long.numberOfTrailingZeros(rest)] < amount) {
                    words[word] &= ~(rest & -rest);
                }
            }
        }
        return subset(BitSet.valueOf(words));
    }

    /** The few members with the highest entries in the column, highest first; among equals, by name. */
    public List<NodeInfo> highest(long[] column, int most) {
        List<NodeInfo> best = new ArrayList<>();
        long toBeat = most > 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        for (int i = 0; i < all.length; i++) {
            if (column[i] > toBeat && members.get(i)) {
                best.add(all[i]);
                best.sort(Comparator.comparingLong(node -> -column[node.index()]));
                if (best.size() >= most) {
                    best.subList(most, best.size()).clear();
                    toBeat = column[best.get(most - 1).index()];
                }
            }
        }
        return best;
    }

    /** The members whose indexes are among these. */
    public NodeSet within(BitSet indexes) {
        BitSet kept = bits();
        kept.and(indexes);
        return subset(kept);
    }

    /** The others are of the same index. */
    public NodeSet plus(NodeSet others) {
        BitSet both = bits();
        both.or(others.members);
        return subset(both);
    }

    public NodeSet without(NodeSet others) {
        BitSet kept = bits();
        kept.andNot(others.members);
        return subset(kept);
    }

    private NodeSet subset(BitSet kept) {
        return kept.equals(members) ? this : new NodeSet(all, kept);
    }

    /** The reason that holds on the most members, with those members; among equals, the first. */
    public <T> Map.Entry<T, NodeSet> commonest(Collection<T> reasons, BiPredicate<T, NodeInfo> holds) {
        return commonestOf(reasons, reason -> where(node -> holds.test(reason, node)));
    }

    /** The same, given the members on which each reason holds. */
    public <T> Map.Entry<T, NodeSet> commonestOf(Collection<T> reasons, Function<T, NodeSet> holders) {
        Map.Entry<T, NodeSet> commonest = null;
        for (T reason : reasons) {
            NodeSet where = holders.apply(reason);
            if (where.size == size) {
                return Map.entry(reason, where);
            }
            if (commonest == null || where.size > commonest.getValue().size) {
                commonest = Map.entry(reason, where);
            }
        }
        return requireNonNull(commonest);
    }

    @Override
    public Iterator<NodeInfo> iterator() {
        return new Iterator<>() {
            private int next = members.nextSetBit(0);

            @Override
            public boolean hasNext() {
                return next >= 0;
            }

            @Override
            public NodeInfo next() {
                if (next < 0) {
                    throw new NoSuchElementException();
                }
                NodeInfo node = all[next];
                next = members.nextSetBit(next + 1);
                return node;
            }
        };
    }
}
