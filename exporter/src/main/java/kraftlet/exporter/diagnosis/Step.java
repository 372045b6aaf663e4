package kraftlet.exporter.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import kraftlet.exporter.model.Pod;

/** One step of the narrowing. It means exactly what the kube-scheduler's filter of the same name means. */
interface Step {
    String name();

    /** The cause, if this step leaves no node. */
    Cause cause();

    Outcome apply(Pod pod, List<Host> nodes, Cluster cluster);

    /**
     * What a step found.
     *
     * @param whyNone words for when no node is kept
     * @param narrowedBy the claim or partner that ruled some nodes out, for a later step's explanation; or empty
     * @param skipped what could not be judged, or empty
     */
    record Outcome(List<Host> kept, Supplier<Words> whyNone, Supplier<String> narrowedBy, String skipped) {
        static Outcome keeping(List<Host> nodes, Predicate<Host> test, Supplier<Words> whyNone) {
            // Most steps keep every node, so the list is copied only from the first that fails.
            List<Host> kept = null;
            for (int i = 0; i < nodes.size(); i++) {
                boolean passes = test.test(nodes.get(i));
                if (kept != null && passes) {
                    kept.add(nodes.get(i));
                } else if (kept == null && !passes) {
                    kept = new ArrayList<>(nodes.subList(0, i));
                }
            }
            return of(kept == null ? nodes : kept, whyNone);
        }

        static Outcome of(List<Host> kept, Supplier<Words> whyNone) {
            return new Outcome(kept, whyNone, () -> "", "");
        }

        /** For a step that the pod gives nothing to check. */
        static Outcome all(List<Host> nodes) {
            return of(nodes, () -> {
                throw new IllegalStateException("every node was kept");
            });
        }

        Outcome narrowedBy(Supplier<String> sentence) {
            return new Outcome(kept, whyNone, sentence, skipped);
        }
    }

    /** The reason that holds on the most nodes, with those nodes; among equals, the first. */
    static <T> Map.Entry<T, List<Host>> commonest(List<Host> nodes, Collection<T> reasons, BiPredicate<T, Host> holds) {
        Map.Entry<T, List<Host>> commonest = null;
        for (T reason : reasons) {
            List<Host> where =
                    nodes.stream().filter(host -> holds.test(reason, host)).toList();
            if (where.size() == nodes.size()) {
                return Map.entry(reason, where);
            }
            if (commonest == null || where.size() > commonest.getValue().size()) {
                commonest = Map.entry(reason, where);
            }
        }
        return requireNonNull(commonest);
    }
}
