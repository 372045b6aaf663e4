package kraftlet.exporter.scheduling;

import static java.util.Objects.requireNonNull;

import java.util.AbstractCollection;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Some of a cluster's nodes, in the order of their names. Its members never change; a fork's show their present load. */
public final class NodeSet extends AbstractCollection<NodeInfo> {
    private final NodeInfo[] all;
    private final BitSet members;
    private final int size;

    /** Takes ownership of the bits. */
    NodeSet(NodeInfo[] all, BitSet members) {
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
        // Word by word, which is several times as fast as bit by bit: this is the innermost loop of every step.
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

    /** The members whose indexes are among these. */
    public NodeSet within(BitSet indexes) {
        BitSet kept = bits();
        kept.and(indexes);
        return subset(kept);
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
        Map.Entry<T, NodeSet> commonest = null;
        for (T reason : reasons) {
            NodeSet where = where(node -> holds.test(reason, node));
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
