package kraftlet.exporter.scheduling;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.NodeInfo;
import kraftlet.exporter.scheduling.nodes.NodeSet;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.result.Remark;
import kraftlet.exporter.scheduling.result.StepCount;
import kraftlet.exporter.scheduling.steps.Step;
import org.jspecify.annotations.Nullable;

/** One pod's filters. On a fork they follow each assumed pod at a cost that does not grow with the cluster. */
public final class Attempt {
    private static final List<Step<?>> STEPS = Narrowing.STEPS;

    private final Pod pod;
    private final Narrowing narrowing;
    private final ClusterIndex index;
    private final @Nullable CachedFilter[] filters = new CachedFilter[STEPS.size()];
    private int prepared;
    private int generation;

    Attempt(Pod pod, Narrowing narrowing, ClusterIndex index) {
        this.pod = pod;
        this.narrowing = narrowing;
        this.index = index;
    }

    /** Filters are prepared in order and only when reached, since most blocked pods never get to the costly ones. */
    private @Nullable CachedFilter filter(int step) {
        if (generation != index.assumptions().generation()) {
            generation = index.assumptions().generation();
            prepared = 0;
        }
        for (; prepared <= step; prepared++) {
            filters[prepared] = narrowing.filter(STEPS.get(prepared), pod);
        }
        return filters[step];
    }

    public boolean allows(NodeInfo node) {
        return failedCheck(node) == null;
    }

    /** The first step that rules the node out, or null if the pod fits there. */
    public @Nullable Check failedCheck(NodeInfo node) {
        NodeInfo present = index.node(node.index());
        for (int step = 0; step < filters.length; step++) {
            CachedFilter filter = filter(step);
            if (filter != null && !filter.current().allows(present)) {
                return STEPS.get(step).check();
            }
        }
        return null;
    }

    /** Whether the number of copies that fit can depend on where the earlier ones are put. */
    public boolean orderMatters() {
        for (int step = 0; step < filters.length; step++) {
            CachedFilter filter = filter(step);
            if (filter != null && filter.current().orderMatters()) {
                return true;
            }
        }
        return false;
    }

    public Fit fit() {
        List<Stage> stages = narrow(index.nodes());
        List<CachedFilter> applied = new ArrayList<>(stages.size());
        for (Stage stage : stages) {
            if (stage.filter != null) {
                applied.add(stage.filter);
            }
        }
        return narrowing.shared(applied, () -> conclude(stages));
    }

    /** The verdict for one node, with its culprit. */
    public Fit on(NodeInfo node) {
        BitSet only = new BitSet();
        only.set(node.index());
        return conclude(narrow(index.nodes().within(only)));
    }

    private record Stage(Check check, @Nullable CachedFilter filter, NodeSet before, NodeSet after) {}

    private List<Stage> narrow(NodeSet from) {
        List<Stage> stages = new ArrayList<>(filters.length);
        NodeSet nodes = from;
        for (int step = 0; step < filters.length; step++) {
            CachedFilter filter = filter(step);
            NodeSet kept = filter == null ? nodes : filter.narrow(nodes);
            if (filter != null || STEPS.get(step).isAlwaysListed()) {
                stages.add(new Stage(STEPS.get(step).check(), filter, nodes, kept));
            }
            if (kept.isEmpty()) {
                break;
            }
            nodes = kept;
        }
        return stages;
    }

    private static Fit conclude(List<Stage> stages) {
        List<StepCount> steps = new ArrayList<>();
        List<Remark> remarks = new ArrayList<>();
        for (Stage stage : stages) {
            if (stage.after.isEmpty()) {
                steps.add(new StepCount(stage.check, 0, false));
                Culprit culprit = requireNonNull(stage.filter).current().blame(stage.before);
                return new Fit.Blocked(stage.check, culprit, List.copyOf(steps), List.copyOf(remarks));
            }
            List<Remark> own =
                    stage.filter == null ? List.of() : stage.filter.current().remarks(stage.before, stage.after);
            boolean skipped = !own.isEmpty() && own.stream().anyMatch(Remark.Skipped.class::isInstance);
            boolean leftOut =
                    stage.check == Check.ATTACH_LIMITS && own.stream().anyMatch(Remark.SourceUnseen.class::isInstance);
            if (!leftOut) {
                steps.add(new StepCount(stage.check, stage.after.size(), skipped));
            }
            remarks.addAll(own);
        }
        return new Fit.Fits(stages.get(stages.size() - 1).after, List.copyOf(steps), List.copyOf(remarks));
    }
}
