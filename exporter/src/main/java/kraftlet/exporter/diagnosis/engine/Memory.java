package kraftlet.exporter.diagnosis.engine;

/** What one diagnosis hands to the next. It is immutable, and a restart forgets it. */
public final class Memory {
    public static final Memory EMPTY = new Memory();

    private Memory() {}
}
