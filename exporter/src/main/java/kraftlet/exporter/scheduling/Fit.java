package kraftlet.exporter.scheduling;

import java.util.List;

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

    record Fits(NodeSet nodes, List<StepCount> steps, List<Remark> remarks) implements Fit {}

    /** The check is that of the step that left no node. */
    record Blocked(Check check, Culprit culprit, List<StepCount> steps, List<Remark> remarks) implements Fit {}
}
