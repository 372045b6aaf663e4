package kraftlet.exporter.scheduling.result;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.scheduling.nodes.NodeSet;

/** The answer for one pod. */
public sealed interface Fit {
    /** The steps that were taken, in order. */
    List<StepCount> steps();

    /** What the steps that left some nodes had to add. */
    List<Remark> remarks();

    /** False if a step let nodes pass for want of data. */
    default boolean isCertain() {
        return steps().stream().noneMatch(StepCount::skipped);
    }

    /** The optional sources that a step would have used, and could not see. */
    default List<ApiResource> unseen() {
        Set<ApiResource> unseen = EnumSet.noneOf(ApiResource.class);
        for (Remark remark : remarks()) {
            if (remark instanceof Remark.SourceUnseen source) {
                unseen.add(source.resource());
            } else if (remark instanceof Remark.DevicesUnjudged devices) {
                unseen.addAll(devices.unseen());
            }
        }
        return List.copyOf(unseen);
    }

    record Fits(NodeSet nodes, List<StepCount> steps, List<Remark> remarks) implements Fit {}

    /** The check is that of the step that left no node. */
    record Blocked(Check check, Culprit culprit, List<StepCount> steps, List<Remark> remarks) implements Fit {}
}
