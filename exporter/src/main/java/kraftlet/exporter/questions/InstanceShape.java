package kraftlet.exporter.questions;

/**
 * An instance to ask about, as the user typed it. An empty string is a value that was not given.
 *
 * @param runtime may be left out where only one is configured
 * @param size one of the runtime's sizes, in place of cpu and memory
 */
public record InstanceShape(String runtime, String size, String cpu, String memory) {}
