package kraftlet.tools.bench;

/**
 * One moment of a pod; {@link Blueprint} derives the rest from its index.
 *
 * @param life counts how often the pod was replaced
 * @param revision differs from one update to the next, so that no write is a no-op
 */
record Pod(int index, Stage stage, int life, int revision) {
    enum Stage {
        CREATED,
        REJECTED,
        BOUND,
        RUNNING
    }

    /** The pod as the benchmark starts. An index past the shape's last is one more rejected instance. */
    static Pod initial(Shape shape, int index) {
        return new Pod(index, index < shape.running() ? Stage.RUNNING : Stage.REJECTED, 0, 0);
    }

    Pod at(Stage next) {
        return new Pod(index, next, life, revision);
    }
}
