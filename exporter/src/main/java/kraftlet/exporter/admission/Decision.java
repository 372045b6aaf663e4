package kraftlet.exporter.admission;

import java.util.List;
import kraftlet.exporter.model.Pod;
import org.jspecify.annotations.Nullable;

/**
 * What the API server would do with a pod.
 *
 * @param pod with its defaults, priority and runtime class, as far as admission got
 * @param denial null if it is admitted
 * @param doubts why an admission is not certain, a sentence each. With any, the answer is not yes
 * @param notes what else the user should know, such as the webhooks that would see it
 */
public record Decision(Pod pod, @Nullable Denial denial, List<String> doubts, List<String> notes) {}
