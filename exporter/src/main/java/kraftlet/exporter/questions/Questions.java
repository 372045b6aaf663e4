package kraftlet.exporter.questions;

import java.util.List;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.PodTemplate;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.Lazy;
import org.jspecify.annotations.Nullable;

/**
 * Answers for one snapshot, as the scheduler would without preemption. Any thread may ask, and a question changes
 * nothing. Each takes the snapshot's report, which knows how fresh the data is now and how each runtime is sized.
 */
public final class Questions {
    private final List<RuntimeSpec> runtimes;
    private final Snapshot snapshot;
    private final Lazy<ClusterIndex> index;

    /** Costs nothing until the first question. */
    public Questions(List<RuntimeSpec> runtimes, Snapshot snapshot) {
        this.runtimes = runtimes;
        this.snapshot = snapshot;
        this.index = new Lazy<>(() -> new ClusterIndex(snapshot));
    }

    public List<RuntimeSpec> runtimes() {
        return runtimes;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public ClusterIndex index() {
        return index.get();
    }

    /** An unknown runtime or size, a bad quantity or replicas out of range is a {@link BadInputException}. */
    public FitAnswer fit(Report report, InstanceShape shape, int replicas) {
        SizedInstance instance = SizedInstance.of(shape, runtimes);
        boolean byLimits = report.runtimes().stream()
                .anyMatch(status -> status.name().equals(instance.runtime().name()) && status.sizedByLimits());
        return FitQuestion.of(index(), instance, byLimits, checked(replicas)).answer(Freshness.of(report, snapshot));
    }

    /**
     * For a pod or a workload.
     *
     * @param replicas null for the manifest's own number, or one if that is zero
     * @throws BadInputException for replicas out of range
     */
    public FitAnswer fit(Report report, PodTemplate template, @Nullable Integer replicas) {
        int wanted = replicas == null ? Math.max(1, template.replicas()) : checked(replicas);
        return FitQuestion.of(index(), template, runtimes, wanted).answer(Freshness.of(report, snapshot));
    }

    /** Naming no node, or one that does not exist, is a {@link BadInputException}. */
    public DrainAnswer drainCheck(Report report, List<String> nodes) {
        if (nodes.isEmpty()) {
            throw new BadInputException("name a node to drain");
        }
        return DrainQuestion.answer(index(), runtimes, nodes, Freshness.of(report, snapshot));
    }

    private static int checked(int replicas) {
        if (replicas < 1 || replicas > FitAnswer.MOST_COPIES) {
            throw new BadInputException("replicas must be from 1 to " + FitAnswer.MOST_COPIES + ", not " + replicas);
        }
        return replicas;
    }
}
