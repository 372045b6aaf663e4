package kraftlet.exporter.scheduling;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Fit;
import org.jspecify.annotations.Nullable;

/**
 * One diagnosis' narrowing, which begins with those answers of earlier diagnoses that no change has touched. An Event
 * or a container's restart then costs a backlog nothing, and a pod that comes or goes costs only the answers that it can change.
 */
public final class Answers {
    // An answer keeps alive the list of pods that it was made from. So few batches are kept, and not for long.
    private static final int MOST_BATCHES = 2;
    private static final int MOST_COSTLY_BATCHES = 8;
    private static final int COSTLY_FROM = 128;
    private static final int MOST_DIAGNOSES = 64;

    /**
     * One pod's answer.
     *
     * @param without the pods in place that it supposes gone
     * @param freed the nodes of those pods
     */
    private record Answer(Pod pod, List<Pod> without, NodeSet freed, Fit fit) {}

    /** The answers that one diagnosis made, {@code age} diagnoses ago. */
    private record Batch(List<Answer> answers, int distinct, int age) {
        static Batch of(List<Answer> answers, int age) {
            Set<Fit> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
            answers.forEach(answer -> distinct.add(answer.fit));
            return new Batch(answers, distinct.size(), age);
        }
    }

    /** What one diagnosis hands to the next. Immutable. */
    public static final class Past {
        public static final Past NONE = new Past(null, List.of());

        private final Changes.@Nullable Basis basis;
        private final List<Batch> batches;

        private Past(Changes.@Nullable Basis basis, List<Batch> batches) {
            this.basis = basis;
            this.batches = batches;
        }
    }

    private final ClusterIndex index;
    private final Narrowing narrowing;
    private final NodeSet none;

    private final List<Batch> kept = new ArrayList<>();
    private final IdentityHashMap<Pod, Fit> known = new IdentityHashMap<>();
    private final IdentityHashMap<Pod, Answer> supposed = new IdentityHashMap<>();
    private final List<Answer> made = new ArrayList<>();

    /** The index must not be a fork. */
    public Answers(ClusterIndex index, Past past) {
        this.index = index;
        this.narrowing = new Narrowing(index);
        this.none = index.nodes().within(new BitSet());

        if (past.basis != null) {
            keepUntouched(past.batches, new Changes(past.basis, index));
        }
    }

    private void keepUntouched(List<Batch> batches, Changes changes) {
        Set<Pod> waiting = Collections.newSetFromMap(new IdentityHashMap<>());
        waiting.addAll(index.unbound());
        for (Batch batch : batches) {
            List<Answer> valid = batch.answers.stream()
                    .filter(answer -> waiting.contains(answer.pod)
                            && !changes.touch(answer.pod, answer.fit)
                            && !changes.hasResized(answer.freed))
                    .toList();
            for (Answer answer : valid) {
                if (answer.without.isEmpty()) {
                    known.put(answer.pod, answer.fit);
                } else {
                    supposed.put(answer.pod, answer);
                }
            }
            if (!valid.isEmpty() && batch.age < MOST_DIAGNOSES) {
                kept.add(Batch.of(valid, batch.age + 1));
            }
        }
    }

    public Fit of(Pod pod) {
        Fit fit = known.get(pod);
        if (fit == null) {
            fit = narrowing.of(pod);
            made.add(new Answer(pod, List.of(), none, fit));
        }
        return fit;
    }

    /** The answer if those pods in place were gone. */
    public Fit without(List<Pod> gone, Pod pod) {
        Answer answer = supposed.get(pod);
        if (answer == null || !isSame(answer.without, gone)) {
            Fork fork = new Fork(index);
            fork.remove(gone);
            answer = new Answer(pod, gone, fork.changedAmong(index.nodes()), new Narrowing(fork).of(pod));
            made.add(answer);
        }
        return answer.fit;
    }

    private static boolean isSame(List<Pod> some, List<Pod> others) {
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> Changes.holdAlike(some.get(i), others.get(i)));
    }

    public Past past() {
        List<Batch> batches = new ArrayList<>(kept);
        if (!made.isEmpty()) {
            batches.add(Batch.of(List.copyOf(made), 0));
        }
        batches.sort(Comparator.comparingInt(batch -> -batch.distinct));
        long costly =
                batches.stream().filter(batch -> batch.distinct >= COSTLY_FROM).count();
        long most = Math.max(MOST_BATCHES, Math.min(costly, MOST_COSTLY_BATCHES));
        return batches.isEmpty()
                ? Past.NONE
                : new Past(Changes.Basis.of(index), batches.stream().limit(most).toList());
    }
}
