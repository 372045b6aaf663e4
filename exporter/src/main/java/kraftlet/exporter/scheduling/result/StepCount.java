package kraftlet.exporter.scheduling.result;

/**
 * How many nodes were left after a step.
 *
 * @param skipped whether the step lacked the data to judge in full
 */
public record StepCount(Check check, int remaining, boolean skipped) {}
