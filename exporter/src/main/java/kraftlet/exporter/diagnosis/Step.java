package kraftlet.exporter.diagnosis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
            List<Host> kept = new ArrayList<>();
            for (Host host : nodes) {
                if (test.test(host)) {
                    kept.add(host);
                }
            }
            return of(kept.size() == nodes.size() ? nodes : kept, whyNone);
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

    /** The reason that holds on the most nodes, with those nodes; among equals, the first met. */
    static <T> Map.Entry<T, List<Host>> commonest(List<Host> nodes, Function<Host, List<T>> reasons) {
        Map<T, List<Host>> byReason = new LinkedHashMap<>();
        for (Host host : nodes) {
            reasons.apply(host)
                    .forEach(reason -> byReason.computeIfAbsent(reason, unused -> new ArrayList<>())
                            .add(host));
        }
        return Collections.max(
                byReason.entrySet(),
                Comparator.comparingInt(entry -> entry.getValue().size()));
    }
}
