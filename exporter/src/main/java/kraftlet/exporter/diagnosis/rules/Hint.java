package kraftlet.exporter.diagnosis.rules;

import kraftlet.exporter.model.Pod;

/**
 * What an error points at, and what to do about it.
 *
 * @param remedy may have NODE where the node's name goes
 * @param culprit what the error names, if that stays the same from try to try; or empty
 */
public record Hint(Obstacle obstacle, String remedy, String culprit) {
    public Hint(Obstacle obstacle, String remedy) {
        this(obstacle, remedy, "");
    }

    public Hint onNodeOf(Pod pod) {
        return new Hint(obstacle, remedy.replace("NODE", "node " + pod.nodeName()), culprit);
    }
}
