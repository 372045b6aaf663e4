package kraftlet.exporter.scheduling;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.scheduling.devices.DeviceNeeds;
import kraftlet.exporter.scheduling.index.Assumptions;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.result.Check;
import kraftlet.exporter.scheduling.result.Culprit;
import kraftlet.exporter.scheduling.result.Fit;
import kraftlet.exporter.scheduling.steps.AntiAffinityStep;
import kraftlet.exporter.scheduling.steps.AttachLimitStep;
import kraftlet.exporter.scheduling.steps.CapacityStep;
import kraftlet.exporter.scheduling.steps.CordonStep;
import kraftlet.exporter.scheduling.steps.DeviceStep;
import kraftlet.exporter.scheduling.steps.HostPortStep;
import kraftlet.exporter.scheduling.steps.NodeSelectorStep;
import kraftlet.exporter.scheduling.steps.NodeSizeStep;
import kraftlet.exporter.scheduling.steps.PodAffinityStep;
import kraftlet.exporter.scheduling.steps.ReadinessStep;
import kraftlet.exporter.scheduling.steps.SpreadStep;
import kraftlet.exporter.scheduling.steps.Step;
import kraftlet.exporter.scheduling.steps.TaintStep;
import kraftlet.exporter.scheduling.steps.VolumeStep;
import org.jspecify.annotations.Nullable;

/**
 * Starts from all nodes and applies the steps in order, until one leaves none. It holds the caches, and belongs to one
 * thread.
 */
public final class Narrowing {
    /**
     * Those up to the taints ask which nodes the pod is meant for, the rest what is wrong with those nodes now. The
     * last two may rest on the scheduler's word, so every cause that the objects show comes before them.
     */
    static final List<Step<?>> STEPS = List.of(
            new NodeSelectorStep(),
            new NodeSizeStep(),
            new VolumeStep(),
            new DeviceStep(false),
            new PodAffinityStep(),
            new TaintStep(),
            new ReadinessStep(),
            new CordonStep(),
            new CapacityStep(),
            new HostPortStep(),
            new SpreadStep(),
            new AntiAffinityStep(),
            new DeviceStep(true),
            new AttachLimitStep());

    /** A filter can hold a number per node, so the caches are emptied when they reach this many entries. */
    private static final int CACHE_SIZE = 1024;

    private record Question(Check check, Object input) {}

    private final ClusterIndex index;
    private final Set<Check> leftOut;
    private final Map<Question, CachedFilter> filters = new HashMap<>();
    private final Map<List<CachedFilter>, Fit> fits = new HashMap<>();
    private int generation;
    private int assumed;

    public Narrowing(ClusterIndex index) {
        this(index, Set.of());
    }

    /** For a caller that judges some checks itself. */
    public Narrowing(ClusterIndex index, Set<Check> leftOut) {
        this.index = index;
        this.leftOut = leftOut;
    }

    /** Pods that agree in all that the steps read get the same object. */
    public Fit of(Pod pod) {
        return attempt(pod).fit();
    }

    /** A device claim or class that is missing. The scheduler may then give no answer at all. */
    public Optional<Culprit> deviceFault(Pod pod) {
        return Optional.ofNullable(DeviceNeeds.of(pod, index)).map(DeviceNeeds::fault);
    }

    public Attempt attempt(Pod pod) {
        return new Attempt(pod, this, index);
    }

    /** Null if the pod gives the step nothing to check. */
    <Q> @Nullable CachedFilter filter(Step<Q> step, Pod pod) {
        Q input = leftOut.contains(step.check()) ? null : step.read(pod, index);
        if (input == null) {
            return null;
        }
        dropOutdated();
        return filters.computeIfAbsent(
                new Question(step.check(), input), unused -> new CachedFilter(step.prepare(input, index), index));
    }

    /** The same filters leave the same nodes, so they identify the answer. */
    Fit shared(List<CachedFilter> applied, Supplier<Fit> fit) {
        dropOutdated();
        return fits.computeIfAbsent(applied, unused -> fit.get());
    }

    private void dropOutdated() {
        Assumptions assumptions = index.assumptions();
        if (generation != assumptions.generation() || filters.size() >= CACHE_SIZE) {
            generation = assumptions.generation();
            filters.clear();
            fits.clear();
        }
        if (assumed != assumptions.pods().size() || fits.size() >= CACHE_SIZE) {
            assumed = assumptions.pods().size();
            fits.clear();
        }
    }
}
