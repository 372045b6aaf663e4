package kraftlet.exporter.questions;

import java.util.List;
import kraftlet.exporter.model.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * What a question of fit supposes.
 *
 * @param replicas null for each workload's own number
 * @param addNodes how many more nodes like the best suitable one the cluster has
 * @param withoutNodes the nodes that it lacks. A host includes its virtual node
 */
public record Scenario(@Nullable Integer replicas, int addNodes, List<String> withoutNodes) {
    /** The most that Kubernetes supports. */
    public static final int MOST_NODES = 5000;

    public static final Scenario AS_IT_IS = new Scenario(null, 0, List.of());

    /** A number out of range is a {@link BadInputException}. */
    public Scenario {
        if (replicas != null && (replicas < 1 || replicas > FitAnswer.MOST_COPIES)) {
            throw new BadInputException("replicas must be from 1 to " + FitAnswer.MOST_COPIES + ", not " + replicas);
        }
        if (addNodes < 0 || addNodes > MOST_NODES) {
            throw new BadInputException("the nodes to add must be from 0 to " + MOST_NODES + ", not " + addNodes);
        }
    }

    public static Scenario of(int replicas) {
        return new Scenario(replicas, 0, List.of());
    }
}
