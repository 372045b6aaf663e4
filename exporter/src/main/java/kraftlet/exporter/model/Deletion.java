package kraftlet.exporter.model;

import java.time.Instant;
import java.util.List;

/** The time by which an object should be gone, and what may hold it back. */
public record Deletion(Instant due, List<String> finalizers) {}
