package kraftlet.exporter.questions;

import java.util.List;
import java.util.function.BooleanSupplier;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.model.Manifest;
import kraftlet.exporter.model.RuntimeSpec;
import kraftlet.exporter.model.Snapshot;
import kraftlet.exporter.report.Report;
import kraftlet.exporter.scheduling.index.ClusterIndex;
import kraftlet.exporter.scheduling.nodes.Lazy;
import kraftlet.exporter.scheduling.placement.Effort;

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

    /** An unknown runtime, size or node, or a bad quantity, is a {@link BadInputException}. */
    public FitAnswer fit(Report report, InstanceShape shape, Scenario scenario) {
        Grounds grounds = Grounds.of(this, report);
        return new FitQuestion(grounds, Application.of(shape, scenario, grounds), scenario, Effort.unlimited())
                .answers()
                .get(0);
    }

    /** One answer for each of the manifest's workloads, which are judged together. */
    public List<FitAnswer> fit(Report report, Manifest manifest, Scenario scenario) {
        return fit(report, manifest, scenario, Effort.unlimited());
    }

    /** The same for somebody else's manifest: it is a {@link BadInputException} once it takes too much work, or is abandoned. */
    public List<FitAnswer> fit(Report report, Manifest manifest, Scenario scenario, BooleanSupplier abandoned) {
        return fit(report, manifest, scenario, Effort.bounded(abandoned));
    }

    private List<FitAnswer> fit(Report report, Manifest manifest, Scenario scenario, Effort effort) {
        Grounds grounds = Grounds.of(this, report);
        return new FitQuestion(grounds, Application.of(manifest, scenario, grounds, effort), scenario, effort)
                .answers();
    }
}
