package kraftlet.exporter.scheduling.placement;

import java.util.Arrays;
import java.util.BitSet;
import kraftlet.exporter.scheduling.nodes.Topology;
import org.jspecify.annotations.Nullable;

/** A set of a topology's domains. Most hold a few of thousands, so it is a list until it has grown. */
final class Domains {
    private static final int FEW = 8;

    private int[] listed = {};
    private @Nullable BitSet many;

    boolean has(int domain) {
        if (many != null) {
            return domain != Topology.NONE && many.get(domain);
        }
        for (int one : listed) {
            if (one == domain) {
                return true;
            }
        }
        return false;
    }

    void add(int domain) {
        if (domain == Topology.NONE || has(domain)) {
            return;
        }
        if (many == null && listed.length == FEW) {
            many = new BitSet();
            Arrays.stream(listed).forEach(many::set);
        }
        if (many != null) {
            many.set(domain);
        } else {
            listed = Arrays.copyOf(listed, listed.length + 1);
            listed[listed.length - 1] = domain;
        }
    }

    int size() {
        return many == null ? listed.length : many.cardinality();
    }

    Domains copy() {
        Domains copy = new Domains();
        copy.listed = listed;
        copy.many = many == null ? null : many.get(0, many.length());
        return copy;
    }
}
