package kraftlet.exporter.report;

/**
 * How many nodes were left after one narrowing step.
 *
 * @param note why the step could not be judged in full, or empty
 */
public record StepResult(String step, int remaining, String note) {}
