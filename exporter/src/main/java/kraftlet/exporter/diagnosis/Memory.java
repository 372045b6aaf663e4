package kraftlet.exporter.diagnosis;

import java.time.Instant;
import kraftlet.exporter.diagnosis.episodes.Episodes;
import kraftlet.exporter.diagnosis.subjects.Instances;
import kraftlet.exporter.scheduling.Answers;
import kraftlet.exporter.scheduling.nodes.NodeIndex;
import org.jspecify.annotations.Nullable;

/** What one diagnosis hands to the next: the little that no object records, and work that need not be done again. It is immutable. */
public final class Memory {
    public static final Memory EMPTY = new Memory(
            null,
            null,
            Episodes.NONE,
            NarrowingQueue.State.EMPTY,
            StartTracker.State.EMPTY,
            Answers.Past.NONE,
            NodeIndex.EMPTY);

    final @Nullable Instant time;
    final @Nullable Instances instances;
    final Episodes episodes;
    final NarrowingQueue.State queue;
    final StartTracker.State starts;
    final Answers.Past answers;
    final NodeIndex nodes;

    Memory(
            @Nullable Instant time,
            @Nullable Instances instances,
            Episodes episodes,
            NarrowingQueue.State queue,
            StartTracker.State starts,
            Answers.Past answers,
            NodeIndex nodes) {
        this.time = time;
        this.instances = instances;
        this.episodes = episodes;
        this.queue = queue;
        this.starts = starts;
        this.answers = answers;
        this.nodes = nodes;
    }
}
