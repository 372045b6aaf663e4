package kraftlet.exporter.scheduling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Fit;
import org.jspecify.annotations.Nullable;

/**
 * One diagnosis' narrowing, which begins with those answers of earlier diagnoses that no change has touched. An Event
 * or a container's restart then costs a backlog nothing, and a newly placed pod costs only the answers that read its node's load.
 */
public final class Answers {
    // An answer keeps alive the pods of the index that made it. So only costly batches are kept, few, and not for long.
    private static final int LEAST_DISTINCT = 128;
    private static final int MOST_BATCHES = 8;
    private static final int MOST_DIAGNOSES = 64;

    private record Answer(Pod pod, Fit fit) {}

    /** The answers that one diagnosis made, {@code age} diagnoses ago. */
    private record Batch(List<Answer> answers, int age) {}

    /** What one diagnosis hands to the next. Immutable. */
    public static final class Past {
        public static final Past NONE = new Past(null, List.of());

        private final @Nullable ClusterIndex index;
        private final List<Batch> batches;

        private Past(@Nullable ClusterIndex index, List<Batch> batches) {
            this.index = index;
            this.batches = batches;
        }
    }

    private final ClusterIndex index;
    private final Narrowing narrowing;
    private final int leastDistinct;
    private final List<Batch> kept = new ArrayList<>();
    private final IdentityHashMap<Pod, Fit> known = new IdentityHashMap<>();
    private final List<Answer> made = new ArrayList<>();

    /** The index must not be a fork. */
    public Answers(ClusterIndex index, Past past) {
        this(index, past, LEAST_DISTINCT);
    }

    Answers(ClusterIndex index, Past past, int leastDistinct) {
        this.index = index;
        this.narrowing = new Narrowing(index);
        this.leastDistinct = leastDistinct;
        if (past.index != null) {
            keepUntouched(past.batches, Changes.between(past.index, index));
        }
    }

    private void keepUntouched(List<Batch> batches, Changes changes) {
        Set<Pod> waiting = Collections.newSetFromMap(new IdentityHashMap<>());
        waiting.addAll(index.unbound());
        for (Batch batch : batches) {
            List<Answer> valid = batch.answers.stream()
                    .filter(answer -> waiting.contains(answer.pod) && !changes.touch(answer.pod, answer.fit))
                    .toList();
            valid.forEach(answer -> known.put(answer.pod, answer.fit));
            if (isCostly(valid) && batch.age < MOST_DIAGNOSES) {
                kept.add(new Batch(valid, batch.age + 1));
            }
        }
    }

    private boolean isCostly(List<Answer> answers) {
        Set<Fit> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
        answers.forEach(answer -> distinct.add(answer.fit));
        return distinct.size() >= leastDistinct;
    }

    public Fit of(Pod pod) {
        Fit fit = known.get(pod);
        if (fit == null) {
            fit = narrowing.of(pod);
            made.add(new Answer(pod, fit));
        }
        return fit;
    }

    public Past past() {
        List<Batch> batches = new ArrayList<>(kept);
        if (isCostly(made)) {
            batches.add(new Batch(List.copyOf(made), 0));
        }
        batches.sort(Comparator.comparingInt(batch -> -batch.answers.size()));
        return batches.isEmpty()
                ? Past.NONE
                : new Past(index, batches.stream().limit(MOST_BATCHES).toList());
    }
}
