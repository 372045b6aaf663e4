package kraftlet.exporter.diagnosis.engine;

import kraftlet.exporter.scheduling.Answers;
import kraftlet.exporter.scheduling.nodes.NodeIndex;

/**
 * What one diagnosis hands to the next: the little that no object records, and work that need not be done again. It is immutable, and a restart forgets it.
 */
public final class Memory {
    public static final Memory EMPTY = new Memory(
            Clocks.State.EMPTY,
            NarrowingQueue.State.EMPTY,
            StartTracker.State.EMPTY,
            Answers.Past.NONE,
            NodeIndex.EMPTY);

    final Clocks.State clocks;
    final NarrowingQueue.State queue;
    final StartTracker.State starts;
    final Answers.Past answers;
    final NodeIndex nodes;

    Memory(
            Clocks.State clocks,
            NarrowingQueue.State queue,
            StartTracker.State starts,
            Answers.Past answers,
            NodeIndex nodes) {
        this.clocks = clocks;
        this.queue = queue;
        this.starts = starts;
        this.answers = answers;
        this.nodes = nodes;
    }
}
