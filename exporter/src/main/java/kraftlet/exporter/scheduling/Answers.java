package kraftlet.exporter.scheduling;

import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Fit;
import org.jspecify.annotations.Nullable;

/**
 * One diagnosis' narrowing, which begins with those answers of earlier diagnoses that no change has touched. An Event
 * or a container's restart then costs a backlog nothing, and a pod that comes or goes costs only the answers that it can
 * change.
 */
public final class Answers {
    /** Each diagnosis that made one of the answers keeps an array of the nodes alive. */
    private static final int MOST_DIAGNOSES = 64;

    /** @param age how many diagnoses ago it was made */
    private record Answer(Fit fit, Changes.Reach reach, int age) {}

    /**
     * What came of supposing some pods gone.
     *
     * @param freed their nodes
     * @param fitting the nodes on which the pod would then fit
     */
    private record Trial(List<Pod> gone, BitSet freed, BitSet fitting, Changes.Reach reach) {}

    /** What one diagnosis hands to the next. Immutable. */
    public static final class Past {
        public static final Past NONE = new Past(null, new IdentityHashMap<>(), new IdentityHashMap<>());

        private final Changes.@Nullable Basis basis;
        private final IdentityHashMap<Pod, Answer> answers;
        private final IdentityHashMap<Pod, Trial> trials;

        private Past(
                Changes.@Nullable Basis basis,
                IdentityHashMap<Pod, Answer> answers,
                IdentityHashMap<Pod, Trial> trials) {
            this.basis = basis;
            this.answers = answers;
            this.trials = trials;
        }
    }

    /** The sets of nodes in an answer read this copy, which forgets its pods before the answers are handed on. */
    private static final class Copy extends ClusterIndex {
        Copy(ClusterIndex index) {
            super(index);
        }

        @Override
        public boolean isFork() {
            return false;
        }

        void forgetPods() {
            Arrays.setAll(infos, nodeIndex()::empty);
        }
    }

    private final ClusterIndex index;
    private final Copy copy;
    private final Narrowing narrowing;
    private final IdentityHashMap<Pod, Answer> answers = new IdentityHashMap<>();
    private final IdentityHashMap<Pod, Trial> trials = new IdentityHashMap<>();
    private final IdentityHashMap<Fit, Answer> ofReplicas = new IdentityHashMap<>();

    /** The index must not be a fork. */
    public Answers(ClusterIndex index, Past past) {
        this.index = index;
        copy = new Copy(index);
        narrowing = new Narrowing(copy);
        if (past.basis != null) {
            keepUntouched(past, new Changes(past.basis, index));
        }
    }

    private void keepUntouched(Past past, Changes changes) {
        for (Pod pod : index.unbound()) {
            Answer answer = past.answers.get(pod);
            if (answer != null && answer.age < MOST_DIAGNOSES && !changes.touch(pod, answer.reach)) {
                answers.put(
                        pod,
                        ofReplicas.computeIfAbsent(answer.fit, fit -> new Answer(fit, answer.reach, answer.age + 1)));
            }
            Trial trial = past.trials.get(pod);
            if (trial != null && !changes.hasResized(trial.freed) && !changes.touch(pod, trial.reach)) {
                trials.put(pod, trial);
            }
        }
    }

    /** Its sets of nodes may be of an earlier diagnosis, so read a node's load from the index. */
    public Fit of(Pod pod) {
        Answer answer = answers.get(pod);
        if (answer == null) {
            answer = ofReplicas.computeIfAbsent(narrowing.of(pod), fit -> new Answer(fit, Changes.Reach.of(fit), 0));
            answers.put(pod, answer);
        }
        return answer.fit;
    }

    /** The nodes on which the pod would fit, if those pods in place were gone. */
    public NodeSet fittingWithout(List<Pod> gone, Pod pod) {
        Trial trial = trials.get(pod);
        if (trial == null || !isSame(trial.gone, gone)) {
            Fork fork = new Fork(index);
            fork.remove(gone);
            Fit fit = new Narrowing(fork).of(pod);
            BitSet fitting = fit instanceof Fit.Fits fits ? fits.nodes().bits() : new BitSet();
            trial = new Trial(gone, fork.changedAmong(index.nodes()).bits(), fitting, Changes.Reach.of(fit));
            trials.put(pod, trial);
        }
        return index.nodes().within(trial.fitting);
    }

    private static boolean isSame(List<Pod> some, List<Pod> others) {
        return some.size() == others.size()
                && IntStream.range(0, some.size()).allMatch(i -> Changes.holdAlike(some.get(i), others.get(i)));
    }

    /** Ends its use. */
    public Past past() {
        copy.forgetPods();
        return answers.isEmpty() ? Past.NONE : new Past(Changes.Basis.of(index), answers, trials);
    }
}
