package kraftlet.exporter.questions;

/** The short answer to a question. */
public enum Outcome {
    /** It fits, or the drain is safe. */
    YES,
    NO,
    /** The data is stale, or something that the scheduler would check cannot be seen. */
    UNKNOWN
}
