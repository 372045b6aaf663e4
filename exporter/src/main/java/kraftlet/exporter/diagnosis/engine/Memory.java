package kraftlet.exporter.diagnosis.engine;

import kraftlet.exporter.scheduling.Answers;

/**
 * What one diagnosis hands to the next: the little that no object records. It is immutable, and a restart forgets it.
 */
public final class Memory {
    public static final Memory EMPTY =
            new Memory(Clocks.State.EMPTY, NarrowingQueue.State.EMPTY, StartTracker.State.EMPTY, Answers.Past.NONE);

    final Clocks.State clocks;
    final NarrowingQueue.State queue;
    final StartTracker.State starts;
    final Answers.Past answers;

    Memory(Clocks.State clocks, NarrowingQueue.State queue, StartTracker.State starts, Answers.Past answers) {
        this.clocks = clocks;
        this.queue = queue;
        this.starts = starts;
        this.answers = answers;
    }
}
